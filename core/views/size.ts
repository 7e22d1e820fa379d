// The Size tab and `splitscope size`: a grouping of the shipped bytes as rows that add up.

import {
  type Breakdown,
  breakdownOf,
  isOwner,
  ownersOf,
  type SizeGroup,
  type Slice,
  slicesOf,
  UNKNOWN_SOURCE,
  weigh,
  type Weight,
} from "../explain/sizes/breakdown.ts";
import { toCsv } from "../explain/words/csv.ts";
import { formatCount } from "../explain/words/format.ts";
import { baseName } from "../files/paths.ts";
import { gather, groupBy } from "../module/group-by.ts";
import type { SymbolId } from "../module/module.ts";
import { type Headed, underHeadings } from "../names/headings.ts";
import { namesOf } from "../names/names.ts";
import { nameFilter } from "../names/search.ts";
import { shortLabels } from "../names/short-labels.ts";
import { extraBytesShippedBy } from "../overview/by-bytes.ts";
import { familySwatch } from "../overview/colouring.ts";
import type { Swatch } from "../overview/picture.ts";
import type { Split } from "../split/split.ts";
import type { Selection } from "./choices.ts";
import { imageFileName } from "./report.ts";
import type { ImageRef, Session } from "./session.ts";

export interface SizeQuestion {
  readonly by: Breakdown;
  readonly ranking: keyof Weight;
  /** Keeps the rows that have it in their name, and the kernels that a search for it finds. */
  readonly filter: string;
  /** The open rows by key, each with the number of rows to show in it. The table itself has the empty key. */
  readonly limits: Readonly<Record<string, number | undefined>>;
}

interface RowHead {
  readonly name: string;
  /** Where the name is only its end. */
  readonly fullName?: string;
  readonly note?: string;
  readonly swatch?: Swatch;
  readonly image?: ImageRef;
  /** A `family` opens into its template arguments. `more` stands for the rest of a list, and has the key of that. */
  readonly kind: "plain" | "parent" | "family" | "more";
  readonly selection?: Selection;
  /** It stands after the ranked rows, and has no bar. */
  readonly isApart?: boolean;
}

export interface SizeRow extends RowHead, Weight {
  readonly key: string;
  readonly depth: number;
}

export interface SizeTable extends Pick<SizeQuestion, "by"> {
  /** Those of depth 0 add up to `all`, and those in an open row to that row. */
  readonly rows: readonly SizeRow[];
  readonly all: Weight;
}

/** A row whose head is made only if it is shown. */
interface SizeBranch {
  readonly key: string;
  readonly slices: readonly Slice[];
  readonly isApart?: boolean;
  head(): Omit<RowHead, "isApart">;
  children?(): SizeBranch[];
}

/** In characters: as many as fit in two lines of a row. */
const LONGEST_IMAGE_NAME = 42;

/** The entry points that a filter keeps. Twins follow their kernel. */
export function ownerFilter({ module }: Split, filter: string): (owner: SymbolId) => boolean {
  const matches = nameFilter(module, filter);
  return (owner) => matches(owner) || matches(namesOf(module).principal(owner));
}

export function hasInName(name: string, filter: string): boolean {
  return name.toLowerCase().includes(filter.trim().toLowerCase());
}

const noteOn = (source: string): string | undefined =>
  source === UNKNOWN_SOURCE ? "open the object files to see the sources" : undefined;

/** It opens into what it holds, unless it is named for that. */
function overheadBranch(name: string, slices: readonly Slice[]): SizeBranch {
  const kind = slices[0].holds === name ? "plain" : "parent";
  const children = (): SizeBranch[] =>
    gather(slices, ({ holds }) => holds).map((some) => overheadBranch(some[0].holds!, some));
  return { key: name, slices, isApart: true, head: () => ({ kind, name }), children };
}

function branchesOf(session: Session, by: Breakdown, groups: readonly SizeGroup[]): SizeBranch[] {
  const { split, module } = session;
  const names = namesOf(module);
  const imageBranch = (slices: readonly Slice[], source?: string): SizeBranch => ({
    key: `image ${slices[0].image}`,
    slices,
    head() {
      const image = session.imageRef(slices[0].image);
      // Under its source, its title would say that again.
      const name = image.title === source ? "Image" : image.title;
      const note = image.tags.join(" · ");
      return { kind: "plain", name, note, image, selection: { kind: "image", image: image.index } };
    },
  });
  const sourceBranch = (fullName: string, name: string, slices: readonly Slice[]): SizeBranch => ({
    key: `source ${fullName}`,
    slices,
    head: () => ({ kind: "parent", name, fullName, note: noteOn(name) }),
    children: () => gather(slices, ({ image }) => image).map((some) => imageBranch(some, fullName)),
  });
  const ownerBranch = ({ name, slices }: SizeGroup): SizeBranch => ({
    key: `${by} ${name}`,
    slices,
    head() {
      const owners = ownersOf(slices);
      const [symbol, ...others] = new Set(owners.map((owner) => (by === "family" ? names.principal(owner) : owner)));
      const { through, members } = names.family(symbol);
      const note = through.length > 0 && by === "family" ? `through ${through.join(", ")}` : undefined;
      const head = { name, note, swatch: familySwatch(split, symbol) };
      if (others.length === 0) return { ...head, kind: "plain", selection: { kind: "symbol", symbol } };
      const symbols = by === "family" ? members.filter((member) => isOwner(split, member)) : [];
      return { ...head, kind: "family", selection: { kind: "group", label: name, symbols, folded: [] } };
    },
  });
  const directoryBranch = ({ name, slices }: SizeGroup): SizeBranch => ({
    key: `directory ${name}`,
    slices,
    head: () => ({ kind: "parent", name, note: noteOn(name) }),
    children() {
      // An image of several sources has overhead that is the directory's, and none of theirs.
      const mine = new Set(slices);
      return breakdownOf(split, "source").flatMap((source) => {
        const some = source.slices.filter((slice) => mine.has(slice));
        if (some.length === 0) return [];
        if (source.isOverhead) return overheadBranch(source.name, some);
        return sourceBranch(source.name, baseName(source.name), some);
      });
    },
  });

  function sourceTree(sources: ReadonlyMap<string, readonly Slice[]>): SizeBranch[] {
    const branchFor = ({ name, label, children }: Headed): SizeBranch => {
      if (!children) return sourceBranch(name, label, sources.get(name)!);
      const inner = children.map(branchFor);
      const head = (): RowHead => ({ kind: "parent", name: label, fullName: name });
      return { key: `heading ${name}`, slices: inner.flatMap(({ slices }) => slices), head, children: () => inner };
    };
    return underHeadings([...sources.keys()]).map(branchFor);
  }

  const owned = groups.filter(({ isOverhead }) => !isOverhead);
  const ranked = {
    family: () => owned.map(ownerBranch),
    kernel: () => owned.map(ownerBranch),
    source: () => sourceTree(new Map(owned.map(({ name, slices }) => [name, slices]))),
    directory: () => owned.map(directoryBranch),
    image: () => owned.map(({ slices }) => imageBranch(slices)),
  }[by]();
  const overheads = groups.filter(({ isOverhead }) => isOverhead);
  return [...ranked, ...overheads.map(({ name, slices }) => overheadBranch(name, slices))];
}

