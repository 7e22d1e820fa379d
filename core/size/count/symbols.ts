import { cached } from "../../module/cached.ts";
import { symbolView } from "../../module/code.ts";
import { constantsOf } from "../../module/debug-units.ts";
import { fact } from "../../module/facts.ts";
import { type Module, NONE, type SymbolId } from "../../module/module.ts";
import { isIntrinsic, isKernel } from "../../module/symbols.ts";
import { targetsOf } from "../../module/uses.ts";
import { debugNodeOf, isNode, nodeAt, stringAt } from "../../module/view/nodes.ts";
import type { Type } from "../../module/view/types.ts";
import type { MetadataNode, SymbolAddress, SymbolView } from "../../module/view/view.ts";
import { type Bytes, NO_BYTES } from "../bytes.ts";
import { BodyCounter, type BodyOptions, LABEL } from "./body.ts";
import { calleeOf } from "./calls.ts";
import { DEBUG_INSTRUCTION, DebugLines, DebugNodes } from "./debug-info.ts";
import { attributeWords, DECORATION, linkageWords, statedDecorationWords } from "./decorations.ts";
import { addedBlocks } from "./loops.ts";
import { isOpaquePointer, Pointees, statedPointee } from "./pointees.ts";
import { Preamble } from "./preamble.ts";
import { type Cost, item, type SharedId, type SharedItem, SharedItems, stringWords, Tally, WORD } from "./shared.ts";

/** A symbol in SPIR-V, whatever image it is in. */
export interface SymbolCost {
  /** As a local symbol. */
  readonly definition: Cost;
  readonly declaration: Cost;
  /** The bytes that a definition gains if other images can link to it. */
  readonly exportBytes: number;
  /** The compile unit of its debug info, or NONE. */
  readonly unit: SharedId;
}

/** All that the size of an image depends on, besides the symbols that it holds. It is plain data. */
export interface Costs {
  readonly symbols: readonly SymbolCost[];
  readonly shared: readonly SharedItem[];
  /** The compile units that stay in every image. */
  readonly keptUnits: readonly SharedId[];
  /** The extension that an image needs if it exports a `linkonce_odr` symbol. */
  readonly linkOnce: SharedId;
  /** The functions that what-ifs have changed so far. A key lists the function and then the symbols that it loses. */
  readonly cut: Map<string, SymbolCost>;
}

/** `OpVariable` without an initializer. */
const VARIABLE = 4;
const BRANCH = 2;
const INPUT_SPACE = 7;

const FREE: Cost = { own: NO_BYTES, needs: [] };
const NO_COST: SymbolCost = { definition: FREE, declaration: FREE, exportBytes: 0, unit: NONE };

/** The words of the execution mode that each attachment of a kernel becomes. */
const EXECUTION_MODES = new Map([
  ["reqd_work_group_size", 6],
  ["work_group_size_hint", 6],
  ["intel_reqd_sub_group_size", 4],
]);

/** Counts the symbols of one file. */
class SymbolCounter {
  readonly shared = new SharedItems();
  readonly dropped = new Set<SymbolId>();
  readonly keptUnits = new Set<SharedId>();
  private readonly preamble: Preamble;
  readonly linkOnce = this.shared.add(item("code", 1 + stringWords("SPV_KHR_linkonce_odr")));
  private readonly sizeVector: SharedId;
  private readonly debugNodes: DebugNodes;
  private readonly hasConstants = cached((unit: MetadataNode) => constantsOf(unit).length > 0);
  private readonly heldTypes: (Type | undefined)[] = [];

  constructor(private readonly module: Module) {
    this.preamble = new Preamble(this.shared, module.symbols);
    this.sizeVector = this.shared.add(item("code", 4, this.preamble.integer(64)));
    this.debugNodes = new DebugNodes(this.preamble);
  }

