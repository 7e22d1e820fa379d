// Some of a family's members, chosen by the values of their template arguments.

import { cached } from "../module/cached.ts";
import type { Module, SymbolId } from "../module/module.ts";
import { labelText } from "./labels.ts";
import { type Family, namesOf } from "./names.ts";

/** Each is the name of a facet and the text of one of its values. */
export type Picks = readonly { readonly argument: string; readonly value: string }[];

const familiesByLabel = cached((module: Module) => {
  const families = new Set(module.symbols.map((_, symbol) => namesOf(module).family(symbol)));
  return new Map(Array.from(families, (family) => [labelText(family.label), family]));
});

export function familyLabelled(module: Module, label: string): Family | undefined {
  return familiesByLabel(module.original ?? module).get(label);
}

/** Twins and helpers go with their kernel. No member has a value that the family does not know. */
export function membersWith(module: Module, family: Family, picks: Picks, onlyEmpty = false): SymbolId[] {
  const names = namesOf(module);
  const sets = picks.map(({ argument, value }) => {
    const facet = names.facets(family).find(({ name }) => name === argument);
    return new Set(facet?.values.find(({ text }) => text === value)?.members);
  });
  return family.members.filter((member) => {
    const principal = names.principal(member);
    return sets.every((set) => set.has(principal)) && (!onlyEmpty || module.symbols[principal].returnsAtOnce);
  });
}
