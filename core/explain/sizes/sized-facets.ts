// A family's bytes by the values of each template argument.

import { groupBy } from "../../module/group-by.ts";
import type { SymbolId } from "../../module/module.ts";
import { codeFactorOf } from "../../names/facets.ts";
import { type Family, namesOf } from "../../names/names.ts";
import { sizesOf } from "../../size/sizes.ts";
import type { Split } from "../../split/split.ts";
import { weightOf } from "./breakdown.ts";

export interface SizedFacet {
  readonly name: string;
  readonly codeFactor?: number;
  /** `members` come with their twins. */
  readonly values: readonly { readonly text: string; readonly members: readonly SymbolId[]; readonly total: number }[];
}

/** Machine code is not read, so nothing tells whether two bodies are equal. */
export const hasBodies = (split: Split): boolean => sizesOf(split).unit === "spirv";

/** The facets over some of the members. A what-if or a filter may leave one a single value, or none. */
export function sizedFacets(split: Split, family: Family, members: readonly SymbolId[]): SizedFacet[] {
  const names = namesOf(split.module);
  const twins = groupBy(members, (member) => names.principal(member));
  return names.facets(family).map(({ name, values: all }) => {
    const values = all
      .map(({ text, members: principals }) => ({ text, members: principals.filter((one) => twins.has(one)) }))
      .filter((value) => value.members.length > 0);
    return {
      name,
      codeFactor: hasBodies(split) ? codeFactorOf(values, names.bodyOf) : undefined,
      values: values.map(({ text, members: principals }) => {
        const own = principals.flatMap((principal) => twins.get(principal)!);
        return { text, members: own, total: weightOf(split, own).total };
      }),
    };
  });
}
