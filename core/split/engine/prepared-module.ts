import type { ComdatId, Module, ModuleSymbol, SymbolId } from "../../module/module.ts";
import { NONE } from "../../module/module.ts";
import type { SymbolEdit } from "../../module/plan.ts";
import { type UseGraph, UseGraphBuilder, UseKind } from "../../module/uses.ts";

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
  for (let symbol = 0; symbol < symbols.length; symbol++) comdats[symbol] = symbols[symbol].comdat;
  inheritComdats(symbols, uses, comdats);
  comdats.forEach((comdat: ComdatId, symbol) => {
    const first = comdat === NONE ? symbol : (firstMembers[comdat] ??= symbol);
    nextInComdat[symbol] = first === symbol ? symbol : nextInComdat[first];
    nextInComdat[first] = symbol;
  });
  return { symbols, uses, comdats, nextInComdat, edits: new Map() };
}

function inheritComdats(symbols: readonly ModuleSymbol[], uses: UseGraph, comdats: Int32Array): void {
  const resolved = new Set<SymbolId>();
  for (let symbol = 0; symbol < symbols.length; symbol++) {
    if (symbols[symbol].kind !== "alias") continue;
    const aliases: SymbolId[] = [];
    let target = symbol;
    while (symbols[target].kind === "alias" && !resolved.has(target)) {
      resolved.add(target);
      aliases.push(target);
      if (uses.offsets[target] < uses.offsets[target + 1]) target = uses.targets[uses.offsets[target]];
    }
    for (const alias of aliases) comdats[alias] = comdats[target];
  }
}

/** The module in which a list, such as `llvm.compiler.used`, has only some of its elements. */
export function withElements(
  prepared: PreparedModule,
  module: Module,
  list: SymbolId,
  elements: readonly number[],
): PreparedModule {
  const { offsets, targets, kinds, places } = prepared.uses;
  const builder = new UseGraphBuilder(prepared.symbols.length);
  for (let user = 0; user < prepared.symbols.length; user++) {
    if (user === list) continue;
    for (let use = offsets[user]; use < offsets[user + 1]; use++)
      builder.add(user, targets[use], kinds[use], places[use]);
  }
  const mentions = module.lists.get(list) ?? [];
  for (const target of elements.flatMap((index) => mentions[index]))
    builder.add(list, target, UseKind.Initializer, NONE);
  return { ...prepared, uses: builder.build(), edits: new Map(prepared.edits).set(list, { elements }) };
}
