/** The highest first. Each score decides only where those before it tie, and full ties keep their order. */
export function ranked<Item>(items: readonly Item[], ...scores: ((item: Item) => number | boolean)[]): Item[] {
  return items
    .map((item) => ({ item, marks: scores.map((score) => Number(score(item))) }))
    .sort((a, b) => a.marks.reduce((lead, mark, index) => lead || b.marks[index] - mark, 0))
    .map(({ item }) => item);
}
