import { groupBy } from "../../module/group-by.ts";
import { cached } from "../../module/cached.ts";
import { lazyTable } from "../../module/indexing.ts";
import { attachmentOf, type Metadata } from "../../module/metadata.ts";
import { type CallSite, type Module, type ModuleSymbol, NONE, type SymbolId } from "../../module/module.ts";
import type { SymbolEdit } from "../../module/plan.ts";
import { symbolNamed, symbolsWhere } from "../../module/symbols.ts";
import { eachUse, targetsOf, UseKind, usersOf, usesBy } from "../../module/uses.ts";
import { isInvokeSimd } from "../builtins.ts";
import { Draft, type PreparedModule, preparedModuleOf, withElements } from "../engine/draft.ts";
import type { Settings } from "../settings.ts";
import { ESIMD, esimdFunctions, hasEsimdMetadata, isDeviceGlobal } from "./attributes.ts";

export const SIMD_HELPER = "VCStackCall";
export const SIMD_TARGET = "__invoke_simd_target";

/** A module after the changes that `sycl-post-link` makes whatever its flags. */
export interface Prepared {
  readonly whole: Draft;
  readonly esimd: ReadonlySet<SymbolId>;
  /** The functions that `invoke_simd` runs. */
  readonly simdTargets: ReadonlySet<SymbolId>;
  /** For each `invoke_simd` helper that always runs the same function, that function alone. */
  readonly soleTargets: ReadonlyMap<SymbolId, readonly SymbolId[]>;
  /** With those that the edits add. */
  readonly attachments: Module["attachments"];
}

export function prepare(module: Module): Prepared {
  const symbols = [...module.symbols];
  const edits = new Map<SymbolId, SymbolEdit>();
  const esimd = new Set(esimdFunctions(module));
  const toEsimd: SymbolEdit = { attachments: { [ESIMD]: [] } };
  // `SYCLFixupESIMDKernelWrapperMDPass`: the callers of ESIMD functions and intrinsics become ESIMD functions.
  const spreading = new Set([...esimd, ...symbolsWhere(module, ({ name }) => /^_Z\d*__esimd/.test(name))]);
  for (const callee of spreading) {
    eachUse(usersOf(module.uses), callee, (caller, kind) => {
      if (kind !== UseKind.Call || esimd.has(caller)) return;
      esimd.add(caller);
      spreading.add(caller);
      edits.set(caller, toEsimd);
    });
  }

  const simdTargets = new Set<SymbolId>();
  const soleTargets = new Map<SymbolId, SymbolId[]>();
  for (const [helper, targets] of invokeSimdCalls(module)) {
    const attachments: Record<string, Metadata[]> = { [ESIMD]: [] };
    if (!attachmentOf(module, helper, "intel_reqd_sub_group_size"))
      attachments.intel_reqd_sub_group_size = [{ width: 32, value: 1 }];
    const linkage = symbols[helper].isDefined ? "weak_odr" : symbols[helper].linkage;
    const attributes: Record<string, string> = { [SIMD_HELPER]: "" };
    // The helper stands for its clones too, which get this attribute, so that no cleaning deletes them.
    if (targets.some((target) => target !== NONE)) attributes["referenced-indirectly"] = "";
    edits.set(helper, { linkage, attributes, attachments });
    esimd.add(helper);
    // The real tool makes a clone with a direct call for each target. One of several comes along as the builtin's argument.
    if (targets.every((target) => target === targets[0] && target !== NONE)) soleTargets.set(helper, [targets[0]]);
    const indirectCalls = targets.includes(NONE) || soleTargets.has(helper) ? symbols[helper].indirectCalls : [];
    symbols[helper] = {
      ...symbols[helper],
      linkage,
      indirectCalls,
      attributes: new Map([...symbols[helper].attributes, ...Object.entries(attributes)]),
    };
    for (const target of targets) if (target !== NONE) simdTargets.add(target);
  }
  for (const target of simdTargets) {
    const edit = edits.get(target);
    edits.set(target, { ...edit, attributes: { ...edit?.attributes, [SIMD_TARGET]: "" } });
    symbols[target] = { ...symbols[target], attributes: new Map(symbols[target].attributes).set(SIMD_TARGET, "") };
  }

  return {
    whole: withoutUsedLists(module, preparedModuleOf({ symbols, uses: module.uses }, edits)),
    esimd,
    simdTargets,
    soleTargets,
    attachments: lazyTable([...Object.keys(module.attachments), ESIMD, "intel_reqd_sub_group_size"], (kind) => {
      const added = [...edits].flatMap(([symbol, edit]) =>
        edit.attachments?.[kind] ? [[symbol, edit.attachments[kind]] as const] : [],
      );
      return added.length > 0
        ? new Map([...(module.attachments[kind] ?? []), ...added])
        : (module.attachments[kind] ?? new Map());
    }),
  };
}

