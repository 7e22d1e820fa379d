import { InputError } from "../../module/input-error.ts";
import { NONE } from "../../module/module.ts";
import { attributesIn } from "../attributes.ts";
import { Bitcode } from "../bitcode.ts";
import {
  AttributeTag,
  Block,
  Code,
  ConstantCode,
  FunctionTypeField,
  MetadataCode,
  ModuleCode,
  TypeCode,
} from "../codes.ts";
import { ATTRIBUTES, RecordFlag, KINDS, Role, Space, SYMBOL_LAYOUTS, TYPES } from "../schema.ts";
import { BLOCK, type RecordId, type Records, Word } from "../stream/records.ts";
import { Marker, PLAIN_METADATA } from "./marker.ts";

/** Indexes and marks all of a module but its symbols and their bodies, which `readSymbols` does. */
export function indexModule(records: Records): { bitcode: Bitcode; marker: Marker; functionBlocks: RecordId[] } {
  const cutShort = (lack: string): never =>
    records.failAtBit(records.bytes.length * 8, `it is cut short, and has no ${lack}`);
  const modules = records.blocksOf(Block.Module);
  if (modules.length === 0) cutShort("module");
  if (modules.length > 1) {
    throw new InputError(`${records.describe()} holds ${modules.length} modules.`, {
      hint: "Take them apart with llvm-modextract, or build without -fsplit-lto-unit.",
    });
  }
  const [strings] = records.blocksOf(Block.StringTable).flatMap((block) => records.contents(block));
  const bitcode = new Bitcode(records, records.blob(strings ?? cutShort("string table")));
  const blocks = listModule(bitcode, modules[0]);
  const { tables, counts } = bitcode;
  const marker = new Marker(bitcode);
  markTypes(bitcode, marker);
  for (const group of tables[Space.AttributeGroup]) {
    marker.mark(group, ATTRIBUTES, "attribute");
    for (const { tag, argument } of attributesIn(records, group))
      if (tag === AttributeTag.Type) marker.id(group + Word.Operands + argument, Space.Type, 0);
  }
  for (const list of tables[Space.AttributeList]) marker.mark(list, ATTRIBUTES, "attribute");
  for (const kind of tables[Space.Kind]) marker.mark(kind, KINDS, "kind");
  for (const block of records.blocksOf(Block.Constants, blocks)) marker.markConstants(block);
  bitcode.isDebugMetadata = new Uint8Array(counts[Space.Metadata]);
  for (const block of records.blocksOf(Block.Metadata, blocks)) {
    marker.markMetadata(block);
    findListsAndAttachments(bitcode, block);
  }
  return { bitcode, marker, functionBlocks: records.blocksOf(Block.Function, blocks) };
}

/** Only an identified struct may be mentioned before it is defined, so no other type holds itself. */
function markTypes(bitcode: Bitcode, marker: Marker): void {
  const { records } = bitcode;
  bitcode.tables[Space.Type].forEach((record, type) => {
    marker.mark(record, TYPES, "type");
    if (records.code(record) === TypeCode.Function && records.length(record) < FunctionTypeField.Parameters)
      records.fail(record, "a function type has no result");
    for (let at = record + Word.Operands; at < records.next(record); at++) {
      const isForward = records.roles[at] === Role.Id + 2 * Space.Type && records.words[at] >= type;
      if (isForward && !bitcode.isIdentifiedStruct(records.words[at])) marker.missing(Space.Type);
    }
  });
}

function findListsAndAttachments(bitcode: Bitcode, block: RecordId): void {
  const { records } = bitcode;
  let previous = NONE;
  const end = records.next(block);
  for (let record = block + Word.BlockContents; record < end; record = records.next(record)) {
    const code: MetadataCode = records.code(record);
    if (code === MetadataCode.List) {
      if (previous === NONE || records.code(previous) !== MetadataCode.ListName)
        records.fail(record, "named metadata has no name");
      bitcode.namedMetadata.set(records.text(previous), record);
    } else if (code === MetadataCode.SymbolAttachments) {
      if (records.length(record) % 2 === 0 || records.operand(record, 0) >= bitcode.symbolCount)
        records.fail(record, "attachments belong to no symbol");
      bitcode.symbolAttachments.set(records.operand(record, 0), record);
    }
    previous = record;
  }
}

