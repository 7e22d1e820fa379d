import type { PlainMetadata } from "../module/metadata.ts";
import { type FileCode, type Index, NONE, type SymbolId } from "../module/module.ts";
import { decodeName } from "../module/name-bytes.ts";
import {
  AliasField,
  ConstantCode,
  FunctionField,
  MetadataCode,
  ModuleCode,
  SymbolField,
  TypeCode,
  VariableField,
} from "./codes.ts";
import { RecordFlag, Role, Space } from "./schema.ts";
import { type RecordId, type Records, Word } from "./stream/records.ts";

/** Any module-level thing of any `Space`, in one numbering: `firstEntity[space] + id`. */
export type Entity = number;

/** A function's block. Its values go on from the module's: arguments, constants, then the results of instructions. */
export interface BodyIndex {
  /** Holds blocks of constants and metadata, the instructions, then blocks of local names and attachments. */
  readonly block: RecordId;
  /** The value id after the last argument. */
  readonly firstConstant: number;
  /** The value id after the last constant. */
  firstResult: number;
  /** Added to the id of one of its constants, gives the index in `tables[Space.Value]`. */
  readonly constantShift: number;
  /** Added to the id of its own metadata, gives the index in `tables[Space.Metadata]`. */
  readonly metadataShift: number;
  /** The record of the function's own attachments, or NONE. */
  attachments: RecordId;
  /** Its range of `Bitcode.references`. */
  readonly firstReference: number;
  endReference: number;
}

export interface AttachmentIds {
  readonly kind: number;
  readonly node: number;
}

export interface BitcodeFile extends FileCode, Pick<Index, "name" | "symbols" | "comdats"> {
  readonly bitcode: Bitcode;
  readonly plainMetadata: PlainMetadata;
  /** Of attachments, by name. */
  readonly kinds: ReadonlyMap<string, number>;
}

/**
 * The index of a decoded module: from each id to the record that defines it. Once a module has been read,
 * every id that the schema names is known to be in range, though not to be of a fitting type.
 */
export class Bitcode {
  /**
   * By `Space` and id, the defining record. Attribute groups are at their id minus 1, and symbols are the first values.
   * Past `counts`, values and metadata go on with what the bodies define; `valueRecord` and `metadataRecord` find those.
   */
  readonly tables: RecordId[][] = Array.from({ length: Space.Count }, () => []);
  /** By `Space`, the number of module-level ids. */
  readonly counts = new Int32Array(Space.Count);
  /** By `Space`. One more holds the number of entities. */
  readonly firstEntity = new Int32Array(Space.Count + 1);
  symbolCount = 0;
  /** Beside `tables[Space.Value]`: the type of each constant, and NONE for symbols. */
  readonly constantTypes: number[] = [];
  /** By type id, the record that names a struct or target type. */
  readonly typeNames = new Map<number, RecordId>();
  hasTypedPointers = false;
  hasOpaquePointers = false;
  /** The records of the triples, layout, source name and GUIDs, where the module has them. */
  readonly header = new Map<ModuleCode, RecordId>();
  /** The records of module-level assembly, each after those of its properties. */
  readonly assembly: RecordId[] = [];
  /** The string table as one string, whose slices share its memory, unless offsets in bytes would not fit it. */
  private readonly asciiNames: string | undefined;
  /** For each metadata string, its start and end in `records.bytes`. Tables hold the complement of the first's index. */
  readonly stringBounds: number[] = [];
  /** The records that list the nodes, in the module's order. */
  readonly namedMetadata = new Map<string, RecordId>();
  /** The attachment records of variables and declarations. */
  readonly symbolAttachments = new Map<SymbolId, RecordId>();
  /** By symbol. */
  bodies: (BodyIndex | undefined)[] = [];
  /** The entities that each body mentions, each once. A weak value is there as its complement. */
  references: Int32Array;
  referenceCount = 0;
  /** By module-level metadata id: 1 for debug nodes and for what they hold. */
  isDebugMetadata = new Uint8Array(0);

  constructor(
    readonly records: Records,
    /** The names of symbols, comdats and partitions. */
    readonly stringTable: Uint8Array,
  ) {
    const names = decodeName(stringTable);
    // No operand makes more than one, and pages that are never written cost nothing.
    this.references = new Int32Array(records.words.length);
    this.asciiNames = /[\u0080-\uffff]/.test(names) ? undefined : names;
  }

  /** The triple, the layout or the name of the source; empty if the module has none. */
  headerText(code: ModuleCode): string {
    const record = this.header.get(code);
    return record === undefined ? "" : this.records.text(record);
  }

  /** Refuses the file for a fault somewhere in a body, or else in the module. */
  fail(body: BodyIndex | undefined, fault: string): never {
    return this.records.fail(body?.block ?? this.records.blocks[0], fault);
  }

  typeRecord(type: number): RecordId {
    return this.tables[Space.Type][type];
  }

  typeCode(type: number): TypeCode {
    return this.records.code(this.typeRecord(type));
  }

  /** Empty for a type without a name. */
  typeName(type: number): string {
    const record = this.typeNames.get(type);
    return record === undefined ? "" : this.records.text(record);
  }