/** Unoptimized code passes the target through a local variable, which the real tool traces back to its store. */
function storedEsimdFunctions(module: Module, caller: SymbolId): SymbolId[] {
  const stored = usesBy(module.uses, caller).filter(({ kind }) => kind === UseKind.Address);
  return stored.map(({ target }) => target).filter((target) => hasEsimdMetadata(module, target));
}

/** It also traces a parameter back through its callers, as long as they all pass the same function. */
function passedEsimdFunction(module: Module, receiver: SymbolId): SymbolId {
  const sites = groupBy(module.calls, ({ callee }) => callee);
  const passed = new Set<SymbolId>();
  const receivers = new Set([receiver]);
  for (const callee of receivers) {
    eachUse(usersOf(module.uses), callee, (caller, kind) => {
      if (kind !== UseKind.Call) return;
      const direct = (sites.get(callee) ?? [])
        .flatMap((site) => (site.caller === caller ? site.passed : []))
        .filter((symbol) => symbol !== NONE && hasEsimdMetadata(module, symbol));
      const found = direct.length > 0 ? direct : storedEsimdFunctions(module, caller);
      for (const symbol of found) passed.add(symbol);
      if (found.length === 0) receivers.add(caller);
    });
  }
  return passed.size === 1 ? [...passed][0] : NONE;
}

/** Each passes a helper and then a target. A module without the built-in need not decode its calls. */
export const invokeSimdSites = cached((module: Module): CallSite[] => {
  const builtins = symbolsWhere(module, ({ name }) => isInvokeSimd(name));
  return builtins.flatMap((builtin) => module.calls.filter(({ callee }) => callee === builtin));
});

/** As `SYCLLowerInvokeSimdPass` finds them: for each helper of `invoke_simd`, the functions that it is asked to run; NONE where that is not known. */
function invokeSimdCalls(module: Module): Map<SymbolId, SymbolId[]> {
  const isFunction = (symbol = NONE): boolean => symbol !== NONE && module.symbols[symbol].kind === "function";
  const byHelper = new Map<SymbolId, SymbolId[]>();
  for (const { caller, passed } of invokeSimdSites(module)) {
    const [helper, target] = passed;
    if (!isFunction(helper)) continue;
    if (!byHelper.has(helper)) byHelper.set(helper, []);
    const targets = isFunction(target) ? [target] : storedEsimdFunctions(module, caller);
    if (targets.length === 0) targets.push(passedEsimdFunction(module, caller));
    for (const known of targets) byHelper.get(helper)?.push(known);
  }
  return byHelper;
}

/**
 * `removeSYCLKernelsConstRefArray` deletes `llvm.used`. For SPIR, `removeDeviceGlobalFromCompilerUsed` takes the device
 * globals out of `llvm.compiler.used`, and deletes those without another use.
 */
