import { Block, MetadataCode } from "../codes.ts";
import { Space } from "../schema.ts";
import type { Encoder } from "../stream/encode.ts";
import type { StringsRecord } from "./debug-units.ts";
import type { Layout } from "./layout.ts";
import type { Numbering } from "./numbering.ts";

export function writeMetadata(encoder: Encoder, layout: Layout): void {
  const { parts, entities, additions, namedMetadata, symbols, shared } = layout;
  /** Strings that follow each other wait here, to make one record. */
  let strings: Uint8Array[] = [];

  function flushStrings(): void {
    if (strings.length === 0) return;
    const { operands, blob } = stringsRecord(strings, scratch);
    encoder.blobRecord(operands, [blob]);
    strings = [];
  }

  function copy(part: Numbering, id: number): void {
    const { bitcode, prunedTuples } = part;
    const record = bitcode.metadataRecord(id);
    if (record < 0) {
      strings.push(bitcode.stringBytes(record));
      return;
    }
    flushStrings();
    const items =
      prunedTuples.size > 0 ? prunedTuples.get(record)?.map((item) => part.metadataId(item) + 1) : undefined;
    if (items) encoder.record(MetadataCode.Tuple, items);
    else encoder.copy(record, part);
  }

  function copyShared(part: Numbering): void {
    const { bitcode } = part;
    for (const id of shared.values) copy(part, id);
    const record =
      shared.encoded?.strings ??
      stringsRecord(shared.strings.map((id) => bitcode.stringBytes(bitcode.metadataRecord(id))));
    encoder.blobRecord(record.operands, [record.blob]);
    if (shared.encoded) encoder.paste(shared.encoded.nodes);
    else {
      const nodesStart = encoder.bitCount;
      for (const id of shared.steadyNodes) copy(part, id);
      shared.encoded = { strings: record, nodes: encoder.clipFrom(nodesStart) };
    }
    for (const id of shared.changingNodes) copy(part, id);
  }

  encoder.enter(Block.Metadata);
  if (shared.all.length > 0) copyShared(parts[0]);
  parts.forEach((part, index) => {
    const first = part.bitcode.firstEntity[Space.Metadata];
    const own = entities[Space.Metadata][index];
    for (let at = 0; at < own.length; at++) copy(part, own[at] - first);
  });
  for (const { code, operands } of additions.in(Space.Metadata)) {
    if (code === MetadataCode.Strings) strings.push(Uint8Array.from(operands));
    else {
      flushStrings();
      encoder.record(code, operands);
    }
  }
  flushStrings();

  for (const [name, nodes] of namedMetadata) {
    encoder.text(MetadataCode.ListName, name);
    encoder.record(MetadataCode.List, nodes);
  }
  symbols.forEach((symbol, id) => {
    if (symbol.body) return;
    const pairs = symbol.attachmentPairs();
    if (pairs.length > 0) encoder.record(MetadataCode.SymbolAttachments, [id].concat(pairs));
  });
  encoder.exit();
}

/** For small blobs that are written at once. A new typed array costs more than filling one. */
const scratch = new Uint8Array(1 << 16);

/** The blob holds the lengths as VBR6, and from the next whole word the bytes. */
function stringsRecord(strings: readonly Uint8Array[], room?: Uint8Array): StringsRecord {
  const chunks: number[] = [];
  let size = 0;
  for (const { length } of strings) {
    let rest = length;
    for (; rest >= 32; rest >>>= 5) chunks.push((rest & 31) | 32);
    chunks.push(rest);
    size += length;
  }
  const offset = 4 * Math.ceil((6 * chunks.length) / 32);
  const length = offset + size;
  const blob = room && length <= room.length ? room.subarray(0, length).fill(0, 0, offset) : new Uint8Array(length);
  for (let index = 0, bit = 0; index < chunks.length; index++, bit += 6) {
    const bits = chunks[index] << (bit & 7);
    blob[bit >>> 3] |= bits;
    if (bits > 255) blob[(bit >>> 3) + 1] |= bits >>> 8;
  }
  let at = offset;
  for (const string of strings) {
    blob.set(string, at);
    at += string.length;
  }
  return { operands: [strings.length, offset], blob };
}
