import { NONE } from "../../module/module.ts";
import type { Body } from "../bitcode.ts";
import { BodyCode } from "../codes.ts";
import { Flag } from "../schema.ts";
import { type RecordId, Word } from "../stream/records.ts";
import { instructionText } from "./instructions.ts";
import { MAX_LENGTH, tooLong } from "./limits.ts";
import type { Locals } from "./locals.ts";
import { Operands } from "./operands.ts";
import type { Printer } from "./printer.ts";
import type { Type } from "./type-text.ts";

/** A body as text, by place. */
export interface BodyText {
  /** What comes before the instruction: the label of its block, and debug records. */
  readonly leads: readonly string[];
  readonly instructions: readonly string[];
  /** The record of the instruction's source location, or NONE. */
  readonly locations: readonly RecordId[];
}

/** The name of each kind of debug record, and its operands in the order of the text. */
const DEBUG_RECORDS = new Map<BodyCode, readonly [string, readonly number[]]>([
  [BodyCode.DebugValue, ["value", [3, 1, 2, 0]]],
  [BodyCode.ShortDebugValue, ["value", [1, 2, 0]]],
  [BodyCode.DebugDeclare, ["declare", [3, 1, 2, 0]]],
  [BodyCode.DebugDeclareValue, ["declare_value", [3, 1, 2, 0]]],
  [BodyCode.DebugAssign, ["assign", [3, 1, 2, 4, 6, 5, 0]]],
  [BodyCode.DebugLabel, ["label", [1, 0]]],
]);

const COMMENT_COLUMN = 50;

export function bodyText(printer: Printer, body: Body, locals: Locals, signature: Type): BodyText {
  const { metadata } = printer;
  const { records } = printer.bitcode;
  const { words, roles } = records;
  const operands = new Operands(printer, body, locals, signature);
  const leads: string[] = [];
  const instructions: string[] = [];
  const locations: RecordId[] = [];
  const end = records.next(body.block);
  let location = NONE;
  let locationText = "";
  let bundles: RecordId[] = [];
  let length = 0;
  metadata.locals = locals;

  for (let record = body.block + Word.BlockContents; record < end; record = records.next(record)) {
    if (words[record] === BodyCode.Bundle) bundles.push(record);
    if (!(roles[record] & Flag.Instruction)) continue;
    const place = instructions.length;
    if (locals.blockStarts[operands.block + 1] === place) operands.block++;

    // Debug records are stored after their instruction, but printed and numbered before it.
    let isLocated = false;
    let debugRecords: [RecordId, string][] | undefined;
    for (let next = records.next(record); next < end && !(roles[next] & Flag.Instruction); next = records.next(next)) {
      if (words[next] === BodyCode.Location) {
        location = next;
        locationText = "";
        isLocated = true;
      } else if (words[next] === BodyCode.SameLocation) isLocated = location !== NONE;
      else if (DEBUG_RECORDS.has(words[next])) (debugRecords ??= []).push([next, debugOperands(operands, next)]);
    }

    let text = instructionText(operands, record, bundles);
    if (bundles.length > 0) bundles = [];
    text = roles[record] & Flag.Yields ? `  ${operands.addResult()} = ${text}` : `  ${text}`;
    if (isLocated) text += locationText ||= `, !dbg ${metadata.location(location, body)}`;
    const attached = locals.attachments.get(place);
    for (let index = 1; attached !== undefined && index < records.length(attached); index += 2)
      text += `, ${metadata.attachment(records.operand(attached, index), records.operand(attached, index + 1), body)}`;
    if ((length += text.length) > MAX_LENGTH) throw tooLong(records);
    // Joining makes one flat string, which is smaller than the tree of pieces that `text` is.
    instructions.push([text, "\n"].join(""));
    leads.push(debugRecords ? debugRecordsText(operands, debugRecords) : "");
    locations.push(isLocated ? location : NONE);
  }

  metadata.locals = undefined;
  locals.blockStarts.forEach((place, block) => (leads[place] = labelText(operands, block) + leads[place]));
  return { leads, instructions, locations };
}

/** All of a debug record's operands that are metadata. */
function debugOperands(operands: Operands, record: RecordId): string {
  const { records } = operands;
  let text = "";
  for (const index of DEBUG_RECORDS.get(records.code(record))![1]) {
    operands.open(record, index);
    text += `${text && ", "}${operands.metadata(operands.literal())}`;
  }
  return text;
}

/** The value of the short form may be the instruction's own, whose type is known only now. */
function debugRecordsText(operands: Operands, debugRecords: readonly (readonly [RecordId, string])[]): string {
  let text = "";
  for (const [record, rest] of debugRecords) {
    const code: BodyCode = operands.records.code(record);
    operands.open(record, 3);
    const value = code === BodyCode.ShortDebugValue ? `${operands.typed()}, ` : "";
    text += `    #dbg_${DEBUG_RECORDS.get(code)![0]}(${value}${rest})\n`;
  }
  return text;
}

function labelText({ locals, predecessors }: Operands, block: number): string {
  const label = `${locals.blocks[block].slice(1)}:`;
  if (block === 0) return locals.isEntryNamed ? `${label}\n` : "";
  const comment = predecessors[block] ? `preds = ${predecessors[block]}` : "No predecessors!";
  return `\n${label.padEnd(COMMENT_COLUMN - 1)} ; ${comment}\n`;
}
