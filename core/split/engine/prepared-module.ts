import { bottomUp } from "../../module/cached.ts";
import { type ComdatId, type Module, type ModuleSymbol, NONE, type SymbolId } from "../../module/module.ts";
import type { SymbolEdit } from "../../module/plan.ts";
import { eachUse, targetsOf, type UseGraph, UseGraphBuilder, UseKind } from "../../module/uses.ts";

/** The symbols and uses that the engine works on: a module's, after a tool has prepared it. */
export interface PreparedModule {
  readonly symbols: readonly ModuleSymbol[];
  readonly uses: UseGraph;
  /** By symbol. As in LLVM, an alias belongs to the comdat of its target. */
  readonly comdats: Int32Array;
  /** By symbol: the next member of its comdat, in a ring. */
  readonly nextInComdat: Uint32Array;
  /** How these symbols differ from the module's in every image. */
  readonly edits: ReadonlyMap<SymbolId, SymbolEdit>;
}

export function preparedModuleOf({ symbols, uses }: Pick<Module, "symbols" | "uses">): PreparedModule {
  const comdats = new Int32Array(symbols.length);
  const nextInComdat = new Uint32Array(symbols.length);
  const firstMembers: SymbolId[] = [];
  const inherited = bottomUp<SymbolId, ComdatId>(
    (symbol) => (symbols[symbol].kind === "alias" ? [...targetsOf(uses, symbol).subarray(0, 1)] : []),
    (symbol, [target = symbols[symbol].comdat]) => target,
    NONE,
  );
  for (let symbol = 0; symbol < symbols.length; symbol++)
    comdats[symbol] = symbols[symbol].kind === "alias" ? inherited(symbol) : symbols[symbol].comdat;
  comdats.forEach((comdat: ComdatId, symbol) => {
    const first = comdat === NONE ? symbol : (firstMembers[comdat] ??= symbol);
    nextInComdat[symbol] = first === symbol ? symbol : nextInComdat[first];
    nextInComdat[first] = symbol;
  });
  return { symbols, uses, comdats, nextInComdat, edits: new Map() };
}

/** The module in which a list, such as `llvm.compiler.used`, has only some of its elements. */
export function withElements(
  prepared: PreparedModule,
  module: Module,
  list: SymbolId,
  elements: readonly number[],
): PreparedModule {
  const builder = new UseGraphBuilder(prepared.symbols.length);
  for (let user = 0; user < prepared.symbols.length; user++) {
    if (user !== list) eachUse(prepared.uses, user, (target, kind, place) => builder.add(user, target, kind, place));
  }
  const mentions = module.lists.get(list) ?? [];
  for (const target of elements.flatMap((index) => mentions[index]))
    builder.add(list, target, UseKind.Initializer, NONE);
  return { ...prepared, uses: builder.build(), edits: new Map(prepared.edits).set(list, { elements }) };
}