/** Completes `isDebugMetadata`, where marking left what debug nodes hold directly. Returns the bytes that it takes. */
export function findDebugMetadata(bitcode: Bitcode): number {
  const { records, isDebugMetadata, stringBounds } = bitcode;
  const pending: number[] = [];
  for (let id = 0; id < isDebugMetadata.length; id++) {
    if (!PLAIN_METADATA[bitcode.metadataCode(id)]) isDebugMetadata[id] = 1;
    if (isDebugMetadata[id]) pending.push(id);
  }
  let bits = 0;
  for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
    const record = bitcode.metadataRecord(id);
    bits += record < 0 ? 8 * (stringBounds[~record + 1] - stringBounds[~record] + 1) : records.bits(record);
    if (bitcode.metadataCode(id) !== MetadataCode.Tuple) continue;
    for (let index = 0; index < records.length(record); index++) {
      const item = records.operand(record, index) - 1;
      if (item < 0 || isDebugMetadata[item]) continue;
      isDebugMetadata[item] = 1;
      pending.push(item);
    }
  }
  return Math.ceil(bits / 8);
}

// Numbers the records that define something, in the order in which LLVM's reader would.

/** Returns the blocks in the module. */
function listModule(bitcode: Bitcode, module: RecordId): RecordId[] {
  const { records, tables, counts, firstEntity } = bitcode;
  const contents = records.contents(module);
  const version = contents.find((record) => records.code(record) === ModuleCode.Version);
  if (version === undefined || records.operand(version, 0) !== 2) records.refuse(module, "a version of the format");
  for (const record of contents) {
    if (records.code(record) === BLOCK) listBlock(bitcode, record);
    else listRecord(bitcode, record);
  }
  bitcode.symbolCount = tables[Space.Value].length;
  const blocks = contents.filter((record) => records.code(record) === BLOCK);
  for (const block of records.blocksOf(Block.Constants, blocks)) listConstants(bitcode, block);
  for (const block of records.blocksOf(Block.Metadata, blocks)) listMetadata(bitcode, block);
  tables.forEach((table, space) => {
    counts[space] = table.length;
    firstEntity[space + 1] = firstEntity[space] + table.length;
  });
  return blocks;
}

const HEADER_CODES = [ModuleCode.Triple, ModuleCode.Layout, ModuleCode.Guids, ModuleCode.SourceName];
const IGNORED_CODES = [ModuleCode.Version, ModuleCode.NamesOffset, ModuleCode.Hash];

function listRecord({ records, tables, header, assembly, constantTypes }: Bitcode, record: RecordId): void {
  const code: ModuleCode = records.code(record);
  if (code in SYMBOL_LAYOUTS) {
    if (records.length(record) < (code === ModuleCode.Function ? 10 : code === ModuleCode.Variable ? 8 : 6))
      records.fail(record, "a symbol is cut short");
    tables[Space.Value].push(record);
    constantTypes.push(NONE);
  } else if (code === ModuleCode.Comdat) tables[Space.Comdat].push(record);
  else if (code === ModuleCode.Section) tables[Space.Section].push(record);
  else if (code === ModuleCode.Collector) tables[Space.Collector].push(record);
  else if (code === ModuleCode.DeviceTriples && !records.operands(record).includes(0)) header.set(code, record);
  else if (code === ModuleCode.Assembly || code === ModuleCode.AssemblyProperty) assembly.push(record);
  else if (HEADER_CODES.includes(code)) header.set(code, record);
  else if (!IGNORED_CODES.includes(code)) records.refuse(record, `module record ${code}`);
}

