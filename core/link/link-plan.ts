import type { Module, SymbolId } from "../module/module.ts";
import { type ImagePart, type ImagePlan, type SymbolEdit, UNCHANGED } from "../module/plan.ts";
import { type LinkInput, moveInto } from "./move.ts";
import { type LinkedSymbol, SymbolTable } from "./symbol-table.ts";

export interface LinkPlan extends ImagePlan {
  /** The symbols of the result. Those of one kind are in its order. */
  readonly symbols: readonly LinkedSymbol[];
}

/** What `llvm-link` makes of these inputs. Throws an InputError if two of them define one name strongly. */
export function planLink(inputs: readonly LinkInput[]): LinkPlan {
  const table = new SymbolTable();
  const moves = inputs.map((input) => moveInto(table, input));
  return {
    parts: moves.map((moved, index) => partOf(inputs[index].module, moved)),
    prunesDebugInfo: false,
    symbols: table.symbols.sort((a, b) => a.rank - b.rank),
  };
}

/** What is left of a module that is linked into an empty one. Symbols of one kind are in their new order. */
export function symbolsAfterLinking(module: Module): SymbolId[] {
  return planLink([{ module }]).symbols.map(({ source }) => source.id);
}

const DECLARED: SymbolEdit = { declare: true };

function partOf(module: Module, moved: ReadonlyMap<SymbolId, LinkedSymbol>): ImagePart {
  const entries = [...moved].sort(([a], [b]) => a - b);
  const edits = entries.map(([id, { name, source }]) => {
    const symbol = module.symbols[id];
    if (name !== symbol.name) return { name };
    const staysDefined = symbol.linkage === "appending" || (source.module === module && source.hasBody);
    return symbol.isDefined && !staysDefined ? DECLARED : UNCHANGED;
  });
  return {
    module,
    symbols: Uint32Array.from(entries, ([id]) => id),
    edits,
    namedMetadata: new Map(),
    ranks: Uint32Array.from(entries, ([, { rank }]) => rank),
  };
}
