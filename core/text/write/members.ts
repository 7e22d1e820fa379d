import { groupBy } from "../../module/group-by.ts";
import { type ModuleSymbol, NONE, type SymbolId } from "../../module/module.ts";
import type { SymbolEdit } from "../../module/plan.ts";
import type { SymbolLayout } from "../read/source.ts";
import { spellName } from "../syntax/spelling.ts";
import type { Part, Placed } from "./part.ts";

/** A symbol of one part. */
export interface Member extends Placed {
  readonly part: Part;
  readonly id: SymbolId;
  readonly symbol: ModuleSymbol;
  readonly layout: SymbolLayout;
  readonly edit: SymbolEdit;
  readonly name: string;
  readonly rank: number;
  /** The members of other parts that are the same symbol, and are not written. */
  merged?: Member[];
}

/** Sections in the order of LLVM, which numbers unnamed symbols in it. A declared alias goes last among its new kind. */
function sectionOf({ symbol: { kind, signature }, hasBody }: Member): number {
  if (kind === "variable") return 0;
  if (kind === "function") return 4;
  if (!hasBody) return signature === NONE ? 1 : 5;
  return kind === "alias" ? 2 : 3;
}

/** The symbols to write, in order. Tells each part how the image spells its symbols. */
export function arrangeMembers(parts: readonly Part[]): Member[] {
  const all = parts.flatMap(membersOf);
  const members = parts.length > 1 ? mergeByName(all) : all;
  members.sort((a, b) => sectionOf(a) - sectionOf(b) || a.rank - b.rank);
  let number = 0;
  for (const member of members) {
    if (member.name === "") member.spelling = `@${number++}`;
    else if (member.name !== member.symbol.name) member.spelling = `@${spellName(member.name)}`;
    for (const other of member.merged ?? []) other.spelling = spellingFor(other, member);
  }
  return members;
}

function membersOf(part: Part): Member[] {
  const { symbols, edits, ranks } = part.plan;
  return edits.map((edit, index) => {
    const id = symbols[index];
    const symbol = part.source.symbols[id];
    const layout = part.source.layouts[id];
    const member: Member = {
      part,
      id,
      symbol,
      layout,
      edit,
      name: edit.name ?? symbol.name,
      rank: ranks?.[index] ?? 0,
      hasBody: symbol.isDefined && !edit.declare,
      spelling: undefined,
      merged: undefined,
    };
    part.placed.set(layout.entity, member);
    return member;
  });
}

function mergeByName(members: readonly Member[]): Member[] {
  const groups = groupBy(members, (member) => member.name || member);
  return Array.from(groups.values(), (group) => {
    const written = group.find(({ hasBody }) => hasBody) ?? group[0];
    written.merged = group.filter((member) => member !== written);
    return written;
  });
}

/** Where a part expects another type than the symbol has in the image, it gets a cast. */
function spellingFor(user: Member, written: Member): string {
  const name = `@${spellName(written.name)}`;
  const isSameSpace = user.layout.addressSpace === written.layout.addressSpace;
  const areTyped = user.part.source.hasTypedPointers && written.part.source.hasTypedPointers;
  if ((isSameSpace && !areTyped) || user.symbol.linkage === "appending") return name;
  const [actual, expected] = [written.part.addressType(written.id), user.part.addressType(user.id)];
  return actual === expected ? name : `${isSameSpace ? "bitcast" : "addrspacecast"} (${actual} ${name} to ${expected})`;
}