function listBlock(bitcode: Bitcode, block: RecordId): void {
  const id: Block = bitcode.records.words[block + Word.BlockId];
  if (id === Block.Types) listTypes(bitcode, block);
  else if (id === Block.AttributeLists) listInOrder(bitcode, block, Space.AttributeList, Code.AttributeList);
  else if (id === Block.AttributeGroups) listInOrder(bitcode, block, Space.AttributeGroup, Code.AttributeGroup, 1);
  else if (id === Block.Kinds) listInOrder(bitcode, block, Space.Kind, Code.Kind, 0);
  else if (id === Block.BundleTags) listInOrder(bitcode, block, Space.BundleTag, Code.BundleTag);
  else if (id === Block.SyncScopes) listInOrder(bitcode, block, Space.SyncScope, Code.SyncScope);
}

/** Groups and kinds state their own ids, which count up from `firstId`. */
function listInOrder(
  { records, tables }: Bitcode,
  block: RecordId,
  space: Space,
  code: number,
  firstId?: number,
): void {
  const table = tables[space];
  for (const record of records.contents(block)) {
    if (records.code(record) !== code) records.refuse(record, `record ${records.code(record)} in a table`);
    if (firstId !== undefined && (records.length(record) < 2 || records.operand(record, 0) !== firstId + table.length))
      records.fail(record, "an entry of a table is out of order");
    table.push(record);
  }
}

function listTypes(bitcode: Bitcode, block: RecordId): void {
  const { records, typeNames } = bitcode;
  const types = bitcode.tables[Space.Type];
  for (const record of records.contents(block)) {
    const code: TypeCode = records.code(record);
    if (code === TypeCode.Name) typeNames.set(types.length, record);
    else if (code !== TypeCode.Count) types.push(record);
    if (code === TypeCode.TypedPointer) bitcode.hasTypedPointers = true;
    if (code === TypeCode.Pointer) bitcode.hasOpaquePointers = true;
  }
}

export function listConstants({ records, tables, constantTypes }: Bitcode, block: RecordId): void {
  const values = tables[Space.Value];
  let type = NONE;
  const end = records.next(block);
  for (let record = block + Word.BlockContents; record < end; record = records.next(record)) {
    if (records.code(record) === ConstantCode.SetType) type = records.operand(record, 0);
    else {
      if (type === NONE) records.fail(record, "a constant has no type");
      values.push(record);
      constantTypes.push(type);
    }
  }
}

export function listMetadata(bitcode: Bitcode, block: RecordId): void {
  const { records } = bitcode;
  const metadata = bitcode.tables[Space.Metadata];
  const end = records.next(block);
  for (let record = block + Word.BlockContents; record < end; record = records.next(record)) {
    const code: MetadataCode = records.code(record);
    if (code === MetadataCode.Strings) listStrings(bitcode, record);
    else if (code === MetadataCode.IndexOffset || code === MetadataCode.Index)
      records.roles[record] = RecordFlag.Omitted;
    else if (code !== MetadataCode.ListName && code !== MetadataCode.List && code !== MetadataCode.SymbolAttachments)
      metadata.push(record);
  }
}

/** The blob holds the lengths as VBR6, and from an offset the bytes. */
function listStrings({ records, tables, stringBounds }: Bitcode, record: RecordId): void {
  const { bytes } = records;
  const count = records.operand(record, 0);
  const offset = records.operand(record, 1);
  const blob = records.operand(record, 2);
  const size = records.operand(record, 3);
  const metadata = tables[Space.Metadata];
  if (records.length(record) !== 4 || blob + size > bytes.length || offset > size || count * 6 > offset * 8)
    records.fail(record, "metadata strings are cut short");
  let bit = 0;
  let start = blob + offset;
  for (let string = 0; string < count; string++) {
    let length = 0;
    for (let shift = 0, chunk = 32; chunk & 32 && shift < 30; shift += 5, bit += 6) {
      const byte = blob + (bit >>> 3);
      chunk = (bytes[byte] | (bytes[byte + 1] << 8)) >> (bit & 7);
      length |= (chunk & 31) << shift;
    }
    metadata.push(~stringBounds.length);
    stringBounds.push(start, (start += length));
    if (start > blob + size || bit > offset * 8) records.fail(record, "metadata strings are cut short");
  }
}
