// Labels start as short as they can be, and only a clash adds to them.

import { cached } from "../module/cached.ts";
import { gather, groupBy } from "../module/group-by.ts";
import type { Term } from "./terms.ts";
import type { Wording } from "./wording.ts";

/** Reads as `scope + name`. */
export interface Label {
  /** Empty, or with its separator, as in `Builder::`. To be dimmed, and dropped first when space is short. */
  readonly scope: string;
  readonly name: string;
}

export interface FamilyWording extends Wording {
  readonly isKernel: boolean;
  readonly isReduction: boolean;
  readonly suffix: string;
}

export function labelText({ scope, name }: Label): string {
  return scope + name;
}

/** The last resort: a repeated label gets ` #2`, ` #3`... */
export function numbered(labels: readonly Label[]): Label[] {
  const counts = new Map<string, number>();
  return labels.map((label) => {
    const text = labelText(label);
    let count = counts.get(text) ?? 0;
    do count++;
    while (count > 1 && counts.has(`${text} #${count}`));
    counts.set(text, count);
    if (count === 1) return label;
    counts.set(`${text} #${count}`, 1);
    return { scope: label.scope, name: `${label.name} #${count}` };
  });
}

/** In the order in which they are tried. */
const DETAILS = ["suffix", "reduction", "scope", "scopes", "params", "ordinal", "exactParams"] as const;
type Detail = (typeof DETAILS)[number] | "body";

function compose(wording: FamilyWording, details: readonly Detail[]): Label {
  const has = (detail: Detail): boolean => details.includes(detail);
  const scopes = has("scopes")
    ? wording.scopes
    : has("scope") || !wording.isKernel || wording.isMember
      ? wording.scopes.slice(-1)
      : [];
  const name = [
    wording.stem,
    has("ordinal") ? wording.ordinal : "",
    has("exactParams") && !wording.ordinal ? wording.exactParams : has("params") ? wording.params : "",
    has("reduction") && wording.isReduction ? " reduction" : "",
    has("body") ? " body" : "",
    has("suffix") ? wording.suffix : "",
  ];
  return { scope: scopes.map((scope) => `${scope}::`).join(""), name: name.join("") };
}

/** The mangling counts the lambdas of each signature apart. Where that leaves two equal, they count as they appear. */
function renumber(drafts: { wording: FamilyWording }[]): void {
  const lambdas = drafts.filter(({ wording }) => wording.ordinal);
  if (new Set(lambdas.map(({ wording }) => wording.ordinal)).size === lambdas.length) return;
  lambdas.forEach((draft, index) => (draft.wording = { ...draft.wording, ordinal: String(index + 1) }));
}

export function familyLabels(wordings: readonly FamilyWording[]): Label[] {
  const kernelStems = new Set(wordings.filter(({ isKernel }) => isKernel).map(({ stem }) => stem));
  const drafts = wordings.map((wording) => {
    const details: Detail[] = wording.isBody && !wording.isKernel && kernelStems.has(wording.stem) ? ["body"] : [];
    return { wording, details, label: compose(wording, details) };
  });
  let clashing = drafts;
  for (const detail of DETAILS) {
    const groups = gather(clashing, ({ label }) => labelText(label)).filter((group) => group.length > 1);
    for (const group of groups) {
      if (detail === "ordinal") renumber(group);
      const longer = group.map(({ wording, details }) => compose(wording, [...details, detail]));
      if (new Set(longer.map(labelText)).size === 1) continue;
      group.forEach((draft, index) => {
        draft.details.push(detail);
        draft.label = longer[index];
      });
    }
    clashing = groups.flat();
  }
  return numbered(drafts.map(({ label }) => label));
}

/** A launcher's lambda goes by its function or class. */
export function wrapperName({ template: { wording } }: Term): string {
  return wording.isMember ? wording.scopes.at(-1)! : wording.stem.replace(/ λ$/, "");
}

const LONG_TEXT = 32;
/** Past this depth of arguments, a difference is left to a number. */
const MOST_LEVELS = 3;

const bracket = (args: readonly string[]): string => (args.length > 0 ? `<${args.join(", ")}>` : "");

/** Such as `View<double*, LayoutLeft>`: one level of arguments. */
const briefText = cached(
  ({ template, args, scopeArgs }: Term) =>
    template.name + bracket(args.slice(scopeArgs).map((arg) => arg.template.name)),
);

function tellsApart(texts: readonly string[], keys: readonly unknown[]): boolean {
  return texts.every((text) => text.length <= LONG_TEXT) && new Set(texts).size === new Set(keys).size;
}

/** A short text for each term, different where the terms are. A missing term has none. */
export function termTexts(terms: readonly (Term | undefined)[], levels = MOST_LEVELS): string[] {
  const distinct = [...new Set(terms)].filter((term) => term !== undefined);
  const texts = new Map<Term | undefined, string>(distinct.map((term) => [term, briefText(term)]));
  if (!tellsApart([...texts.values()], distinct)) {
    for (const [name, alike] of groupBy(distinct, ({ template }) => template.name)) {
      const lists = alike.map((term) => term.args);
      const args = alike.length > 1 && levels > 0 ? differences(lists, false, levels - 1) : [];
      const labels = numbered(alike.map((_, index) => ({ scope: "", name: name + (args[index] ?? "") })));
      alike.forEach((term, index) => texts.set(term, labels[index].name));
    }
  }
  return terms.map((term) => texts.get(term) ?? "");
}

/** Each member's template arguments. Long lists keep the first and what tells members apart. */
export function instanceTexts(lists: readonly (readonly Term[])[]): string[] {
  const whole = lists.map((args) => bracket(args.map(briefText)));
  const keys = lists.map((args) => args.map(({ id }) => id).join());
  return tellsApart(whole, keys) ? whole : differences(lists, true);
}

/** As few arguments as tell the lists apart, with `…` for the rest. Those with different names are tried first. */
export function differences(lists: readonly (readonly Term[])[], showsFirst = false, levels = MOST_LEVELS): string[] {
  const column = (place: number): (Term | undefined)[] => lists.map((args) => args[place]);
  const names = (place: number): string[] => column(place).map((term) => term?.template.name ?? "");
  const shown: (string[] | undefined)[] = showsFirst ? [names(0)] : [];
  let alike = [[...lists.keys()]];
  for (const isByName of [true, false]) {
    let open = alike;
    alike = [];
    for (let place = 0; open.length > 0; place++) {
      const keyOf = (index: number): unknown => (isByName ? lists[index][place]?.template.name : lists[index][place]);
      const split = open.flatMap((group) => gather(group, keyOf));
      if (split.length > open.length) shown[place] = isByName ? names(place) : termTexts(column(place), levels);
      open = [];
      for (const group of split) if (group.length > 1) (place < lists[group[0]].length ? open : alike).push(group);
    }
  }
  if (shown.length === 0) return lists.map(() => "");
  return lists.map((args, index) =>
    bracket(args.flatMap((_, place) => shown[place]?.[index] ?? (place === 0 || shown[place - 1] ? "…" : []))),
  );
}
