import { symbolView } from "../../module/code.ts";
import type { Module } from "../../module/module.ts";
import { symbolsWhere } from "../../module/symbols.ts";
import { kindsOf, UseKind } from "../../module/uses.ts";
import type { CutNotice } from "../engine/draft.ts";
import type { Hazard, Image } from "../split.ts";

/** References that LLVM's copy of a module leaves pointing at nothing. */
export function danglingReferences(module: Module, images: readonly Image[], notices: readonly CutNotice[]): Hazard[] {
  return [...missedByWalk(module, notices), ...strandedPrefixes(module, images, "declarations")];
}

function missedByWalk(module: Module, notices: readonly CutNotice[]): Hazard[] {
  const missed = notices.filter(({ kind }) => kind === "missed-definition");
  return Array.from(new Map(missed.map(({ symbol, user }) => [symbol, user ?? symbol])), ([needed, user]): Hazard => {
    const what =
      module.symbols[user].kind === "ifunc" ? "an ifunc without its resolver" : "a block address without its function";
    return {
      effect: "crashes",
      message: `The real tool copies ${what}, and then crashes or writes a broken image. Splitscope copies both.`,
      remedy: "Keep ifuncs, and addresses of labels that leave their function, out of device code.",
      symbols: [user, needed],
    };
  });
}

/** The copy keeps such data pointing into the original module: on a declaration, and in 2022 on a definition too. */
export function strandedPrefixes(
  module: Module,
  images: readonly Image[],
  among: "declarations" | "definitions",
): Hazard[] {
  const symbols = symbolsWhere(module, ({ kind, isDefined }, symbol) => {
    if (kind !== "function" || !kindsOf(module.uses, symbol).includes(UseKind.Header)) return false;
    const { prefix, prologue } = symbolView(module, symbol)?.headerData() ?? {};
    return isDefined && (prefix ?? prologue) !== undefined && images.some((image) => image[among].includes(symbol));
  });
  if (symbols.length === 0) return [];
  const holds = among === "declarations" ? "only declares" : "copies";
  const message = `An image ${holds} a function that has prefix or prologue data, at which the real tool may crash.`;
  return [{ effect: "crashes", message, remedy: "Keep prefix and prologue data out of device code.", symbols }];
}
