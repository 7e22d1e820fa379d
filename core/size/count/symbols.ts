import { cached } from "../../module/cached.ts";
import { symbolView } from "../../module/code.ts";
import { type Module, NONE, type SymbolId } from "../../module/module.ts";
import { isKernel } from "../../module/symbols.ts";
import { targetsOf } from "../../module/uses.ts";
import { isNode, nodeAt, stringAt } from "../../module/view/nodes.ts";
import type { Type } from "../../module/view/types.ts";
import type { Attribute, MetadataNode, SymbolAddress, SymbolView } from "../../module/view/view.ts";
import type { Bytes } from "../bytes.ts";
import { BodyCounter, type BodyOptions } from "./body.ts";
import { calleeOf } from "./calls.ts";
import { DebugLines } from "./debug-lines.ts";
import { constantsOf, DEBUG_INSTRUCTION, DebugNodes } from "./debug-nodes.ts";
import { isOpaquePointer, Pointees, statedPointee } from "./pointees.ts";
import { Preamble } from "./preamble.ts";
import { type Cost, type SharedId, type SharedItem, SharedItems, stringWords, Tally, WORD } from "./shared.ts";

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
}

const FREE: Cost = new Tally().cost();
const NO_COST: SymbolCost = { definition: FREE, declaration: FREE, exportBytes: 0, unit: NONE };

/** The attributes of a parameter or result that become decorations, of four words each. */
const DECORATED = new Set(
  "byval sret noalias nocapture readonly readnone zeroext signext align dereferenceable".split(" "),
);

const decorationWords = (attributes: readonly Attribute[] = []): number =>
  4 * attributes.filter(({ name, value }) => DECORATED.has(name) || (name === "captures" && value === "none")).length;

/** The words of the execution mode that each attachment of a kernel becomes. */
const EXECUTION_MODES: Readonly<Record<string, number>> = {
  reqd_work_group_size: 6,
  work_group_size_hint: 6,
  intel_reqd_sub_group_size: 4,
};

/** The decoration `LinkageAttributes`. */
const linkageWords = (name: string): number => 4 + stringWords(name);

/** Counts the symbols of one file. */
class SymbolCounter {
  readonly shared = new SharedItems();
  readonly keptUnits = new Set<SharedId>();
  private readonly preamble = new Preamble(this.shared);
  private readonly debugNodes = new DebugNodes(this.preamble);
  private readonly hasConstants = cached((unit: MetadataNode) => constantsOf(unit).length > 0);
  private readonly heldTypes: (Type | undefined)[] = [];

  count(module: Module, symbol: SymbolId, options: BodyOptions = {}): SymbolCost {
    const { name, kind, isDefined } = module.symbols[symbol];
    const view = symbolView(module, symbol);
    const callee = calleeOf(module.symbols[symbol]);
    if (!view || kind === "alias" || kind === "ifunc") return NO_COST;
    if (callee.kind === "variable") return { ...NO_COST, declaration: this.builtInVariable(callee.name) };
    const [definition, declaration] = [new Tally(), new Tally()];
    if (kind === "variable") {
      for (const tally of [definition, declaration]) this.variable(module, symbol, view, tally);
      const initializer = view.initializer();
      if (initializer) {
        definition.code++;
        definition.need(this.preamble.constant(initializer));
      }
    } else if (callee.kind === "function") {
      this.signature(name, view, this.pointeesOf(module, view, 0), declaration);
      if (isDefined) this.function(module, symbol, view, definition, options);
    }
    if (callee.kind === "function") declaration.names += linkageWords(name);
    const unit = this.debugInfo(view, isDefined ? definition : declaration);
    const exportBytes = WORD * linkageWords(name);
    return { definition: definition.cost(), declaration: declaration.cost(), exportBytes, unit };
  }

  private builtInVariable(name: string): Cost {
    const tally = new Tally();
    tally.name(name);
    tally.names += linkageWords(name);
    tally.code += 4 + 3 + 4;
    return tally.cost();
  }

