import type { Comdat, Linkage, Qualifiers } from "../module/module.ts";

export const LINKAGE_CODES: Readonly<Record<Linkage, number>> = {
  external: 0,
  appending: 2,
  internal: 3,
  extern_weak: 7,
  common: 8,
  private: 9,
  available_externally: 12,
  weak: 16,
  weak_odr: 17,
  linkonce: 18,
  linkonce_odr: 19,
};

export const LINKAGES = new Map(Object.entries(LINKAGE_CODES).map(([linkage, code]) => [code, linkage as Linkage]));

/** A comdat's record has the index plus 1. */
export const SELECTIONS: readonly Comdat["selection"][] = ["any", "exactmatch", "largest", "nodeduplicate", "samesize"];

export const SELECTION_FIELD = 2;

/** These three are by code. */
export const VISIBILITIES: readonly Qualifiers["visibility"][] = ["default", "hidden", "protected"];
export const DLL_STORAGES: readonly Qualifiers["dllStorage"][] = ["", "dllimport", "dllexport"];
export const UNNAMED_ADDRESSES: readonly Qualifiers["unnamedAddress"][] = ["", "unnamed_addr", "local_unnamed_addr"];
