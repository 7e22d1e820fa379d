import { NONE, SELECTIONS, type WrittenImage } from "../../module/module.ts";
import { encodeName } from "../../module/name-bytes.ts";
import type { ImagePlan } from "../../module/plan.ts";
import { resolvePlan } from "../../module/resolve-plan.ts";
import type { BodyIndex } from "../bitcode.ts";
import { Block, Code, ConstantCode, FIXED_SCOPES, MetadataCode, ModuleCode, SymbolField, TypeCode } from "../codes.ts";
import { RecordFlag, Space } from "../schema.ts";
import { Encoder } from "../stream/encode.ts";
import { BLOCK, type RecordId, Word } from "../stream/records.ts";
import { type Layout, layOut } from "./layout.ts";
import { linkedStructNames } from "./merge/struct-names.ts";
import { writeMetadata } from "./metadata-block.ts";
import { isLinking, type Numbering } from "./numbering.ts";
import type { SymbolRecord } from "./symbols.ts";

const encoder = new Encoder();

export function writeImage(plan: ImagePlan): WrittenImage {
  return new ImageWriter(layOut(resolvePlan(plan))).write();
}

class ImageWriter {
  private readonly names = new StringTable();

  constructor(private readonly layout: Layout) {}

  write(): WrittenImage {
    const { layout } = this;
    encoder.start();
    this.identification();
    encoder.enter(Block.Module);
    encoder.record(ModuleCode.Version, [2]);
    encoder.enter(Block.Info);
    encoder.exit();
    this.types();
    this.table(Block.AttributeGroups, Space.AttributeGroup);
    this.table(Block.AttributeLists, Space.AttributeList);
    this.header();
    this.symbols();
    this.constants();
    this.table(Block.Kinds, Space.Kind);
    writeMetadata(encoder, layout);
    this.table(Block.BundleTags, Space.BundleTag);
    this.syncScopes();
    for (const symbol of layout.symbols) {
      const { part, body } = symbol;
      if (body) writeBody(part, body, symbol.addedAttachments && symbol.attachmentPairs());
    }
    encoder.exit();
    encoder.enter(Block.StringTable);
    encoder.blobRecord([], this.names.finish());
    encoder.exit();
    return { bytes: encoder.finish() };
  }

  private identification(): void {
    const part = this.layout.parts.find(({ records }) => records.blocksOf(Block.Identification).length > 0);
    if (!part) return;
    const [block] = part.records.blocksOf(Block.Identification);
    encoder.enter(Block.Identification);
    for (const record of part.records.contents(block)) encoder.copy(record, part);
    encoder.exit();
  }

  /** Visits what the parts give to a space, in the order of its new ids. */
  private each(space: Space, visit: (part: Numbering, record: RecordId, id: number) => void): void {
    const { parts, entities } = this.layout;
    for (let index = 0; index < parts.length; index++) {
      const part = parts[index];
      const own = entities[space][index];
      const first = part.bitcode.firstEntity[space];
      for (let at = 0; at < own.length; at++) visit(part, part.recordOf(own[at]), own[at] - first);
    }
  }

  private records(space: Space): void {
    this.each(space, (part, record) => encoder.copy(record, part));
    for (const { code, operands } of this.layout.additions.in(space)) encoder.record(code, operands);
  }

  private table(block: Block, space: Space): void {
    if (this.layout.counts[space] === 0) return;
    encoder.enter(block);
    this.records(space);
    encoder.exit();
  }

  private syncScopes(): void {
    if (this.layout.counts[Space.SyncScope] === FIXED_SCOPES.length) return;
    encoder.enter(Block.SyncScopes);
    for (const name of FIXED_SCOPES) encoder.text(Code.SyncScope, name);
    this.records(Space.SyncScope);
    encoder.exit();
  }

  private types(): void {
    const { counts, parts, symbols, additions } = this.layout;
    const names = isLinking(parts) ? linkedStructNames(parts, symbols) : undefined;
    encoder.enter(Block.Types);
    encoder.record(TypeCode.Count, [counts[Space.Type]]);
    this.each(Space.Type, (part, record, type) => {
      const name = names?.get(part.idOf(Space.Type, type));
      const nameRecord = part.bitcode.typeNames.get(type);
      if (name) encoder.text(TypeCode.Name, name);
      else if (name === undefined && nameRecord !== undefined) encoder.copy(nameRecord, part);
      encoder.copy(record, part);
    });
    for (const { code, operands } of additions.in(Space.Type)) encoder.record(code, operands);
    encoder.exit();
  }

  private header(): void {
    const { parts } = this.layout;
    for (const code of [ModuleCode.Triple, ModuleCode.DeviceTriples, ModuleCode.Layout, ModuleCode.SourceName]) {
      const part = parts.find(({ bitcode }) => bitcode.header.has(code));
      if (part) encoder.copy(part.bitcode.header.get(code)!, part);
    }
    const assembly = parts.flatMap(({ bitcode, records }) =>
      bitcode.assembly.map((record) => ({ code: records.code(record), text: records.operandList(record) })),
    );
    // Before LLVM 23, which brought properties, a second record would replace the first.
    if (assembly.some(({ code }) => code === ModuleCode.AssemblyProperty))
      for (const { code, text } of assembly) encoder.record(code, text);
    else if (assembly.length > 0)
      encoder.record(
        ModuleCode.Assembly,
        assembly.flatMap(({ text }) => text),
      );
    // The input's list goes by its own ids. An empty one says that no value has a GUID.
    if (parts.some(({ bitcode }) => bitcode.header.has(ModuleCode.Guids))) encoder.record(ModuleCode.Guids, []);
    this.records(Space.Section);
    this.records(Space.Collector);
  }