  /** A struct that is told apart by identity rather than by its fields, whether or not it has a name. */
  isIdentifiedStruct(type: number): boolean {
    const code = this.typeCode(type);
    return code === TypeCode.NamedStruct || code === TypeCode.Opaque;
  }

  /** The index of a symbol or constant in `tables[Space.Value]` and `constantTypes`; NONE for an argument or result. */
  valueIndex(value: number, body?: BodyIndex): number {
    if (value < this.counts[Space.Value]) return value;
    return body && value >= body.firstConstant && value < body.firstResult ? value + body.constantShift : NONE;
  }

  /** The record of a symbol or constant; NONE for an argument or result. */
  valueRecord(value: number, body?: BodyIndex): RecordId {
    const index = this.valueIndex(value, body);
    return index === NONE ? NONE : this.tables[Space.Value][index];
  }

  /** The type of what a symbol holds: a function's is its signature. */
  valueTypeOf(symbol: SymbolId): number {
    return this.records.operand(this.valueRecord(symbol), SymbolField.Type);
  }

  addressSpaceOf(symbol: SymbolId): number {
    const { records } = this;
    const record = this.valueRecord(symbol);
    if (records.code(record) === ModuleCode.Variable) return records.operand(record, VariableField.Flags) >>> 2;
    const isFunction = records.code(record) === ModuleCode.Function;
    return records.operand(record, isFunction ? FunctionField.AddressSpace : AliasField.AddressSpace);
  }

  /** The index in `tables[Space.Metadata]`, which no two nodes of the module share. */
  metadataIndex(id: number, body?: BodyIndex): number {
    return body && id >= this.counts[Space.Metadata] ? id + body.metadataShift : id;
  }

  /** The record of a node or value. It is negative for a string. */
  metadataRecord(id: number, body?: BodyIndex): RecordId {
    return this.tables[Space.Metadata][this.metadataIndex(id, body)];
  }

  metadataCode(id: number, body?: BodyIndex): MetadataCode {
    const record = this.metadataRecord(id, body);
    return record < 0 ? MetadataCode.Strings : this.records.code(record);
  }

  /** The bytes of a metadata string, given its negative `metadataRecord`. */
  stringBytes(string: number): Uint8Array {
    return this.records.bytes.subarray(this.stringBounds[~string], this.stringBounds[~string + 1]);
  }

  /** The range of the string table that starts at an operand: by default, the name of a symbol or comdat. */
  nameBytes(record: RecordId, operand: number = SymbolField.NameOffset): Uint8Array {
    const offset = this.records.operand(record, operand);
    return this.stringTable.subarray(offset, offset + this.records.operand(record, operand + 1));
  }

  name(record: RecordId): string {
    const start = this.records.operand(record, SymbolField.NameOffset);
    const end = start + this.records.operand(record, SymbolField.NameLength);
    if (end > this.stringTable.length) this.records.fail(record, "a name lies outside of the string table");
    return this.asciiNames?.slice(start, end) ?? decodeName(this.nameBytes(record));
  }

  kindName(kind: number): string {
    return this.records.text(this.tables[Space.Kind][kind], 1);
  }

  /** A symbol's own attachments. The nodes of a defined function may be local to its body. */
  attachmentsOf(symbol: SymbolId): AttachmentIds[] {
    const record = this.attachmentRecord(symbol);
    if (record === NONE) return [];
    const { records } = this;
    const attachments: AttachmentIds[] = [];
    for (let index = records.length(record) % 2; index < records.length(record); index += 2)
      attachments.push({ kind: records.operand(record, index), node: records.operand(record, index + 1) });
    return attachments;
  }

  /** The first node of a kind that is attached to a symbol, or NONE. */
  attachedNode(symbol: SymbolId, kind: number): number {
    const record = this.attachmentRecord(symbol);
    if (record === NONE) return NONE;
    const { words } = this.records;
    const end = this.records.next(record);
    for (let at = record + Word.Operands + (words[record + Word.Length] % 2); at < end; at += 2)
      if (words[at] === kind) return words[at + 1];
    return NONE;
  }

  private attachmentRecord(symbol: SymbolId): RecordId {
    return this.bodies[symbol]?.attachments ?? this.symbolAttachments.get(symbol) ?? NONE;
  }

  /** Visits the symbols in a value, at any depth of constant and in order. Constants in `seen` are passed over. */
  forEachSymbolIn(
    value: number,
    body: BodyIndex | undefined,
    seen: Set<number>,
    visit: (symbol: SymbolId, isBlockAddress: boolean) => void,
  ): void {
    const { words } = this.records;
    const pending = [value];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      if (next < this.symbolCount) {
        visit(next < 0 ? ~next : next, next < 0);
        continue;
      }
      const record = this.valueRecord(next, body);
      if (record === NONE || seen.has(next)) continue;
      seen.add(next);
      const isBlockAddress = words[record] === ConstantCode.BlockAddress;
      for (const part of this.valuesIn(record).reverse())
        pending.push(isBlockAddress && part < this.symbolCount ? ~part : part);
    }
  }

  /** The values directly in a constant. */
  valuesIn(constant: RecordId): number[] {
    const { records } = this;
    return records.roles[constant] & RecordFlag.Composite
      ? records.operandsIn(constant, Role.Id + 2 * Space.Value, Role.LocalValue)
      : [];
  }
}
