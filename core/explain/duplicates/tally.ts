import { cached } from "../../module/cached.ts";
import { gather } from "../../module/group-by.ts";
import { isKernel } from "../../module/symbols.ts";
import { namesOf } from "../../names/names.ts";
import type { Split } from "../../split/split.ts";
import { namesakesOf, shippedIn } from "./bodies.ts";
import type { Duplicate } from "./duplicate.ts";
import { duplicatesOf } from "./duplicates.ts";

type CopyCounts = Pick<Duplicate, "copies" | "kept">;

const isOfNames = ({ kind, isEmpty }: Duplicate): boolean => (kind === "static" || kind === "identical") && !isEmpty;

/** For each row that is the only one of its family: how many of the family's other symbols ship, each with a body of its own. */
const singlesIn = cached((split: Split) => {
  const { symbols } = split.module;
  const names = namesOf(split.module);
  const familiesOf = (row: Duplicate) => [...new Set(row.symbols.map((symbol) => names.family(symbol)))];
  const pairs = duplicatesOf(split)
    .rows.filter(isOfNames)
    .flatMap((row) => familiesOf(row).map((family, _, all) => ({ row, family, isPure: all.length === 1 })));
  const singles = new Map<Duplicate, number>();
  for (const [{ row, family, isPure }, ...others] of gather(pairs, ({ family }) => family)) {
    if (!isPure || others.length > 0) continue;
    const shipped = family.members.filter(
      (symbol) =>
        shippedIn(split).definitionsOf(symbol).length > 0 &&
        !(isKernel(symbols[symbol]) && symbols[symbol].returnsAtOnce),
    );
    singles.set(row, shipped.length - row.symbols.length);
  }
  return singles;
});

/**
 * The counts that a person is shown. A row holds only symbols that share a body, but it goes by its family's name, and
 * the graph counts all of a family. So the others count too, unless they would hide that a few instances are alike.
 */
export function tallyOf(split: Split, row: Duplicate): CopyCounts {
  if (!isOfNames(row)) return row;
  // Under the linker's numbers, a name that is not mangled is several families.
  const specialized = (): number =>
    new Set(row.sets.flatMap(([{ symbol }]) => namesakesOf(split, symbol))).size - row.symbols.length;
  const singles = singlesIn(split).get(row) ?? (row.kind === "static" ? Math.max(0, specialized()) : 0);
  const whole = { copies: row.copies + singles, kept: row.kept + singles };
  return row.kind === "static" || 2 * whole.kept <= whole.copies ? whole : row;
}
