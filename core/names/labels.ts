// Labels start as short as they can be, and only a clash adds to them.

import { groupBy } from "../module/group-by.ts";
import type { Wording } from "./describe.ts";

/** Reads as `scope + name`. */
export interface Label {
  /** Empty, or with its separator, as in `Builder::`. To be dimmed, and dropped first when space is short. */
  readonly scope: string;
  readonly name: string;
}

export interface FamilyWording extends Wording {
  readonly isKernel: boolean;
  readonly isReduction: boolean;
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
  const scopes = has("scopes") ? wording.scopes : has("scope") || !wording.isKernel ? wording.scopes.slice(-1) : [];
  const name = [
    wording.stem,
    has("ordinal") ? wording.ordinal : "",
    has("exactParams") ? wording.exactParams : has("params") ? wording.params : "",
    has("reduction") && wording.isReduction ? " reduction" : "",
    has("body") ? " body" : "",
    has("suffix") ? wording.suffix : "",
  ];
  return { scope: scopes.map((scope) => `${scope}::`).join(""), name: name.join("") };
}

export function familyLabels(wordings: readonly FamilyWording[]): Label[] {
  const kernelStems = new Set(wordings.filter(({ isKernel }) => isKernel).map(({ stem }) => stem));
  const drafts = wordings.map((wording) => {
    const details: Detail[] = wording.isBody && !wording.isKernel && kernelStems.has(wording.stem) ? ["body"] : [];
    return { wording, details, label: compose(wording, details) };
  });
  let clashing = drafts;
  for (const detail of DETAILS) {
    const groups = [...groupBy(clashing, ({ label }) => labelText(label)).values()].filter((group) => group.length > 1);
    for (const group of groups) {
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

const LONG_INSTANCE = 32;

/** Each member's template arguments. Long lists keep only what tells members apart, with `…` for the rest. */
export function instanceTexts(members: readonly (readonly string[])[]): string[] {
  const bracket = (args: readonly string[]): string => (args.length > 0 ? `<${args.join(", ")}>` : "");
  const whole = members.map(bracket);
  if (whole.every((text) => text.length <= LONG_INSTANCE)) return whole;
  const forms = tellingForms(members);
  return members.map((args) =>
    bracket(args.flatMap((arg, place) => forms[place]?.(arg) ?? (forms[place - 1] ? "…" : []))),
  );
}

type Form = (arg: string) => string;
const bare: Form = (arg) => arg.replace(/<.*/, "");

/** By place in the list: the first argument, then each that splits some members, without its own arguments if that does. */
function tellingForms(members: readonly (readonly string[])[]): (Form | undefined)[] {
  const forms = [bare];
  let alike = [members];
  for (const form of [bare, (arg: string): string => arg]) {
    let open = alike;
    alike = [];
    for (let place = 0; open.length > 0; place++) {
      const split = open.flatMap((group) => [...groupBy(group, (args) => form(args[place] ?? "")).values()]);
      if (split.length > open.length) forms[place] = form;
      open = [];
      for (const group of split) if (group.length > 1) (place < group[0].length ? open : alike).push(group);
    }
  }
  return forms;
}
