// Which compile units an image keeps, and which of their variables. See `ImagePlan.prunesDebugInfo`.

import type { SymbolId } from "./module.ts";
import type { ImagePart } from "./plan.ts";
import { isNode, nodeAt } from "./view/nodes.ts";
import type { Item, MetadataNode } from "./view/view.ts";

export const UNIT_LIST = "llvm.dbg.cu";

/** `DIExpression::isConstant`. */
const CONSTANT = /^DW_OP_const[su] \S+( DW_OP_stack_value( DW_OP_LLVM_fragment \S+ \S+)?)?$/;

/** Equal for equal expressions, which text spells anew at each use. */
export function expressionText(expression: MetadataNode | undefined): string {
  return (expression?.items() ?? []).filter((step) => typeof step !== "object").join(" ");
}

const entriesOf = (unit: MetadataNode): MetadataNode[] => nodeAt(unit, "globals")?.items().filter(isNode) ?? [];

/** The variables of a unit that were optimized to constants. No splitter removes them, nor their unit. */
export function constantsOf(unit: MetadataNode): MetadataNode[] {
  return entriesOf(unit).filter((entry) => CONSTANT.test(expressionText(nodeAt(entry, "expr"))));
}

/** Matches `stripDeadDebugInfoImpl`. */
export class DebugUnits {
  /** By unit, in the order of the list: the entries of its `globals:` that need no variable. */
  readonly constants = new Map<MetadataNode, readonly MetadataNode[]>();
  /** The first unit that has each entry, and the entry's place there. */
  private readonly homes = new Map<Item, { readonly unit: MetadataNode; readonly place: number }>();

  constructor(
    listed: readonly (Item | undefined)[],
    /** A symbol's `!dbg` attachments. */
    private readonly attachedTo: (symbol: SymbolId) => readonly (Item | undefined)[],
  ) {
    for (const unit of listed.filter(isNode)) {
      entriesOf(unit).forEach((entry, place) => this.homes.has(entry) || this.homes.set(entry, { unit, place }));
      this.constants.set(unit, constantsOf(unit));
    }
  }

  /** The units that a part is known to need, with the entries that stay. Inlined code and types may lead to more. */
  keptBy({ symbols, edits }: ImagePart): Map<MetadataNode, MetadataNode[]> {
    const kept = new Map<MetadataNode, Set<MetadataNode>>();
    for (const [unit, entries] of this.constants) if (entries.length > 0) kept.set(unit, new Set(entries));
    symbols.forEach((symbol, index) => {
      for (const node of edits[index].declare ? [] : this.attachedTo(symbol).filter(isNode)) {
        const home = this.homes.get(node);
        const unit = home?.unit ?? nodeAt(node, "unit");
        if (!unit || !this.constants.has(unit)) continue;
        if (!kept.has(unit)) kept.set(unit, new Set());
        if (home) kept.get(unit)!.add(node);
      }
    });
    const placeOf = (entry: MetadataNode): number => this.homes.get(entry)!.place;
    return new Map(Array.from(kept, ([unit, entries]) => [unit, [...entries].sort((a, b) => placeOf(a) - placeOf(b))]));
  }
}