export function sizeTable(session: Session, { by, ranking, filter, limits }: SizeQuestion): SizeTable {
  const { split } = session;
  const isKept = ownerFilter(split, filter);
  const hidden: Slice[] = [];
  const groups = breakdownOf(split, by).flatMap((group) => {
    if (hasInName(group.name, filter)) return group;
    const parts = groupBy(group.slices, ({ owner }) => owner !== undefined && isKept(owner));
    for (const slice of parts.get(false) ?? []) hidden.push(slice);
    return parts.has(true) ? { ...group, slices: parts.get(true)! } : [];
  });

  function rowsOf(branches: readonly SizeBranch[], list: string, depth: number): SizeRow[] {
    const weighed = branches.map((branch) => ({ branch, weight: weigh(split, branch.slices) }));
    const apart = weighed.filter(({ branch }) => branch.isApart);
    const ranked = weighed
      .filter(({ branch }) => !branch.isApart)
      .sort((a, b) => b.weight[ranking] - a.weight[ranking]);
    const limit = limits[list] ?? Infinity;
    const rest = ranked.length > limit + 1 ? ranked.splice(limit) : [];
    const rowsFor = ({ branch, weight }: (typeof weighed)[number]): SizeRow[] => {
      const key = `${list}/${branch.key}`;
      const inner = limits[key] === undefined ? [] : rowsOf(branch.children?.() ?? [], key, depth + 1);
      return [{ ...branch.head(), ...weight, isApart: branch.isApart, key, depth }, ...inner];
    };
    const unlisted = rest.flatMap(({ branch }) => branch.slices);
    const name = `${formatCount(rest.length)} more`;
    const more: SizeRow = { ...weigh(split, unlisted), kind: "more", name, key: list, depth, isApart: true };
    return [...ranked.flatMap(rowsFor), ...(rest.length > 0 ? [more] : []), ...apart.flatMap(rowsFor)];
  }

  const rows = rowsOf(branchesOf(session, by, groups), "", 0);
  if (by === "image") {
    const labels = shortLabels(
      rows.map(({ name }) => name),
      LONGEST_IMAGE_NAME,
    );
    rows.forEach((row, index) => (rows[index] = { ...row, name: labels[index], fullName: row.name }));
  }
  if (hidden.length > 0)
    rows.push({ ...weigh(split, hidden), kind: "plain", name: "Filtered out", key: "hidden", depth: 0, isApart: true });
  return { by, rows, all: weigh(split, slicesOf(split)) };
}

/** By family, the fraction of its bytes that are extra. It reads every body, so the table does not wait for it. */
export function duplicatedShares({ split }: Session): Map<string, number> {
  return new Map(
    breakdownOf(split, "family").map(({ name, slices, total }) => [
      name,
      extraBytesShippedBy(split, ownersOf(slices)) / total,
    ]),
  );
}

export interface SizeEntry extends Omit<Weight, "total"> {
  /** A kernel's is its raw name, and an image's that of its file. */
  readonly name: string;
  /** As the page shows it. */
  readonly label: string;
  readonly bytes: number;
}

/** All rows of a grouping, for programs and spreadsheets. */
export function sizeEntries({ split, module }: Session, by: Breakdown): SizeEntry[] {
  return breakdownOf(split, by).map(
    ({ name: label, total, code, names, debug, kernels, slices: [{ owner, image }] }) => {
      const raw = by === "kernel" && owner !== undefined && module.symbols[owner].name;
      const name = by === "image" ? imageFileName(split, image) : raw || label;
      return { name, label, bytes: total, code, names, debug, kernels };
    },
  );
}

export function sizeCsv(session: Session, by: Breakdown): string {
  const fields = ["label", "kernels", "code", "names", "debug", "bytes", "name"] as const;
  return toCsv([fields, ...sizeEntries(session, by).map((entry) => fields.map((field) => entry[field]))]);
}
