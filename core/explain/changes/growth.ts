// Where the bytes were gained and lost, as trees of rows that add up.

import { groupBy } from "../../module/group-by.ts";
import type { SymbolId } from "../../module/module.ts";
import { ranked } from "../../module/ranked.ts";
import { sumOf } from "../../module/sum.ts";
import { counted } from "../words/format.ts";
import type { Amounts, Argument, Build } from "./build.ts";
import { kernelsByStatus, type Pair, type Sides } from "./pairs.ts";

export type KernelCounts = Readonly<Record<"added" | "removed" | "changed", number>>;

/** `base` and `head` are bytes. One is absent where that build has nothing of the row. */
export interface Growth extends Sides<number> {
  readonly name: string;
  /** A `rest` gathers what is of no interest, and stands last. */
  readonly kind: "family" | "value" | "entry" | "source" | "part" | "rest";
  /** Of its kernels. */
  readonly tally?: KernelCounts;
  readonly note?: string;
  /** An entry point of it in the head. */
  readonly symbol?: SymbolId;
  readonly rows?: readonly Growth[];
}

export const changeOf = ({ base = 0, head = 0 }: Sides<number>): number => head - base;

export const magnitudeOf = (row: Sides<number>): number => Math.abs(changeOf(row));

function countsOf(pairs: readonly Pair[]): KernelCounts {
  const { added, removed, changed } = kernelsByStatus(pairs);
  return { added: added.length, removed: removed.length, changed: changed.length };
}

const isTouched = ({ status }: Pair): boolean => status !== "same";

function summed(sides: readonly Sides<number>[]): Sides<number> {
  const sum = (side: "base" | "head"): number | undefined =>
    sides.some((each) => each[side] !== undefined) ? sumOf(sides, (each) => each[side] ?? 0) : undefined;
  return { base: sum("base"), head: sum("head") };
}

function rowOf(name: string, kind: Growth["kind"], pairs: readonly Pair[]): Growth {
  const bytes = summed(pairs.map(({ base, head }) => ({ base: base?.bytes, head: head?.bytes })));
  return { name, kind, ...bytes, tally: countsOf(pairs), symbol: pairs.find(({ head }) => head)?.head!.symbol };
}

export function wholeOf(name: string, rows: readonly Growth[]): Growth {
  return { name, kind: "rest", ...summed(rows), rows };
}

/** The rows that changed, most first, and then one that holds the others. */
function withRest(rows: readonly Growth[], noun: string, plural?: string): Growth[] {
  const isStill = (row: Growth): boolean =>
    row.base === row.head && Object.values(row.tally ?? {}).every((count) => count === 0);
  const [still, changed] = [rows.filter(isStill), rows.filter((row) => !isStill(row))];
  const name = counted(still.length, `unchanged ${noun}`, plural && `unchanged ${plural}`);
  return [...ranked(changed, magnitudeOf), ...(still.length > 0 ? [wholeOf(name, still)] : [])];
}

export function partRows(base: Amounts, head: Amounts): Growth[] {
  const [before, after] = [new Map(base), new Map(head)];
  const names = new Set([...after.keys(), ...before.keys()]);
  return Array.from(names, (name) => ({ name, kind: "part", base: before.get(name), head: after.get(name) }));
}

function entryRows(pairs: readonly Pair[]): Growth[] {
  const same = pairs.filter((pair) => !isTouched(pair));
  const rows = pairs.filter(isTouched).map((pair) => rowOf(pair.entry.label, "entry", [pair]));
  const rest = rowOf(counted(same.length, "unchanged kernel"), "rest", same);
  const note = changeOf(rest) === 0 ? undefined : "their part of shared code, or their debug info, differs";
  return [...ranked(rows, magnitudeOf), ...(same.length > 0 ? [{ ...rest, note }] : [])];
}

/** Few enough to list without sorting them by an argument. */
const FEW_KERNELS = 12;

