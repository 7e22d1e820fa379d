// Debug info makes millions of shared items. Most are only ever needed together, and one item can stand for them.

import { groupBy } from "../../module/group-by.ts";
import { NONE } from "../../module/module.ts";
import type { ByteKind, Cost, SharedId, SharedItem } from "./shared.ts";
import type { Costs, SymbolCost } from "./symbols.ts";

const PARTS: readonly ByteKind[] = ["code", "data", "names", "debug"];

/** By item, a number that is equal where the same symbols and compile units need them. It is 0 where none does. */
function groupsOf({ symbols, shared, cut, keptUnits, linkOnce }: Costs): Float64Array {
  const groups = new Float64Array(shared.length);
  const seenBy = new Uint32Array(shared.length);
  let [groupCount, turn] = [0, 0];

  /** Parts each group into the items that `needs` lead to and the others. Those seen in the turn `base` are passed over. */
  function refine(needs: readonly SharedId[], base = NONE): number {
    const successors = new Map<number, number>();
    turn++;
    for (const pending = [needs]; pending.length > 0;) {
      for (const id of pending.pop()!) {
        if (seenBy[id] === turn || seenBy[id] === base) continue;
        seenBy[id] = turn;
        let successor = successors.get(groups[id]);
        if (successor === undefined) successors.set(groups[id], (successor = ++groupCount));
        groups[id] = successor;
        if (shared[id].needs.length > 0) pending.push(shared[id].needs);
      }
    }
    return turn;
  }

  refine(keptUnits);
  refine([linkOnce]);
  for (const { declaration } of symbols) refine(declaration.needs);
  // An image with a definition has its whole unit, so that is walked once for all of them.
  for (const [unit, some] of groupBy([...symbols, ...cut.values()], (cost) => cost.unit)) {
    const base = unit === NONE ? NONE : refine([unit]);
    for (const { definition } of some) refine(definition.needs, base);
  }
  return groups;
}

/** Costs that give every image the same size, with far fewer items. */
export function mergedCosts(costs: Costs): Costs {
  const groups = groupsOf(costs);
  const numbers = new Map<number, SharedId>();
  const merged: { part: ByteKind; words: number; needs: Set<SharedId> }[] = [];
  const ids = Int32Array.from(costs.shared, ({ part }, id) => {
    if (groups[id] === 0) return NONE;
    const key = PARTS.length * groups[id] + PARTS.indexOf(part);
    if (!numbers.has(key)) numbers.set(key, merged.push({ part, words: 0, needs: new Set() }) - 1);
    return numbers.get(key)!;
  });
  costs.shared.forEach(({ words, needs }, id) => {
    if (ids[id] === NONE) return;
    merged[ids[id]].words += words;
    for (const need of needs) if (ids[need] !== ids[id]) merged[ids[id]].needs.add(ids[need]);
  });

  const renumbered = (needs: readonly SharedId[]): SharedId[] => [...new Set(needs.map((id) => ids[id]))];
  const costOf = ({ own, needs }: Cost): Cost => ({ own, needs: renumbered(needs) });
  const symbolCostOf = ({ definition, declaration, exportBytes, unit }: SymbolCost): SymbolCost => ({
    definition: costOf(definition),
    declaration: costOf(declaration),
    exportBytes,
    unit: unit === NONE ? NONE : ids[unit],
  });
  return {
    symbols: costs.symbols.map(symbolCostOf),
    shared: merged.map((item): SharedItem => ({ ...item, needs: [...item.needs] })),
    keptUnits: renumbered(costs.keptUnits),
    linkOnce: ids[costs.linkOnce],
    cut: new Map(Array.from(costs.cut, ([key, cost]) => [key, symbolCostOf(cost)])),
  };
}
