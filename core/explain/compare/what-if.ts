import type { Module, SymbolId } from "../../module/module.ts";
import { lastingName, symbolOfLastingName } from "../../names/lasting-name.ts";
import { familyLabelled, membersWith, type Picks } from "../../names/picks.ts";
import { withTwins } from "../reach.ts";
import { code, joined, say, type Sentence, symbolName } from "../words/sentence.ts";
import type { Edits } from "./edited-module.ts";

/** One step of a what-if. It goes by names, so it outlasts a reload or a rebuild, and fits in a link. Twins follow their kernel. */
export type Change =
  | { readonly kind: "cut"; readonly user: string; readonly symbol: string }
  | { readonly kind: "entry-point"; readonly symbol: string }
  /** Leaves out the members that have the picked values, and with `onlyEmpty` no code. */
  | { readonly kind: "family"; readonly family: string; readonly picks: Picks; readonly onlyEmpty?: boolean };

/** Changes to try without making them, oldest first. */
export type WhatIf = readonly Change[];

export const NO_WHAT_IF: WhatIf = [];

export function isOn(whatIf: WhatIf): boolean {
  return whatIf.length > 0;
}

export function cutting(module: Module, user: SymbolId, symbol: SymbolId): Change {
  return { kind: "cut", user: lastingName(module, user), symbol: lastingName(module, symbol) };
}

export function leavingOut(module: Module, entryPoint: SymbolId): Change {
  return { kind: "entry-point", symbol: lastingName(module, entryPoint) };
}

/** A change that names nothing in this module changes nothing. */
export function editsOf(module: Module, whatIf: WhatIf): Edits {
  const named = (name: string): SymbolId[] => [symbolOfLastingName(module, name) ?? []].flat();
  const cutsOf = (change: Change): Edits["cuts"] =>
    change.kind === "cut"
      ? named(change.symbol).flatMap((to) => withTwins(module, named(change.user)).map((from) => ({ from, to })))
      : [];
  const leftOutBy = (change: Change): SymbolId[] => {
    if (change.kind !== "family") return change.kind === "cut" ? [] : withTwins(module, named(change.symbol));
    const family = familyLabelled(module, change.family);
    return family ? membersWith(module, family, change.picks, change.onlyEmpty) : [];
  };
  return { cuts: whatIf.flatMap(cutsOf), leftOut: whatIf.flatMap(leftOutBy) };
}

/** To follow "If". */
export function changeText(module: Module, change: Change): Sentence {
  const named = (name: string): Sentence => {
    const symbol = symbolOfLastingName(module, name);
    return [symbol === undefined ? code(name) : symbolName(module, symbol)];
  };
  if (change.kind === "cut") return say`${named(change.user)} did not use ${named(change.symbol)}`;
  if (change.kind === "entry-point") return say`${named(change.symbol)} was left out`;
  const picks = change.picks.map(({ argument, value }) => code(`${argument} = ${value}`));
  const which = picks.length > 0 ? say` with ${joined(picks, ", ")}` : "";
  return say`${change.onlyEmpty ? "the empty" : "all"} kernels of ${change.family}${which} were left out`;
}
