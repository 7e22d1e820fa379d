import { InputError } from "../../module/input-error.ts";
import { type Comdat, NONE, SYMBOL_KINDS } from "../../module/module.ts";
import { listSources, type ResolvedPlan, type ResolvedSymbol } from "../../module/resolve-plan.ts";
import { comdatClause, metadataNameText, nameText, qualifiersText, quotedText } from "../../module/spelling.ts";
import { addressSpaceText } from "../../module/view/types.ts";
import type { SymbolLayout } from "../read/source.ts";
import type { Span } from "../syntax/lexer.ts";
import type { Output } from "../syntax/output.ts";
import type { Part, Placed } from "./part.ts";

/** Writes the symbols in order, once each part has been told how the image spells its own. */
export function writeSymbols(output: Output, { symbols, comdats }: ResolvedPlan, parts: readonly Part[]): void {
  const members = symbols.map((symbol) => new SymbolWriter(output, parts, symbol));
  members.sort((a, b) => SYMBOL_KINDS.indexOf(a.symbol.kind) - SYMBOL_KINDS.indexOf(b.symbol.kind));
  let number = 0;
  for (const member of members) {
    const { name, input, merged } = member.symbol;
    if (name === "") member.spelling = `@${number++}`;
    else if (name !== input.name) member.spelling = `@${nameText(name)}`;
    member.part.placed.set(member.layout.entity, member);
    for (const user of merged.map((symbol) => new SymbolWriter(output, parts, symbol))) {
      user.spelling = spellingFor(user, member);
      user.part.placed.set(user.layout.entity, user);
    }
  }
  for (const member of members)
    if (member.layout.start < member.part.source.implicitStart) member.write(comdats[member.symbol.comdat]);
}

/** Where a part expects another type than the symbol has in the image, it gets a cast. */
function spellingFor(user: SymbolWriter, written: SymbolWriter): string {
  const name = `@${nameText(written.symbol.name)}`;
  const isSameSpace = user.layout.addressSpace === written.layout.addressSpace;
  const areTyped = user.part.source.hasTypedPointers && written.part.source.hasTypedPointers;
  if ((isSameSpace && !areTyped) || user.symbol.linkage === "appending") return name;
  const [actual, expected] = [written.part.addressType(written.symbol.id), user.part.addressType(user.symbol.id)];
  return actual === expected ? name : `${isSameSpace ? "bitcast" : "addrspacecast"} (${actual} ${name} to ${expected})`;
}

/** Writes one symbol from the text of its input. */
class SymbolWriter implements Placed {
  readonly part: Part;
  readonly layout: Readonly<SymbolLayout>;
  readonly hasBody: boolean;
  spelling?: string;

  constructor(
    private readonly output: Output,
    private readonly parts: readonly Part[],
    readonly symbol: ResolvedSymbol,
  ) {
    this.part = parts[symbol.part];
    this.layout = this.part.source.layouts[symbol.id];
    this.hasBody = symbol.isDefined;
  }

  write(comdat?: Comdat): void {
    const { kind, input } = this.symbol;
    if (kind === "function") this.output.paragraph();
    if (kind !== input.kind) this.writeDeclaredAlias();
    else if (kind === "function") this.writeFunction(comdat);
    else this.writeValue(comdat);
    this.output.text("\n");
  }

  private copy(start: number, end: number): void {
    this.part.copy(this.output, start, end, this.layout.firstMark);
  }

  private writeFunction(comdat?: Comdat): void {
    const { output, part, symbol, layout, hasBody } = this;
    output.text(hasBody ? "define" : "declare");
    if (!hasBody) this.writeFunctionAttachments();
    output.text(` ${qualifiersText(symbol)}`);
    this.copy(layout.qualifiers.end, layout.name.start);
    this.writeName();
    if (part.plan.isMoved || symbol.edit.unnamedAddress !== undefined) {
      this.copy(layout.name.end, layout.type.end);
      const attributes = part.text({ start: layout.type.end, end: layout.attributesAt });
      output.text(part.attributesText(withUnnamedAddress(attributes, symbol)));
    } else this.copy(layout.name.end, layout.attributesAt);
    for (const [key, value] of Object.entries(symbol.edit.attributes ?? {})) {
      if (symbol.input.attributes.get(key) !== value)
        output.text(` ${quotedText(key)}${value && `=${quotedText(value)}`}`);
    }
    this.writeClauses(layout.attributesAt, layout.headerData.start, [], comdat);
    if (!hasBody) return;
    this.copy(layout.headerData.start, layout.headerData.end);
    this.writeFunctionAttachments();
    this.copy(layout.body.start, layout.body.end);
  }