  private variable(module: Module, symbol: SymbolId, { type }: SymbolView, tally: Tally): void {
    const { name, isConstant, addressSpace, qualifiers, attributes } = module.symbols[symbol];
    const { preamble } = this;
    tally.name(name);
    tally.code +=
      4 + (isConstant ? 3 : 0) + (qualifiers?.alignment ? 4 : 0) + (name.startsWith("__spirv_BuiltIn") ? 4 : 0);
    tally.need(preamble.pointer(preamble.type(type), addressSpace));
    // The splitter gives a device global the decoration `HostAccessINTEL`, by which the runtime finds it.
    const id = attributes.has("sycl-device-global-size") && attributes.get("sycl-unique-id");
    if (id) {
      tally.code += 4 + stringWords(id);
      tally.need(preamble.extension("SPV_INTEL_global_variable_decorations"));
    }
  }

  private pointeesOf(module: Module, view: SymbolView, instructionCount: number): Pointees {
    const heldBy = (address: SymbolAddress): Type | undefined =>
      (this.heldTypes[address.index] ??= symbolView(module, view.idOf(address))?.type);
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
    tally.code += decorationWords(attributes.result.filter((attribute) => attribute.name.endsWith("ext")));
    for (const parameter of attributes.parameters) tally.code += decorationWords(parameter);
    if (attributes.own.some((attribute) => attribute.name === "optnone"))
      tally.need(this.preamble.extension("SPV_INTEL_optnone"));
  }

  private function(module: Module, symbol: SymbolId, view: SymbolView, tally: Tally, options: BodyOptions): void {
    const { preamble, debugNodes } = this;
    const { name } = module.symbols[symbol];
    const body = view.body();
    if (!body) return;
    const pointees = this.pointeesOf(module, view, body.instructions.length);
    const lines = new DebugLines(debugNodes, tally);
    new BodyCounter({ module, view, preamble, pointees, lines, tally, ...options }).count(body);
    const names = body.names();
    for (const local of names.values()) tally.name(local);
    this.signature(name, view, pointees, tally);
    const subprogram = view.attachments.find(({ kind }) => kind === "dbg")?.node;
    // `DebugFunctionDefinition`.
    if (subprogram) tally.debug += DEBUG_INSTRUCTION + 2;
    if (!isKernel(module.symbols[symbol])) return;

    // `addKernelEntryPoint` makes the entry point a second function, of one block that calls the first.
    this.signature("", view, pointees, tally);
    for (const parameter of body.parameters) tally.name(names.get(parameter) ?? "");
    tally.code += 2 + 4 + body.parameters.length + 1;
    tally.names += 3 + stringWords(name);
    for (const { kind } of view.attachments) tally.code += EXECUTION_MODES[kind] ?? 0;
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

const counterOf = cached<Module, SymbolCounter>(() => new SymbolCounter());

/** One pass over the bodies of a module that was read from one file. */
export const costsOf: (module: Module) => Costs = cached((module) => {
  if (module.original) return costsOfWhatIf(module, module.original);
  const counter = counterOf(module);
  const symbols = module.symbols.map((_, symbol) => counter.count(module, symbol));
  return { symbols, shared: counter.shared.all, keptUnits: [...counter.keptUnits] };
});

/** Counts again only the functions that lose a use. */
function costsOfWhatIf({ symbols, uses }: Module, original: Module): Costs {
  const costs = costsOf(original);
  const changed = costs.symbols.map((cost, symbol) => {
    const [kept, all] = [targetsOf(uses, symbol), targetsOf(original.uses, symbol)];
    if (kept.length === all.length || !symbols[symbol].isDefined) return cost;
    const left = new Set(kept);
    return counterOf(original).count(original, symbol, { cuts: new Set(all.filter((target) => !left.has(target))) });
  });
  return { ...costs, symbols: changed };
}

/** By place. Each has its decorations, its casts and its debug lines, and the first of a block has the label. */
export function instructionBytes(module: Module, symbol: SymbolId): Bytes[] {
  const bytes: Bytes[] = [];
  let before = { code: 0, debug: 0 };
  // A counter keeps types by their ids, which are those of one file, and a union has several.
  new SymbolCounter().count(module.original ?? module, symbol, {
    afterEach({ code, debug }) {
      bytes.push({ code: WORD * (code - before.code), names: 0, debug: WORD * (debug - before.debug) });
      before = { code, debug };
    },
  });
  return bytes;
}
