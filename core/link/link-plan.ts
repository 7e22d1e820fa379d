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
  for (const input of inputs) moveInto(table, input);
  return {
    parts: inputs.map(({ module }) => partOf(table, module)),
    prunesDebugInfo: false,
    symbols: [...table.symbols].sort((a, b) => a.rank - b.rank),
  };
}

/** What is left of a module that is linked into an empty one. Symbols of one kind are in their new order. */
export function symbolsAfterLinking(module: Module): SymbolId[] {
  return planLink([{ module, keepsConstructors: true }]).symbols.map(({ source }) => source.id);
}

const DECLARED: SymbolEdit = { declare: true };

function partOf(table: SymbolTable, module: Module): ImagePart {
  const moved = [...(table.moves.get(module) ?? [])].filter(([, linked]) => table.symbols.has(linked));
  const entries = moved.sort(([a], [b]) => a - b);
  const edits = entries.map(([id, { name, source, agreed }]): SymbolEdit => {
    const symbol = module.symbols[id];
    if (symbol.linkage === "appending") return { elements: table.elements.get(symbol) };
    if (source.module !== module) return symbol.isDefined ? DECLARED : UNCHANGED;
    return {
      ...agreed,
      ...(name !== symbol.name && { name }),
      ...(symbol.isDefined && !source.hasBody && DECLARED),
      ...(source.hasBody &&
        source.symbol.linkage !== symbol.linkage && { linkage: source.symbol.linkage, comdat: "drop" }),
    };
  });
  return {
    module,
    symbols: Uint32Array.from(entries, ([id]) => id),
    edits,
    namedMetadata: new Map(),
    ranks: Uint32Array.from(entries, ([, { rank }]) => rank),
  };
}