  count(symbol: SymbolId, options: BodyOptions = {}): SymbolCost {
    const { module } = this;
    const { name, kind, isDefined } = module.symbols[symbol];
    const view = symbolView(module, symbol);
    const callee = calleeOf(module.symbols[symbol]);
    if (!view || kind === "alias" || kind === "ifunc" || (kind === "variable" && isIntrinsic(name))) return NO_COST;
    if (callee.kind === "variable") return { ...NO_COST, declaration: this.builtInVariable(callee.name) };
    const [definition, declaration] = [new Tally(this.shared), new Tally(this.shared)];
    if (kind === "variable") {
      for (const tally of [definition, declaration]) this.variable(symbol, view, tally);
      const initializer = view.initializer();
      if (initializer && initializer.kind !== "undef" && initializer.kind !== "poison") {
        // Each variable has an `OpConstantNull` of its own.
        definition.code += initializer.kind === "zero" ? 1 + 3 : 1;
        if (initializer.kind !== "zero") definition.need(this.preamble.constant(initializer));
      }
    } else if (callee.kind === "function") {
      this.signature(name, view, this.pointeesOf(view, 0), declaration);
      if (isDefined) this.function(symbol, view, definition, options);
    }
    if (callee.kind === "function") declaration.names += linkageWords(name);
    const unit = this.debugInfo(view, isDefined ? definition : declaration);
    const exportBytes = WORD * linkageWords(name);
    return { definition: definition.cost(), declaration: declaration.cost(), exportBytes, unit };
  }

  private builtInVariable(name: string): Cost {
    const tally = new Tally(this.shared);
    tally.name(name);
    tally.names += linkageWords(name);
    tally.code += VARIABLE + DECORATION + DECORATION + 1;
    tally.need(this.preamble.pointer(this.sizeVector, INPUT_SPACE));
    return tally.cost();
  }

  private variable(symbol: SymbolId, { type, attachments }: SymbolView, tally: Tally): void {
    const { name, isConstant, addressSpace, qualifiers } = this.module.symbols[symbol];
    const { preamble } = this;
    const stated = statedDecorationWords(attachments);
    tally.name(name);
    tally.code += VARIABLE + stated;
    if (isConstant) tally.code += DECORATION;
    if (qualifiers?.alignment) tally.code += DECORATION + 1;
    if (name.startsWith("__spirv_BuiltIn")) tally.code += DECORATION + 1;
    tally.need(preamble.pointer(preamble.type(type), addressSpace));
    if (stated > 0) tally.need(preamble.extension("SPV_INTEL_global_variable_decorations"));
  }

  private pointeesOf(view: SymbolView, instructionCount: number): Pointees {
    const heldBy = (address: SymbolAddress): Type | undefined =>
      (this.heldTypes[address.index] ??= symbolView(this.module, view.idOf(address))?.type);
    const pointees = new Pointees(this.preamble, heldBy, instructionCount);
    for (let index = 0; index < view.type.parts.length - 1; index++)
      pointees.ofParameters.push(pointees.open(statedPointee(view.attributes.parameters[index])));
    return pointees;
  }

  /** `LLVMToSPIRVBase::transFunctionDecl`: `OpFunction`, the parameters and `OpFunctionEnd`. */
  private signature(name: string, { type, attributes }: SymbolView, pointees: Pointees, tally: Tally): void {
    const parts = type.parts.map((part, index) =>
      isOpaquePointer(part)
        ? pointees.pointerType(index === 0 ? pointees.ofResult : pointees.ofParameters[index - 1], part.size)
        : this.preamble.type(part),
    );
    tally.need(this.preamble.signature(parts));
    tally.name(name);
    tally.code += 5 + 3 * (parts.length - 1) + 1;
    tally.code += attributeWords(attributes);
    if (attributes.own.some((attribute) => attribute.name === "optnone"))
      tally.need(this.preamble.extension("SPV_INTEL_optnone"));
  }