  private writeValue(comdat?: Comdat): void {
    const { output, part, symbol, layout, hasBody } = this;
    const { addressSpace, alignment } = symbol.edit;
    this.writeName();
    let words = withUnnamedAddress(part.source.text({ start: layout.qualifiers.end, end: layout.type.start }), symbol);
    if (addressSpace !== undefined) words = inAddressSpace(words, addressSpace);
    if (!symbol.isConstant) words = words.replace("constant", "global");
    output.text(` = ${qualifiersText(symbol)}${words.trimStart()}`);
    const lists = listSources(symbol);
    if (lists) output.text(listText(this.parts, lists));
    else this.copy(layout.type.start, hasBody ? layout.body.end : layout.type.end);
    const dropped: Span[] = layout.attachments.filter(({ kind }) => !this.keepsAttachment(kind));
    if (alignment && symbol.input.qualifiers.alignment) dropped.push(layout.alignment);
    this.writeClauses(layout.body.end, layout.attributesAt, dropped, comdat);
    if (alignment) output.text(`, align ${alignment}`);
    this.writeNewAttachments(",");
    this.copy(layout.attributesAt, layout.end);
  }

  private writeDeclaredAlias(): void {
    const { output, part, symbol, layout } = this;
    const space = addressSpaceText(layout.addressSpace);
    const type = part.view.header(symbol.id).type;
    if (symbol.kind === "variable") {
      const threadLocal = /thread_local\s*(\(\s*\w+\s*\))?/.exec(
        part.source.text({ ...layout.qualifiers, end: layout.type.start }),
      );
      this.writeName();
      output.text(` = external${threadLocal ? ` ${threadLocal[0].trim()}` : ""}${space} global ${part.typeText(type)}`);
      return;
    }
    const result = part.typeText(type.parts[0]);
    output.text(`declare ${result} `);
    this.writeName();
    output.text(part.typeText(type).slice(result.length + 1) + space);
  }

  private writeName(): void {
    const { output, part, layout, spelling } = this;
    if (spelling) output.text(spelling);
    else output.slice(part.source.bytes, layout.name.start, layout.name.end);
  }

  /** Copies the clauses in a span, less some, with the comdat that the symbol has now. */
  private writeClauses(start: number, end: number, dropped: Span[], comdat?: Comdat): void {
    const { output, symbol, layout } = this;
    const cuts = (symbol.input.comdat === NONE ? dropped : [...dropped, layout.comdat]).sort(
      (a, b) => a.start - b.start,
    );
    let copied = start;
    for (const cut of cuts) {
      this.copy(copied, cut.start);
      copied = cut.end;
      if (cut === layout.comdat) output.text(comdatClause(symbol, comdat));
    }
    this.copy(copied, end);
  }

  private keepsAttachment(kind: string): boolean {
    const { declare, attachments } = this.symbol.edit;
    return !declare && !(attachments && Object.hasOwn(attachments, kind));
  }

  private writeFunctionAttachments(): void {
    for (const { kind, start, end } of this.layout.attachments) if (this.keepsAttachment(kind)) this.copy(start, end);
    this.writeNewAttachments("");
  }

  private writeNewAttachments(separator: string): void {
    for (const [kind, items] of Object.entries(this.symbol.edit.attachments ?? {}))
      this.output.text(`${separator} ${metadataNameText(kind)} ${this.part.metadataText(items)}`);
  }
}

/** Changes words such as `unnamed_addr addrspace(4) constant `. */
function inAddressSpace(words: string, addressSpace: number): string {
  const place = /(?:addrspace\s*\([^)]*\)\s*)?(?=externally_initialized|global|constant)/;
  return words.replace(place, `${addressSpaceText(addressSpace)} `.trimStart());
}

function withUnnamedAddress(words: string, { edit, qualifiers }: ResolvedSymbol): string {
  return edit.unnamedAddress === undefined
    ? words
    : words.replace(/\b(local_)?unnamed_addr\b/, qualifiers.unnamedAddress);
}

/** The type and initializer of an array that loses elements, or gains those of other parts. */
function listText(parts: readonly Part[], lists: readonly ResolvedSymbol[]): string {
  const elements = lists.flatMap(({ part: index, id, edit, name }) => {
    const part = parts[index];
    const all = part.module.elements(id);
    const { kind, size } = part.view.header(id).type;
    if (kind === "array" && (edit.elements || all.length === size))
      return (edit.elements?.map((kept) => all[kept]) ?? all).map((element) => part.text(element));
    throw new InputError(`${part.source.name}: @${name} is not an array that lists its elements`, {
      hint: "Write its initializer as [type value, …], or give the files as bitcode.",
    });
  });
  const first = parts[lists[0].part];
  const type = `[${elements.length} x ${first.typeText(first.view.header(lists[0].id).type.parts[0])}]`;
  return `${type} ${elements.length > 0 ? `[${elements.join(", ")}]` : "zeroinitializer"}`;
}
