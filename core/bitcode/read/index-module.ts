import { InputError } from "../../module/input-error.ts";
import { NONE } from "../../module/module.ts";
import { attributesIn } from "../attributes.ts";
import { Bitcode } from "../bitcode.ts";
import { AttributeTag, Block, FunctionTypeField, MetadataCode, TypeCode } from "../codes.ts";
import { ATTRIBUTES, KINDS, Role, Space, TYPES } from "../schema.ts";
import { type RecordId, type Records, Word } from "../stream/records.ts";
import { Marker, PLAIN_METADATA } from "./marker.ts";
import { listModule } from "./tables.ts";

/** Indexes and marks all of a module but its symbols and their bodies, which `readSymbols` does. */
export function indexModule(records: Records): { bitcode: Bitcode; marker: Marker; functionBlocks: RecordId[] } {
  const { module, identification, stringTable } = findBlocks(records);
  const bitcode = new Bitcode(records, stringTable);
  bitcode.identification = identification;
  const blocks = listModule(bitcode, module);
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
  for (const block of blocks.constants) marker.markConstants(block);
  bitcode.isDebugMetadata = new Uint8Array(counts[Space.Metadata]);
  for (const block of blocks.metadata) {
    marker.markMetadata(block);
    findListsAndAttachments(bitcode, block);
  }
  return { bitcode, marker, functionBlocks: blocks.functions };
}

function findBlocks(records: Records): { module: RecordId; identification: RecordId; stringTable: Uint8Array } {
  const blocksOf = (id: Block): RecordId[] => records.blocks.filter((block) => records.isBlock(block, id));
  const cutShort = (lack: string): never =>
    records.failAtBit(records.bytes.length * 8, `it is cut short, and has no ${lack}`);
  const modules = blocksOf(Block.Module);
  if (modules.length === 0) cutShort("module");
  if (modules.length > 1) {
    throw new InputError(`${records.describe()} holds ${modules.length} modules.`, {
      hint: "Take them apart with llvm-modextract, or build without -fsplit-lto-unit.",
    });
  }
  const [strings] = blocksOf(Block.StringTable).flatMap((block) => records.contents(block));
  return {
    module: modules[0],
    identification: blocksOf(Block.Identification)[0] ?? NONE,
    stringTable: records.blob(strings ?? cutShort("string table")),
  };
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
  for (
    let record = block + Word.BlockContents, end = records.next(block);
    record < end;
    record = records.next(record)
  ) {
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
