import type { Linkage, ModuleSymbol } from "../module/module.ts";
import { isLinkOnce } from "../module/symbols.ts";

function isWeak(linkage: Linkage): boolean {
  return linkage === "weak" || linkage === "weak_odr";
}

/** An `available_externally` body is only a hint: the real one is expected elsewhere. */
export function bindsName({ isDefined, linkage }: ModuleSymbol): boolean {
  return isDefined && linkage !== "available_externally";
}

/** Which of two definitions of one name a link keeps. Two strong ones are a conflict. */
export function prevailing(earlier: ModuleSymbol, later: ModuleSymbol): "earlier" | "later" | "conflict" {
  if (earlier.linkage === "appending" || later.linkage === "appending")
    return earlier.linkage === later.linkage ? "later" : "conflict";
  const [first, second] = [strength(earlier), strength(later)];
  if (first === STRONG && second === STRONG) return "conflict";
  return second > first ? "later" : "earlier";
}

const STRONG = 4;

function strength(symbol: ModuleSymbol): number {
  if (!bindsName(symbol)) return 0;
  if (isLinkOnce(symbol.linkage)) return 1;
  if (isWeak(symbol.linkage)) return 2;
  return symbol.linkage === "common" ? 3 : STRONG;
}
