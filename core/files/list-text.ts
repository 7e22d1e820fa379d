/** For example `a.o`, `a.o and b.o`, or `a.o, b.o, c.o and 9 more`. */
export function listText(names: readonly string[], shown = 3): string {
  const items =
    names.length > shown + 1
      ? [...names.slice(0, shown), `${(names.length - shown).toLocaleString("en")} more`]
      : names;
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join("");
}