/** By the argument whose values single out the kernels that were touched: a new value, say. */
function familyParts(
  pairs: readonly Pair[],
  choices: Required<Sides<readonly Argument[]>>,
): Pick<Growth, "rows" | "note"> {
  const touched = pairs.filter(isTouched).length;
  const divisions = (["head", "base"] as const).flatMap((side) => {
    const byPrincipal = groupBy(pairs, (pair) => pair[side]?.principal);
    return choices[side].flatMap(({ name, values }) => {
      const hit = values
        .map(({ text, members }) => ({ text, own: members.flatMap((one) => byPrincipal.get(one) ?? []) }))
        .filter(({ own }) => own.some(isTouched));
      const inside = new Set(hit.flatMap(({ own }) => own));
      const misfits = pairs.filter((pair) => isTouched(pair) !== inside.has(pair)).length;
      return hit.length > 0 ? { name, hit, inside, misfits } : [];
    });
  });
  const best = divisions.sort((a, b) => a.misfits - b.misfits).at(0);
  if (!best || (touched <= FEW_KERNELS && (best.misfits > 0 || touched === pairs.length)))
    return { rows: pairs.length > 1 && touched > 0 ? entryRows(pairs) : undefined };

  const values = best.hit.map(({ text, own }) => ({
    ...rowOf(`${best.name} = ${text}`, "value", own),
    rows: entryRows(own),
  }));
  const others = pairs.filter((pair) => !best.inside.has(pair));
  const rest = others.length > 0 ? [{ ...rowOf("Other values", "rest", others), rows: entryRows(others) }] : [];
  const note = values.length === 1 && best.misfits === 0 ? noteOn(values[0]) : undefined;
  return { rows: [...ranked(values, magnitudeOf), ...rest], note };
}

/** For the one value that all touched kernels of a family have, and no others. */
function noteOn({ name, base, head }: Growth): string {
  if (base === undefined) return `${name} is new`;
  return head === undefined ? `${name} is gone` : `all with ${name}`;
}

/** A label depends on the other names of its build, so a family goes by the one that its kernels have in the head. */
export function familyRows(base: Build, head: Build, pairs: readonly Pair[]): Growth[] {
  const successors = new Map(
    pairs.flatMap((pair) => (pair.base && pair.head ? [[pair.base.family, pair.head.family] as const] : [])),
  );
  const families = groupBy(pairs, ({ head, entry }) => head?.family ?? successors.get(entry.family) ?? entry.family);
  const [before, after] = [new Map(base.arguments), new Map(head.arguments)];
  const rows = Array.from(families, ([name, own]) => {
    const earlier = own.find((pair) => pair.base)?.base!.family ?? "";
    const choices = { base: before.get(earlier) ?? [], head: after.get(name) ?? [] };
    return { ...rowOf(name, "family", own), ...familyParts(own, choices) };
  });
  return [...withRest(rows, "family", "families"), wholeOf("Image overhead", partRows(base.overhead, head.overhead))];
}

/** Empty unless both builds name their sources. A label lacks the folders that all sources share, which may be others now. */
export function sourceRows(base: Build, head: Build, pairs: readonly Pair[]): Growth[] {
  if (base.sources.length === 0 || head.sources.length === 0) return [];
  const [before, after] = [new Map(base.sources), new Map(head.sources)];
  const ends = (a: string, b: string): boolean => a.replaceAll("\\", "/").endsWith(`/${b.replaceAll("\\", "/")}`);
  const fresh = new Set([...after.keys()].filter((name) => !before.has(name)));
  const successors = new Map<string, string>();
  for (const name of before.keys()) {
    const successor = after.has(name) ? undefined : [...fresh].find((other) => ends(name, other) || ends(other, name));
    if (successor !== undefined && fresh.delete(successor)) successors.set(name, successor);
  }
  const renamed = (name: string): string => successors.get(name) ?? name;
  const bySource = groupBy(pairs, ({ head, entry }) => head?.source ?? renamed(entry.source));
  const earlier: Amounts = base.sources.map(([name, bytes]) => [renamed(name), bytes]);
  const rows = partRows(earlier, head.sources).map((row): Growth => {
    const own = bySource.get(row.name) ?? [];
    const inner = own.some(isTouched) ? entryRows(own) : [];
    const rest = summed(inner);
    const overhead = { base: row.base && row.base - (rest.base ?? 0), head: row.head && row.head - (rest.head ?? 0) };
    const parts: Growth[] = [...inner, { name: "Image overhead, and kernels that moved", kind: "rest", ...overhead }];
    return { ...row, kind: "source", tally: countsOf(own), rows: inner.length > 0 ? parts : undefined };
  });
  const left = ({ size, sources }: Build): number => size.total - sumOf(sources, ([, bytes]) => bytes);
  const overhead: Growth = { name: "Image overhead", kind: "rest", base: left(base), head: left(head) };
  return [...withRest(rows, "source"), ...(overhead.base || overhead.head ? [overhead] : [])];
}
