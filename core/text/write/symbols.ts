import { InputError } from "../../module/input-error.ts";
import { type Comdat, NONE, SYMBOL_KINDS } from "../../module/module.ts";
import { listSources, type ResolvedPlan, type ResolvedSymbol } from "../../module/resolve-plan.ts";
import { comdatClause, metadataNameText, nameText, qualifiersText, quotedText } from "../../module/spelling.ts";
import { addressSpaceText, type Type } from "../../module/view/types.ts";
import type { SymbolLayout } from "../read/source.ts";
import type { Span } from "../syntax/lexer.ts";
import type { Output } from "../syntax/output.ts";
import type { Part, Placed } from "./part.ts";

/** A symbol, and where its text is. */
interface WrittenSymbol extends Placed {
  readonly part: Part;
  readonly symbol: ResolvedSymbol;
  readonly layout: SymbolLayout;
}

function memberOf(parts: readonly Part[], symbol: ResolvedSymbol): WrittenSymbol {
  const part = parts[symbol.part];
  return { part, symbol, layout: part.source.layouts[symbol.id], hasBody: symbol.isDefined, spelling: undefined };
}

/** The symbols to write, in order. Tells each part how the image spells its symbols. */
export function arrangeMembers({ symbols }: ResolvedPlan, parts: readonly Part[]): WrittenSymbol[] {
  const members = symbols.map((symbol) => memberOf(parts, symbol));
  members.sort((a, b) => SYMBOL_KINDS.indexOf(a.symbol.kind) - SYMBOL_KINDS.indexOf(b.symbol.kind));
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
function spellingFor(user: WrittenSymbol, written: WrittenSymbol): string {
  const name = `@${nameText(written.symbol.name)}`;
  const isSameSpace = user.layout.addressSpace === written.layout.addressSpace;
  const areTyped = user.part.source.hasTypedPointers && written.part.source.hasTypedPointers;
  if ((isSameSpace && !areTyped) || user.symbol.linkage === "appending") return name;
  const [actual, expected] = [written.part.addressType(written.symbol.id), user.part.addressType(user.symbol.id)];
  return actual === expected ? name : `${isSameSpace ? "bitcast" : "addrspacecast"} (${actual} ${name} to ${expected})`;
}

export function writeSymbol(output: Output, member: WrittenSymbol, parts: readonly Part[], comdat?: Comdat): void {
  const { kind, input } = member.symbol;
  if (kind !== input.kind) writeDeclaredAlias(output, member);
  else if (kind === "function") writeFunction(output, member, comdat);
  else writeValue(output, member, parts, comdat);
  output.text("\n");
}

function copy(output: Output, { part, layout }: WrittenSymbol, start: number, end: number): void {
  part.copy(output, start, end, layout.firstMark);
}

function writeFunction(output: Output, member: WrittenSymbol, comdat?: Comdat): void {
  const { part, symbol, layout, hasBody } = member;
  output.text(hasBody ? "define" : "declare");
  if (!hasBody) writeFunctionAttachments(output, member);
  output.text(` ${qualifiersText(symbol)}`);
  copy(output, member, layout.qualifiers.end, layout.name.start);
  writeName(output, member);
  if (part.plan.isMoved || symbol.edit.unnamedAddress !== undefined) {
    copy(output, member, layout.name.end, layout.type.end);
    const attributes = part.text({ start: layout.type.end, end: layout.attributesAt });
    output.text(part.attributesText(withUnnamedAddress(attributes, symbol)));
  } else copy(output, member, layout.name.end, layout.attributesAt);
  for (const [key, value] of Object.entries(symbol.edit.attributes ?? {})) {
    if (symbol.input.attributes.get(key) !== value)
      output.text(` ${quotedText(key)}${value && `=${quotedText(value)}`}`);
  }
  writeClauses(output, member, { start: layout.attributesAt, end: layout.headerData.start }, [], comdat);
  if (!hasBody) return;
  copy(output, member, layout.headerData.start, layout.headerData.end);
  writeFunctionAttachments(output, member);
  copy(output, member, layout.body.start, layout.body.end);
}

function writeValue(output: Output, member: WrittenSymbol, parts: readonly Part[], comdat?: Comdat): void {
  const { part, symbol, layout, hasBody } = member;
  const { addressSpace, alignment } = symbol.edit;
  writeName(output, member);
  let words = withUnnamedAddress(part.source.text({ start: layout.qualifiers.end, end: layout.type.start }), symbol);
  if (addressSpace !== undefined) words = inAddressSpace(words, addressSpace);
  if (!symbol.isConstant) words = words.replace("constant", "global");
  output.text(` = ${qualifiersText(symbol)}${words.trimStart()}`);
  const lists = listSources(symbol)?.map((list) => memberOf(parts, list));
  if (lists) writeList(output, lists);
  else copy(output, member, layout.type.start, hasBody ? layout.body.end : layout.type.end);
  const dropped: Span[] = layout.attachments.filter(({ kind }) => !keepsAttachment(member, kind));
  if (alignment && symbol.input.qualifiers.alignment) dropped.push(layout.alignment);
  writeClauses(output, member, { start: layout.body.end, end: layout.attributesAt }, dropped, comdat);
  if (alignment) output.text(`, align ${alignment}`);
  writeNewAttachments(output, member, ",");
  copy(output, member, layout.attributesAt, layout.end);
}

/** Changes words such as `unnamed_addr addrspace(4) constant `. */
function inAddressSpace(words: string, addressSpace: number): string {
  const place = /(?:addrspace\s*\([^)]*\)\s*)?(?=externally_initialized|global|constant)/;
  return words.replace(place, `${addressSpaceText(addressSpace)} `.trimStart());
}

