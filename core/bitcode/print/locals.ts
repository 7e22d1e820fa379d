import type { Bitcode, Body } from "../bitcode.ts";
import { Block, BodyCode, Code } from "../codes.ts";
import { Flag, Space } from "../schema.ts";
import { type RecordId, type Records, Word } from "../stream/records.ts";
import { nameText } from "./spelling.ts";

const TERMINATORS = new Set([
  BodyCode.Return,
  BodyCode.Branch,
  BodyCode.Switch,
  BodyCode.IndirectBranch,
  BodyCode.Invoke,
  BodyCode.CallBranch,
  BodyCode.Resume,
  BodyCode.Unreachable,
  BodyCode.CleanupReturn,
  BodyCode.CatchReturn,
  BodyCode.CatchSwitch,
]);

/** What a body calls its arguments, results and blocks, and where its instructions are. */
export interface Locals {
  /** By value id, less the number of the module's values. With the `%`. */
  readonly values: readonly string[];
  readonly blocks: readonly string[];
  /** By block, the place of its first instruction. */
  readonly blockStarts: readonly number[];
  readonly isEntryNamed: boolean;
  /** By place. */
  readonly instructions: readonly RecordId[];
  /** By place, the record of an instruction's attachments. */
  readonly attachments: ReadonlyMap<number, RecordId>;
}

/** Adds, by place, the records of a block that attach metadata to instructions. */
export function findAttachments(records: Records, block: RecordId, attachments: Map<number, RecordId>): void {
  for (const entry of records.contents(block))
    if (records.length(entry) % 2 === 1) attachments.set(records.operand(entry, 0), entry);
}

export function localsOf({ records, counts }: Bitcode, body: Body): Locals {
  const { words, roles } = records;
  const firstLocal = counts[Space.Value];
  const instructions: RecordId[] = [];
  const attachments = new Map<number, RecordId>();
  const valueNames = new Map<number, string>();
  const blockNames = new Map<number, string>();
  const end = records.next(body.block);
  for (let record = body.block + Word.BlockContents; record < end; record = records.next(record)) {
    if (roles[record] & Flag.Instruction) instructions.push(record);
    else if (records.isBlock(record, Block.Names)) {
      for (const entry of records.contents(record)) {
        const names = words[entry] === Code.BlockName ? blockNames : valueNames;
        if (records.length(entry) > 1) names.set(records.operand(entry, 0), `%${nameText(records.text(entry, 1))}`);
      }
    } else if (records.isBlock(record, Block.Attachments)) findAttachments(records, record, attachments);
  }

  // What has no name is numbered, values and blocks in one count.
  const values: string[] = [];
  const blocks: string[] = [];
  const blockStarts: number[] = [];
  let unnamed = 0;
  const addValue = (): number => values.push(valueNames.get(firstLocal + values.length) ?? `%${unnamed++}`);
  while (firstLocal + values.length < body.firstConstant) addValue();
  while (firstLocal + values.length < body.firstResult) values.push("");
  let isInBlock = false;
  for (let place = 0; place < instructions.length; place++) {
    if (!isInBlock) {
      blocks.push(blockNames.get(blocks.length) ?? `%${unnamed++}`);
      blockStarts.push(place);
    }
    if (roles[instructions[place]] & Flag.Yields) addValue();
    isInBlock = !TERMINATORS.has(words[instructions[place]]);
  }
  if (isInBlock || blocks.length === 0) records.fail(body.block, "a function ends in the middle of a block");
  return { values, blocks, blockStarts, isEntryNamed: blockNames.has(0), instructions, attachments };
}
