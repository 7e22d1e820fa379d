import type { Linkage, ModuleSymbol } from "../module/module.ts";
import type { SymbolEdit } from "../module/plan.ts";
import { isLinkOnce } from "../module/symbols.ts";
import type { LinkedSymbol } from "./symbol-table.ts";

/** Each from the value that gives way to the one that prevails. */
const VISIBILITIES = ["default", "protected", "hidden"] as const;
const UNNAMED_ADDRESSES = ["unnamed_addr", "local_unnamed_addr", ""] as const;

/** `linkIfNeeded`: whichever of two symbols with one name stays, it keeps only the promises that both make. */
export function agree({ source, agreed }: LinkedSymbol, later: ModuleSymbol): SymbolEdit {
  const first = { ...source.symbol.qualifiers, ...agreed };
  const second = later.qualifiers;
  const areCommon = source.hasBody && source.symbol.linkage === "common" && later.linkage === "common";
  const areDeclared = !source.hasBody && !later.isDefined && later.kind === "variable";
  return {
    ...agreed,
    visibility: VISIBILITIES.findLast((value) => value === first.visibility || value === second.visibility),
    unnamedAddress: UNNAMED_ADDRESSES.findLast(
      (value) => value === first.unnamedAddress || value === second.unnamedAddress,
    ),
    ...(areCommon && { alignment: Math.max(first.alignment ?? 0, second.alignment) }),
    ...(areDeclared && !later.isConstant && { isConstant: false }),
  };
}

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
