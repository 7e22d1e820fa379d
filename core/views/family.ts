// One family of kernels: its template arguments, the way to one member, and what leaving some out would save.

import type { Change } from "../explain/compare/what-if.ts";
import { isOwner, sourceOfOwner, UNKNOWN_SOURCE, type Weight, weightOf } from "../explain/sizes/breakdown.ts";
import { hasBodies, type SizedFacet, sizedFacets } from "../explain/sizes/sized-facets.ts";
import { counted } from "../explain/words/format.ts";
import { gather, groupBy } from "../module/group-by.ts";
import type { SymbolId } from "../module/module.ts";
import { sumOf } from "../module/sum.ts";
import { isKernel } from "../module/symbols.ts";
import type { Declaration } from "../names/declaration.ts";
import { type Headed, underHeadings } from "../names/headings.ts";
import { labelText } from "../names/labels.ts";
import { type Family, namesOf } from "../names/names.ts";
import { familyLabelled, membersWith, type Picks } from "../names/picks.ts";
import { familySwatch } from "../overview/colouring.ts";
import type { Split } from "../split/split.ts";
import { type Page, pageOf } from "./rows.ts";
import type { Session, SymbolRef } from "./session.ts";
import { hasInName, ownerFilter, type SizeQuestion } from "./size.ts";
import type { Offer } from "./what-if.ts";

/** An argument with one value to each kernel may have thousands. */
const MOST_VALUES = 100;
const MOST_GRID_COLUMNS = 4;
const MOST_GRID_ROWS = 12;

function shippedMembers(split: Split, family: Family, picks: Picks = [], onlyEmpty = false): SymbolId[] {
  return membersWith(split.module, family, picks, onlyEmpty).filter((member) => isOwner(split, member));
}

interface FamilyArgument extends Omit<SizedFacet, "values"> {
  readonly values: readonly { readonly value: string; readonly bytes: number; readonly kernels: number }[];
}

/** For `splitscope size --family`. Each argument's values add up to the family. */
export function familyArguments({ split }: Session, family: Family): FamilyArgument[] {
  return sizedFacets(split, family, shippedMembers(split, family)).map((facet) => ({
    ...facet,
    values: facet.values.map(({ text, total, members }) => ({ value: text, bytes: total, kernels: members.length })),
  }));
}

export interface FamilyQuestion extends Pick<SizeQuestion, "ranking" | "filter"> {
  readonly family: string;
  readonly picks: Picks;
}

export interface FacetView {
  readonly name: string;
  readonly codeFactor?: number;
  /** `isPossible`: some kernel has it beside the values picked for the other arguments. */
  readonly values: Page<{ readonly text: string; readonly total: number; readonly isPossible: boolean }>;
}

export interface OpenFamily {
  readonly facets: readonly FacetView[];
  readonly picked: Weight;
  /** The picked kernels, each with its twins. */
  readonly kernels: Page<Weight & { readonly symbol: SymbolRef; readonly instance: string; readonly isEmpty: boolean }>;
  /** The picked kernels past the limit. */
  readonly unlisted: Weight;
  readonly others: Weight;
}

export function openFamily(session: Session, question: FamilyQuestion, limit: number): OpenFamily | undefined {
  const { split, module } = session;
  const { ranking, filter, picks } = question;
  const family = familyLabelled(module, question.family);
  if (!family) return undefined;
  const names = namesOf(module);
  const isKept = ownerFilter(split, hasInName(question.family, filter) ? "" : filter);
  const keptWith = (some: Picks): SymbolId[] => shippedMembers(split, family, some).filter(isKept);
  const [members, picked] = [keptWith([]), new Set(keptWith(picks))];
  const kernels = gather(picked, (member) => names.principal(member))
    .map((twins) => ({ twins, weight: weightOf(split, twins) }))
    .sort((a, b) => b.weight[ranking] - a.weight[ranking]);
  return {
    facets: sizedFacets(split, family, members).map(({ name, codeFactor, values }) => {
      const possible = new Set(keptWith(picks.filter(({ argument }) => argument !== name)));
      const ordered = values.length > MOST_VALUES ? values.toSorted((a, b) => b.total - a.total) : values;
      return {
        name,
        codeFactor,
        values: pageOf(ordered, MOST_VALUES, ({ text, total, members: own }) => ({
          text,
          total,
          isPossible: own.some((member) => possible.has(member)),
        })),
      };
    }),
    picked: weightOf(split, [...picked]),
    kernels: pageOf(kernels, limit, ({ twins, weight }) => {
      const kernel = names.principal(twins[0]);
      const isEmpty = module.symbols[kernel].returnsAtOnce;
      return { ...weight, symbol: session.symbolRef(kernel), instance: names.instance(kernel), isEmpty };
    }),
    unlisted: weightOf(
      split,
      kernels.slice(limit).flatMap(({ twins }) => twins),
    ),
    others: weightOf(
      split,
      members.filter((member) => !picked.has(member)),
    ),
  };
}

export interface FamilyDetails extends Weight {
  readonly hue?: number;
  readonly through: readonly string[];
  readonly declaration?: Declaration;
  /** Empty kernels aside. */
  readonly bodies?: number;
  readonly emptyKernels: number;
  readonly offers: readonly Offer[];
  /** Sources, and headings over several. */
  readonly sources: readonly { readonly name: string; readonly sources: number; readonly total: number }[];
}

