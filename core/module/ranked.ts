/** The highest first. Each score decides only where those before it tie, and full ties keep their order. */
export function ranked<Item>(items: Iterable<Item>, ...scores: ((item: Item) => number | boolean)[]): Item[] {
  return Array.from(items, (item) => ({ item, values: scores.map((score) => Number(score(item))) }))
    .sort((a, b) => a.values.reduce((lead, value, index) => lead || b.values[index] - value, 0))
    .map(({ item }) => item);
}