function writeDeclaredAlias(output: Output, member: WrittenSymbol): void {
  const { part, symbol, layout } = member;
  const space = addressSpaceText(layout.addressSpace);
  const type = part.view.header(symbol.id).type;
  if (symbol.kind === "variable") {
    const threadLocal = /thread_local\s*(\(\s*\w+\s*\))?/.exec(
      part.source.text({ ...layout.qualifiers, end: layout.type.start }),
    );
    writeName(output, member);
    output.text(` = external${threadLocal ? ` ${threadLocal[0].trim()}` : ""}${space} global ${part.typeText(type)}`);
    return;
  }
  const result = part.typeText(type.parts[0]);
  output.text(`declare ${result} `);
  writeName(output, member);
  output.text(part.typeText(type).slice(result.length + 1) + space);
}

function writeName(output: Output, { part, layout, spelling }: WrittenSymbol): void {
  if (spelling) output.text(spelling);
  else output.slice(part.source.bytes, layout.name.start, layout.name.end);
}

function withUnnamedAddress(words: string, { edit, qualifiers }: ResolvedSymbol): string {
  return edit.unnamedAddress === undefined
    ? words
    : words.replace(/\b(local_)?unnamed_addr\b/, qualifiers.unnamedAddress);
}

/** Copies the clauses in a span, less some, with the comdat that the symbol has now. */
function writeClauses(
  output: Output,
  member: WrittenSymbol,
  { start, end }: Span,
  dropped: Span[],
  comdat?: Comdat,
): void {
  const { symbol, layout } = member;
  const cuts = (symbol.input.comdat === NONE ? dropped : [...dropped, layout.comdat]).sort((a, b) => a.start - b.start);
  let copied = start;
  for (const cut of cuts) {
    copy(output, member, copied, cut.start);
    copied = cut.end;
    if (cut === layout.comdat) output.text(comdatClause(symbol, comdat));
  }
  copy(output, member, copied, end);
}

function keepsAttachment({ symbol: { edit } }: WrittenSymbol, kind: string): boolean {
  return !edit.declare && !(edit.attachments && Object.hasOwn(edit.attachments, kind));
}

function writeFunctionAttachments(output: Output, member: WrittenSymbol): void {
  for (const { kind, start, end } of member.layout.attachments) {
    if (keepsAttachment(member, kind)) copy(output, member, start, end);
  }
  writeNewAttachments(output, member, "");
}

function writeNewAttachments(output: Output, { part, symbol }: WrittenSymbol, separator: string): void {
  for (const [kind, items] of Object.entries(symbol.edit.attachments ?? {})) {
    output.text(`${separator} ${metadataNameText(kind)} ${part.metadataText(items)}`);
  }
}

/** The type and initializer of an array that loses elements, or gains those of other parts. */
function writeList(output: Output, lists: readonly WrittenSymbol[]): void {
  const elements = lists.flatMap((list) => {
    const { part } = list;
    const { id, edit } = list.symbol;
    const all = part.module.elements(id);
    if (!edit.elements && all.length !== arrayType(list).size) throw unlisted(list);
    return (edit.elements?.map((index) => all[index]) ?? all).map((element) => part.text(element));
  });
  output.text(`[${elements.length} x ${lists[0].part.typeText(arrayType(lists[0]).parts[0])}] `);
  output.text(elements.length > 0 ? `[${elements.join(", ")}]` : "zeroinitializer");
}

function arrayType(list: WrittenSymbol): Type {
  const { type } = list.part.view.header(list.symbol.id);
  if (type.kind !== "array") throw unlisted(list);
  return type;
}

function unlisted({ part, symbol }: WrittenSymbol): InputError {
  return new InputError(`${part.source.name}: @${symbol.name} is not an array that lists its elements`, {
    hint: "Write its initializer as [type value, …], or give the files as bitcode.",
  });
}
