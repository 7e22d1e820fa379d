import type { SymbolKind } from "../../module/module.ts";
import type { ResolvedPlan, ResolvedSymbol } from "../../module/resolve-plan.ts";
import { nameText } from "../../module/spelling.ts";
import type { SymbolLayout } from "../read/source.ts";
import type { Part, Placed } from "./part.ts";

/** A symbol, and where its text is. */
export interface Member extends Placed {
  readonly part: Part;
  readonly symbol: ResolvedSymbol;
  readonly layout: SymbolLayout;
}

/** In the order of LLVM, which numbers unnamed symbols in it. */
const SECTIONS: Readonly<Record<SymbolKind, number>> = { variable: 0, alias: 1, ifunc: 2, function: 3 };

export function memberOf(parts: readonly Part[], symbol: ResolvedSymbol): Member {
  const part = parts[symbol.part];
  return { part, symbol, layout: part.source.layouts[symbol.id], hasBody: symbol.isDefined, spelling: undefined };
}

/** The symbols to write, in order. Tells each part how the image spells its symbols. */
export function arrangeMembers({ symbols }: ResolvedPlan, parts: readonly Part[]): Member[] {
  const members = symbols.map((symbol) => memberOf(parts, symbol));
  members.sort((a, b) => SECTIONS[a.symbol.kind] - SECTIONS[b.symbol.kind]);
  let number = 0;
  for (const member of members) {
    const { name, input, merged } = member.symbol;
    if (name === "") member.spelling = `@${number++}`;
    else if (name !== input.name) member.spelling = `@${nameText(name)}`;
    member.part.placed.set(member.layout.entity, member);
    for (const user of merged.map((symbol) => memberOf(parts, symbol)))
      user.part.placed.set(user.layout.entity, { ...user, spelling: spellingFor(user, member) });
  }
  return members;
}

/** Where a part expects another type than the symbol has in the image, it gets a cast. */
function spellingFor(user: Member, written: Member): string {
  const name = `@${nameText(written.symbol.name)}`;
  const isSameSpace = user.layout.addressSpace === written.layout.addressSpace;
  const areTyped = user.part.source.hasTypedPointers && written.part.source.hasTypedPointers;
  if ((isSameSpace && !areTyped) || user.symbol.linkage === "appending") return name;
  const [actual, expected] = [written.part.addressType(written.symbol.id), user.part.addressType(user.symbol.id)];
  return actual === expected ? name : `${isSameSpace ? "bitcast" : "addrspacecast"} (${actual} ${name} to ${expected})`;
}
