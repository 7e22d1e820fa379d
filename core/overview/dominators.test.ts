import fc from "fast-check";
import { expect, test } from "vitest";
import { dominatorsOf, retainedWeights } from "./dominators.ts";

function graphOf(lists) {
  const offsets = [0];
  for (const list of lists) offsets.push(offsets.at(-1) + list.length);
  return { offsets, targets: lists.flat() };
}

function reached(lists, roots, without) {
  const found = new Set(roots.filter((root) => root !== without));
  for (const node of found) for (const next of lists[node]) if (next !== without) found.add(next);
  return found;
}

test("a node retains exactly what is lost when it is removed", () => {
  const size = 14;
  const nodes = fc.array(fc.nat(size - 1), { maxLength: 3 });
  fc.assert(
    fc.property(fc.array(nodes, { minLength: size, maxLength: size }), nodes, (lists, roots) => {
      const dominators = dominatorsOf(graphOf(lists), roots);
      const retained = retainedWeights(
        dominators,
        lists.map((_, node) => 2 ** node),
      );
      const all = reached(lists, roots);
      expect(new Set(dominators.order)).toEqual(all);
      for (const node of all) {
        const rest = reached(lists, roots, node);
        const lost = [...all].filter((other) => !rest.has(other));
        expect(retained[node]).toBe(lost.reduce((sum, other) => sum + 2 ** other, 0));
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("a deep cycle does not overflow the stack", () => {
  const lists = Array.from({ length: 100_000 }, (_, node) => [(node + 1) % 100_000, 1]);
  expect(dominatorsOf(graphOf(lists), [0]).parents[99_999]).toBe(99_998);
});