  /** Comdats come first, but most share the bytes of a symbol's name. */
  private symbols(): void {
    const { symbols, comdats } = this.layout;
    const namesakes: SymbolRecord[] = [];
    for (const symbol of symbols) {
      const { comdat, name } = symbol.resolved;
      this.name(symbol);
      if (comdat !== NONE && comdats[comdat].name === name) namesakes[comdat] = symbol;
    }
    comdats.forEach(({ name, selection }, index) => {
      const namesake = namesakes[index];
      const bytes = namesake ? undefined : encodeName(name);
      const offset = bytes ? this.names.add(bytes, 0, bytes.length) : namesake.get(SymbolField.NameOffset);
      const length = bytes ? bytes.length : namesake.get(SymbolField.NameLength);
      encoder.record(ModuleCode.Comdat, [offset, length, SELECTIONS.indexOf(selection) + 1]);
    });
    for (const symbol of symbols) encoder.record(symbol.code, symbol.renumber());
  }

  /** Puts a symbol's name and partition into the string table. */
  private name(symbol: SymbolRecord): void {
    const { part, layout } = symbol;
    const { id, edit } = symbol.resolved;
    const { bitcode } = part;
    if (symbol.get(layout.partition + 1) === 0) symbol.set(layout.partition, 0);
    else this.place(symbol, layout.partition, bitcode.nameBytes(bitcode.valueRecord(id), layout.partition));
    if (edit.name !== undefined) return this.place(symbol, SymbolField.NameOffset, encodeName(edit.name));
    const start = symbol.get(SymbolField.NameOffset);
    this.place(symbol, SymbolField.NameOffset, bitcode.stringTable, start, symbol.get(SymbolField.NameLength));
  }

  private place(symbol: SymbolRecord, field: number, source: Uint8Array, start = 0, length = source.length): void {
    symbol.set(field, this.names.add(source, start, length));
    symbol.set(field + 1, length);
  }

  private constants(): void {
    const { counts, symbols, additions } = this.layout;
    if (counts[Space.Value] === symbols.length) return;
    let current = NONE;
    const setType = (type: number): void => {
      if (type !== current) encoder.record(ConstantCode.SetType, [(current = type)]);
    };
    encoder.enter(Block.Constants);
    this.each(Space.Value, (part, record, value) => {
      setType(part.idOf(Space.Type, part.bitcode.constantTypes[value]));
      encoder.copy(record, part);
    });
    for (const { type, code, operands } of additions.in(Space.Value)) {
      setType(type!);
      encoder.record(code, operands);
    }
    encoder.exit();
  }
}

/** Writes a body whole, with its own constants and metadata. `attachments` replace the function's own. */
function writeBody(part: Numbering, body: BodyIndex, attachments?: readonly number[]): void {
  part.body = body;
  part.nextValue = body.firstResult;
  encoder.enter(Block.Function);
  copyContents(part, body.block, attachments ? body.attachments : NONE);
  if (attachments) {
    encoder.enter(Block.Attachments);
    if (attachments.length > 0) encoder.record(Code.Attachment, attachments);
    encoder.exit();
  }
  encoder.exit();
}

function copyContents(part: Numbering, block: RecordId, replaced: RecordId): void {
  const { records } = part;
  const { words, roles } = records;
  const isMetadata = words[block + Word.BlockId] === Block.Metadata;
  const end = records.next(block);
  for (let record = block + Word.BlockContents; record < end; record = records.next(record)) {
    const flags = roles[record];
    if (flags & RecordFlag.Omitted || record === replaced) continue;
    if (words[record] === BLOCK) {
      encoder.enter(words[record + Word.BlockId]);
      copyContents(part, record, replaced);
      encoder.exit();
    } else if (isMetadata && words[record] === MetadataCode.Strings) {
      encoder.blobRecord([records.operand(record, 0), records.operand(record, 1)], [records.blob(record)]);
    } else encoder.copy(record, part);
    if (flags & RecordFlag.Yields) part.nextValue++;
  }
}

/** The names of an image. Those that follow each other in the input, as most do, are copied as one piece. */
class StringTable {
  private readonly pieces: { readonly source: Uint8Array; readonly start: number; end: number }[] = [];
  private length = 0;

  /** Returns the name's offset. */
  add(source: Uint8Array, start: number, length: number): number {
    const last = this.pieces.at(-1);
    if (last?.source === source && last.end === start) last.end += length;
    else this.pieces.push({ source, start, end: start + length });
    this.length += length;
    return this.length - length;
  }

  finish(): Uint8Array[] {
    return this.pieces.map(({ source, start, end }) => source.subarray(start, end));
  }
}