function withoutUsedLists(module: Module, prepared: PreparedModule): Draft {
  const deleted = new Set([symbolNamed(module, "llvm.used") ?? NONE]);
  const list = symbolNamed(module, "llvm.compiler.used");
  if (list === undefined || !module.triple.includes("spir")) return Draft.whole(prepared, deleted);

  const entries = (module.lists.get(list) ?? []).map(([symbol]) => symbol);
  const struck = new Set(entries.filter((symbol) => symbol !== undefined && isDeviceGlobal(module.symbols[symbol])));
  const elements = [...entries.keys()].filter((index) => !struck.has(entries[index]));
  for (const global of struck) {
    const users = targetsOf(usersOf(module.uses), global);
    if (users.every((user) => user === list || deleted.has(user))) deleted.add(global);
  }
  if (elements.length === 0) deleted.add(list);
  const pruned = struck.size > 0 ? withElements(prepared, module, list, elements) : prepared;
  // The real tool makes the list anew, which puts it in the layout's address space for variables.
  const addressSpace = Number(/(?:^|-)G(\d+)/.exec(module.dataLayout ?? "")?.[1] ?? module.symbols[list].addressSpace);
  if (addressSpace === module.symbols[list].addressSpace) return Draft.whole(pruned, deleted);
  const edits = new Map(pruned.edits).set(list, { ...pruned.edits.get(list), addressSpace });
  return Draft.whole({ ...pruned, edits }, deleted);
}

/** SPIR-V's numbers. */
const Decoration = { HostAccess: 6147, InitMode: 6148, ImplementInCsr: 6149 };
const READ_AND_WRITE = 2;

/** What `CompileTimePropertiesPass` attaches. Later compilers run that pass before the link. */
function decorationsOf(variable: ModuleSymbol): Metadata[] {
  const { attributes } = variable;
  const i32 = (value: number): Metadata => ({ width: 32, value });
  const [inCsr, initMode] = [attributes.get("sycl-implement-in-csr"), attributes.get("sycl-init-mode")];
  const access = Number(attributes.get("sycl-host-access") ?? READ_AND_WRITE);
  const decorations: Metadata[] = [];
  if (inCsr !== undefined) decorations.push([i32(Decoration.ImplementInCsr), i32(Number(inCsr !== "false"))]);
  if (initMode !== undefined) decorations.push([i32(Decoration.InitMode), i32(Number(initMode) || 0)]);
  if (isDeviceGlobal(variable)) {
    decorations.push([i32(Decoration.HostAccess), i32(access || 0), attributes.get("sycl-unique-id") ?? ""]);
  }
  return decorations;
}

function editsOf(module: Module, { switches }: Settings): Map<SymbolId, SymbolEdit> {
  const edits = new Map<SymbolId, SymbolEdit>();
  const stackCall: SymbolEdit = { attributes: { [SIMD_HELPER]: "" } };
  for (const helper of invokeSimdCalls(module).keys()) edits.set(helper, stackCall);
  if (!switches.includes("deviceGlobals")) return edits;
  module.symbols.forEach((symbol, id) => {
    const decorations = symbol.kind === "variable" ? decorationsOf(symbol) : [];
    if (decorations.length > 0) edits.set(id, { attachments: { "spirv.Decorations": decorations } });
  });
  return edits;
}

/** `removeSYCLKernelsConstRefArray` deletes `llvm.used`, and the function declarations that nothing else mentions. */
function deleted(module: Module): SymbolId[] {
  const list = symbolNamed(module, "llvm.used");
  if (list === undefined) return [];
  const { offsets } = usersOf(module.uses);
  const isOrphan = (symbol: SymbolId): boolean =>
    module.symbols[symbol].kind === "function" &&
    !module.symbols[symbol].isDefined &&
    offsets[symbol + 1] - offsets[symbol] === 1;
  return [list, ...(module.lists.get(list) ?? []).flat().filter(isOrphan)];
}

/** A module after the changes that the 2022 tool makes before it splits. */
export function prepare2022(module: Module, settings: Settings): Draft {
  return Draft.whole(preparedModuleOf(module, editsOf(module, settings)), new Set(deleted(module)));
}
