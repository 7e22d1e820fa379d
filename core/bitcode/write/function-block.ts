import { NONE } from "../../module/module.ts";
import type { Body } from "../bitcode.ts";
import { Block, Code, MetadataCode } from "../codes.ts";
import { Flag } from "../schema.ts";
import type { Encoder } from "../stream/encode.ts";
import { BLOCK, type RecordId, Word } from "../stream/records.ts";
import type { Numbering } from "./numbering.ts";

/**
 * Writes a body whole, with its own constants and metadata, and returns how many bits of it are debug info.
 * `attachments` replace the function's own.
 */
export function writeBody(encoder: Encoder, part: Numbering, body: Body, attachments?: readonly number[]): number {
  part.body = body;
  part.nextValue = body.firstResult;
  encoder.enter(Block.Function);
  const debugBits = copyContents(encoder, part, body.block, attachments ? body.attachments : NONE);
  if (attachments) {
    encoder.enter(Block.Attachments);
    if (attachments.length > 0) encoder.record(Code.Attachment, attachments);
    encoder.exit();
  }
  encoder.exit();
  return debugBits;
}

function copyContents(encoder: Encoder, part: Numbering, block: RecordId, replaced: RecordId): number {
  const { records } = part;
  const { words, roles } = records;
  const isMetadata = words[block + Word.BlockId] === Block.Metadata;
  let debugBits = 0;
  for (
    let record = block + Word.BlockContents, end = records.next(block);
    record < end;
    record = records.next(record)
  ) {
    const flags = roles[record];
    if (flags & Flag.Omitted || record === replaced) continue;
    if (flags & Flag.Debug) debugBits -= encoder.bitCount;
    if (words[record] === BLOCK) {
      encoder.enter(words[record + Word.BlockId]);
      copyContents(encoder, part, record, replaced);
      encoder.exit();
    } else if (isMetadata && words[record] === MetadataCode.Strings) {
      encoder.blobRecord([records.operand(record, 0), records.operand(record, 1)], [records.blob(record)]);
    } else encoder.copy(record, part);
    if (flags & Flag.Debug) debugBits += encoder.bitCount;
    if (flags & Flag.Yields) part.nextValue++;
  }
  return debugBits;
}