  private function(symbol: SymbolId, view: SymbolView, tally: Tally, options: BodyOptions): void {
    const { module, preamble, debugNodes, dropped } = this;
    const { name } = module.symbols[symbol];
    const body = view.body();
    if (!body) return;
    const pointees = this.pointeesOf(view, body.instructions.length);
    const lines = new DebugLines(debugNodes, tally);
    new BodyCounter({ module, view, preamble, pointees, lines, tally, dropped, ...options }).count(body);
    const names = body.names();
    for (const local of names.values()) tally.name(local);
    for (const { beside, suffix } of addedBlocks(body)) {
      tally.code += LABEL + BRANCH;
      tally.name((names.get(beside) ?? "") + suffix);
    }
    this.signature(name, view, pointees, tally);
    const subprogram = debugNodeOf(view);
    // `DebugFunctionDefinition`.
    if (subprogram) tally.debug += DEBUG_INSTRUCTION + 2;
    if (!isKernel(module.symbols[symbol])) return;

    // `addKernelEntryPoint` makes the entry point a second function, of one block that calls the first.
    this.signature("", view, pointees, tally);
    for (const parameter of body.parameters) tally.name(names.get(parameter) ?? "");
    tally.code += LABEL + 4 + body.parameters.length + 1;
    tally.names += 3 + stringWords(name);
    for (const { kind } of view.attachments) tally.code += EXECUTION_MODES.get(kind) ?? 0;
    if (view.attachments.some(({ kind }) => kind === "intel_reqd_sub_group_size"))
      tally.need(preamble.capability("SubgroupDispatch"));
    if (!subprogram) return;
    // `DebugEntryPoint` has the compiler's command line.
    tally.debug += DEBUG_INSTRUCTION + 4;
    tally.need(debugNodes.string(stringAt(nodeAt(subprogram, "unit"), "flags")));
  }

  /** Gives its compile unit. */
  private debugInfo({ attachments }: SymbolView, tally: Tally): SharedId {
    let unit: MetadataNode | undefined;
    for (const { kind, node } of attachments) {
      if (kind !== "dbg") continue;
      tally.need(this.debugNodes.node(node));
      const owner = node.field("unit") ?? nodeAt(node, "var")?.field("scope");
      if (isNode(owner) && owner.name === "DICompileUnit") unit = owner;
    }
    if (unit && this.hasConstants(unit)) this.keptUnits.add(this.debugNodes.node(unit));
    return unit ? this.debugNodes.node(unit) : NONE;
  }
}

const counterOf = cached((module: Module) => new SymbolCounter(module));

/** One pass over the bodies of a module that was read from one file. */
export const ownCostsOf = fact((module): Costs => {
  const counter = counterOf(module);
  const symbols = module.symbols.map((_, symbol) => counter.count(symbol));
  for (const symbol of counter.dropped) if (module.symbols[symbol].kind === "variable") symbols[symbol] = NO_COST;
  const { shared, keptUnits, linkOnce } = counter;
  return { symbols, shared: shared.all, keptUnits: [...keptUnits], linkOnce, cut: new Map() };
});

/** Of a what-if, only the functions that lose a use are counted again. */
export const costsOf: (module: Module) => Costs = cached((module) => {
  const { symbols, uses, original } = module;
  const costs = ownCostsOf(module);
  if (!original) return costs;
  const changed = costs.symbols.map((cost, symbol) => {
    const [kept, all] = [targetsOf(uses, symbol), targetsOf(original.uses, symbol)];
    if (kept.length === all.length || !symbols[symbol].isDefined || symbols[symbol].kind !== "function") return cost;
    const left = new Set(kept);
    const cuts = new Set(all.filter((target) => !left.has(target)));
    const key = [symbol, ...cuts].join(" ");
    if (!costs.cut.has(key) && !module.isSaved) costs.cut.set(key, counterOf(original).count(symbol, { cuts }));
    // A saved report has only the cuts that its sender tried. After any other, the caller keeps the bytes of its call.
    return costs.cut.get(key) ?? cost;
  });
  return { ...costs, symbols: changed };
});

/** By place, in a module that was read from one file. Each has its decorations, its casts and its debug lines, and the first of a block has the label. */
export function instructionBytes(module: Module, symbol: SymbolId): Bytes[] {
  const bytes: Bytes[] = [];
  let before = { code: 0, debug: 0 };
  counterOf(module.original ?? module).count(symbol, {
    afterEach({ code, debug }) {
      bytes.push({ code: WORD * (code - before.code), names: 0, debug: WORD * (debug - before.debug) });
      before = { code, debug };
    },
  });
  return bytes;
}
