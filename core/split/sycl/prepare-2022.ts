import type { Metadata } from "../../module/metadata.ts";
import type { Module, ModuleSymbol, SymbolId } from "../../module/module.ts";
import type { SymbolEdit } from "../../module/plan.ts";
import { symbolNamed } from "../../module/symbols.ts";
import { usersOf } from "../../module/uses.ts";
import { Draft } from "../engine/draft.ts";
import { preparedModuleOf } from "../engine/prepared-module.ts";
import type { Settings } from "../settings.ts";
import { invokeSimdCalls, SIMD_HELPER } from "./prepare.ts";
import { isDeviceGlobal } from "./attributes.ts";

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
  return Draft.whole({ ...preparedModuleOf(module), edits: editsOf(module, settings) }, new Set(deleted(module)));
}