export function familyDetails({ split, module }: Session, label: string, picks: Picks): FamilyDetails | undefined {
  const family = familyLabelled(module, label);
  if (!family) return undefined;
  const names = namesOf(module);
  const members = shippedMembers(split, family);
  const withCode = members.filter(names.bodyOf);
  const bySource = groupBy(members, (member) => sourceOfOwner(split, member));
  const sourcesUnder = ({ name, children }: Headed): string[] => children?.flatMap(sourcesUnder) ?? [name];
  const sources = underHeadings([...bySource.keys()]).map((headed) => {
    const under = sourcesUnder(headed);
    const total = sumOf(under, (source) => weightOf(split, bySource.get(source)!).total);
    return { name: headed.name, sources: under.length, total };
  });
  return {
    ...weightOf(split, members),
    hue: familySwatch(split, members[0] ?? family.members[0]).hue,
    through: family.through,
    declaration: names.declaration(family),
    bodies: hasBodies(split) ? new Set(withCode.map(names.bodyOf)).size : undefined,
    emptyKernels: shippedMembers(split, family, [], true).length,
    offers: offersFor(split, family, members, picks),
    sources: sources.filter(({ name }) => name !== UNKNOWN_SOURCE).sort((a, b) => b.total - a.total),
  };
}

/** The empty kernels, the picked ones, each picked value or else the costliest that multiplies the code most, and all. */
function offersFor(split: Split, family: Family, members: readonly SymbolId[], picks: Picks): Offer[] {
  const offer = (labelFor: (count: number) => string, some: Picks, onlyEmpty?: true): Offer[] => {
    const count = shippedMembers(split, family, some, onlyEmpty).length;
    const change: Change = { kind: "family", family: labelText(family.label), picks: some, onlyEmpty };
    return count > 0 ? [{ label: labelFor(count), change }] : [];
  };
  const costliest = sizedFacets(split, family, members)
    .filter(({ values }) => values.length > 1)
    .sort((a, b) => (b.codeFactor ?? 0) - (a.codeFactor ?? 0))
    .slice(0, 1)
    .map(({ name, values }) => ({ argument: name, value: values.reduce((a, b) => (b.total > a.total ? b : a)).text }));
  return [
    ...offer((count) => `The ${counted(count, "empty kernel")}`, [], true),
    ...(picks.length > 1 ? offer((count) => `The ${counted(count, "kernel")} picked`, picks) : []),
    ...(picks.length > 0 ? picks : costliest).flatMap((pick) =>
      offer(() => `${pick.argument} = ${pick.value}`, [pick]),
    ),
    ...offer(() => "The whole family", []),
  ];
}

/** Two arguments against each other. */
export interface FamilyGrid {
  /** The arguments that fit down its side, and across. */
  readonly choices: { readonly down: readonly string[]; readonly across: readonly string[] };
  readonly down: string;
  readonly across: string;
  readonly columns: readonly string[];
  /** A cell is absent where no kernel has both values. */
  readonly rows: readonly {
    readonly value: string;
    readonly cells: readonly ({ readonly total: number; readonly isEmpty: boolean } | undefined)[];
  }[];
}

export function familyGrid(
  { split, module }: Session,
  label: string,
  wanted: { readonly down?: string; readonly across?: string },
): FamilyGrid | undefined {
  const family = familyLabelled(module, label);
  const facets = family ? sizedFacets(split, family, shippedMembers(split, family)) : [];
  const upTo = (most: number): SizedFacet[] =>
    facets.filter(({ values }) => values.length > 1 && values.length <= most);
  const [downs, acrosses] = [upTo(MOST_GRID_ROWS), upTo(MOST_GRID_COLUMNS)];
  const pairs = downs.flatMap((down) =>
    acrosses.filter((across) => across !== down).map((across) => ({ down, across })),
  );
  const fit = ({ down, across }: (typeof pairs)[number]): number =>
    Number(down.name === wanted.down) + Number(across.name === wanted.across);
  const [pair] = pairs.sort((a, b) => fit(b) - fit(a));
  if (!pair) return undefined;
  const { down, across } = pair;
  const names = namesOf(module);
  return {
    choices: {
      down: downs.filter((facet) => pairs.some((one) => one.down === facet)).map(({ name }) => name),
      across: acrosses.map(({ name }) => name),
    },
    down: down.name,
    across: across.name,
    columns: across.values.map(({ text }) => text),
    rows: down.values.map(({ text, members }) => {
      const inRow = new Set(members);
      const cells = across.values.map((column) => {
        const both = column.members.filter((member) => inRow.has(member));
        const isEmpty = both.every((member) => module.symbols[names.principal(member)].returnsAtOnce);
        return both.length > 0 ? { total: weightOf(split, both).total, isEmpty } : undefined;
      });
      return { value: text, cells };
    }),
  };
}

/** The label of the family that these entry points make up, if they do and are several. */
export function familyOf({ split, module }: Session, symbols: readonly SymbolId[]): string | undefined {
  const names = namesOf(module);
  const family = names.family(symbols[0]);
  const given = new Set(symbols.map((symbol) => names.principal(symbol)));
  const original = module.original ?? module;
  const isWhole =
    given.size > 1 &&
    symbols.every((symbol) => names.family(symbol) === family && isKernel(original.symbols[symbol])) &&
    shippedMembers(split, family).every((member) => given.has(names.principal(member)));
  return isWhole ? labelText(family.label) : undefined;
}
