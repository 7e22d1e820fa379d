import { NONE } from "../../module/module.ts";
import { listNode } from "../../module/view/nodes.ts";
import { type InstructionDraft, newInstruction, TERMINATORS } from "../../module/view/operations.ts";
import type { Draft, Type } from "../../module/view/types.ts";
import type { Attachment, BasicBlock, Body, Instruction, Local, Parameter, Value } from "../../module/view/view.ts";
import type { BodyIndex } from "../bitcode.ts";
import { Block, BodyCode, BUNDLED_METADATA, Code, MetadataCode } from "../codes.ts";
import { RecordFlag, Space } from "../schema.ts";
import { BLOCK, type RecordId, type Records, Word } from "../stream/records.ts";
import { decodeInstruction } from "./instructions.ts";
import { RecordNode } from "./nodes.ts";
import type { BitcodeView } from "./view.ts";

/** The name of each kind of debug record, and its operands in the order of the text. */
const DEBUG_RECORDS = new Map<BodyCode, readonly [string, readonly number[]]>([
  [BodyCode.DebugValue, ["dbg_value", [3, 1, 2, 0]]],
  [BodyCode.ShortDebugValue, ["dbg_value", [3, 1, 2, 0]]],
  [BodyCode.DebugDeclare, ["dbg_declare", [3, 1, 2, 0]]],
  [BodyCode.DebugDeclareValue, ["dbg_declare_value", [3, 1, 2, 0]]],
  [BodyCode.DebugAssign, ["dbg_assign", [3, 1, 2, 4, 6, 5, 0]]],
  [BodyCode.DebugLabel, ["dbg_label", [1, 0]]],
]);

/** Reads the records of one body, operand by operand. */
export class BodyDecoder {
  readonly records: Records;
  private readonly words: Int32Array;
  private readonly parameters: Parameter[];
  private readonly blocks: Draft<BasicBlock>[] = [];
  private readonly instructions: InstructionDraft[] = [];
  /** By value id, less `firstResult`. */
  private readonly results: InstructionDraft[] = [];
  private readonly nameBlocks: RecordId[] = [];
  /** The id that the next result gets. */
  private nextValue: number;
  private record: RecordId = 0;
  private at = 0;
  private end = 0;

  constructor(
    readonly view: BitcodeView,
    private readonly body: BodyIndex,
    signature: Type,
  ) {
    this.records = view.bitcode.records;
    this.words = this.records.words;
    this.nextValue = body.firstResult;
    this.parameters = signature.parts.slice(1).map((type, index) => ({ kind: "parameter", type, index }));
  }

  decode(): Body {
    const { view, body, records, words, parameters, blocks, instructions } = this;
    const { roles } = records;
    let bundles: Instruction["bundles"][number][] = [];
    let location: RecordNode | undefined;
    let last = newInstruction(view.types.void);
    let blockCount = 0;
    let isBlockOpen = false;
    const end = records.next(body.block);
    for (let record = body.block + Word.BlockContents; record < end; record = this.end) {
      const code = words[record];
      this.open(record);
      if (code === BLOCK) {
        if (records.isBlock(record, Block.Attachments)) this.attach(record);
        if (records.isBlock(record, Block.Names)) this.nameBlocks.push(record);
      } else if (roles[record] & RecordFlag.Instruction) {
        if (!isBlockOpen) this.blockAt(blockCount++).start = instructions.length;
        const yields = roles[record] & RecordFlag.Yields;
        last = yields ? this.resultAt(this.nextValue) : newInstruction(view.types.void);
        last.place = instructions.push(last) - 1;
        decodeInstruction(code, this, last);
        if (bundles.length > 0) [last.bundles, bundles] = [bundles, []];
        if (yields) this.nextValue++;
        isBlockOpen = !TERMINATORS.has(last.opcode);
      } else if (code === BodyCode.Location) last.location = location = new RecordNode(view, record, body, NONE);
      else if (code === BodyCode.SameLocation) last.location = location;
      else if (code === BodyCode.Bundle) bundles.push(this.bundle());
      // Debug records are stored after the instruction that they come before.
      else if (DEBUG_RECORDS.has(code)) this.debugRecord(code, last);
    }
    if (isBlockOpen || blockCount === 0) records.fail(body.block, "a function ends in the middle of a block");
    if (blocks.length > blockCount) records.fail(body.block, "an instruction refers to a block that is not there");
    return { parameters, blocks, instructions, names: () => this.names() };
  }

  get left(): number {
    return this.end - this.at;
  }

  literal(): number {
    if (this.at >= this.end) this.fail("an instruction is cut short");
    return this.words[this.at++] >>> 0;
  }

  /** A last operand that is left out where it is 0. */
  optional(): number {
    return this.at < this.end ? this.literal() : 0;
  }

  type(): Type {
    return this.view.types.byId[this.literal()] ?? this.fail("an instruction has no type");
  }

  /** A value whose type is known from elsewhere, stored as its distance from the next result. */
  value(distance = this.literal() | 0): Value {
    return this.valueAt(this.nextValue - distance);
  }

  /** The same, but one that comes later in the body is followed by its type. */
  typed(): Value {
    const distance = this.literal() | 0;
    if (distance > 0) return this.value(distance);
    const later = this.resultAt(this.nextValue - distance);
    later.type = this.type();
    return later;
  }

  valueAt(id: number): Value {
    const { body } = this;
    if (id >= body.firstResult) return this.resultAt(id);
    const parameter = id - body.firstConstant + this.parameters.length;
    return parameter >= 0 && id < body.firstConstant ? this.parameters[parameter] : this.view.constants.at(id, body);
  }

  /** Only here can metadata hold the body's own values. */
  metadata(id = this.nextValue - (this.literal() | 0), isListed = false): Value {
    const { view, body, records } = this;
    const record = view.bitcode.metadataRecord(id, body) ?? this.fail("metadata is missing");
    const code = view.bitcode.metadataCode(id, body);
    if (code === MetadataCode.Value) return this.valueAt(records.operand(record, 1));
    if (isListed) this.fail("an argument list holds what is no value");
    if (code !== MetadataCode.ArgumentList) return view.metadata(id, body);
    return listNode(
      view.types.metadata,
      "DIArgList",
      records.operandList(record).map((item) => this.metadata(item, true)),
    );
  }

  block(): BasicBlock {
    return this.blockAt(this.literal());
  }

  known(word: string | undefined): string {
    return word ?? this.records.refuse(this.record, "an operator or ordering");
  }

  fail(fault: string): never {
    return this.records.fail(this.record, fault);
  }

  private open(record: RecordId): void {
    this.record = record;
    this.at = record + Word.Operands;
    this.end = this.records.next(record);
  }

  private resultAt(id: number): InstructionDraft {
    const { results } = this;
    const index = id - this.body.firstResult;
    if (index > this.records.length(this.body.block)) this.fail("a function refers to a value that is not there");
    while (results.length <= index) results.push(newInstruction(this.view.types.void));
    return results[index];
  }

  private blockAt(index: number): Draft<BasicBlock> {
    const { blocks } = this;
    if (index > this.records.length(this.body.block)) this.fail("an instruction refers to a block that is not there");
    while (blocks.length <= index)
      blocks.push({ kind: "block", type: this.view.types.label, index: blocks.length, start: NONE });
    return blocks[index];
  }

  private bundle(): Instruction["bundles"][number] {
    const tag = this.records.text(this.view.bitcode.tables[Space.BundleTag][this.literal()]);
    const operands: Value[] = [];
    while (this.left > 0) {
      const isMetadata = this.words[this.at] === BUNDLED_METADATA;
      if (isMetadata) this.at++;
      operands.push(isMetadata ? this.metadata() : this.typed());
    }
    return { tag, operands };
  }

  private debugRecord(code: BodyCode, instruction: InstructionDraft): void {
    const [name, indexes] = DEBUG_RECORDS.get(code)!;
    const items = indexes.map((index) => {
      this.at = this.record + Word.Operands + index;
      return code === BodyCode.ShortDebugValue && index === 3 ? this.typed() : this.metadata(this.literal());
    });
    const record = listNode(this.view.types.metadata, name, items);
    if (instruction.records.length === 0) instruction.records = [record];
    else (instruction.records as (typeof record)[]).push(record);
  }

  private attach(block: RecordId): void {
    const { records, view } = this;
    for (const entry of records.contents(block)) {
      const instruction = records.length(entry) % 2 === 1 && this.instructions[records.operand(entry, 0)];
      if (!instruction) continue;
      const attachments = Array<Attachment>(records.length(entry) >> 1);
      for (let index = 0; index < attachments.length; index++) {
        const kind = records.operand(entry, 2 * index + 1);
        attachments[index] = view.attachment(kind, records.operand(entry, 2 * index + 2), this.body);
      }
      instruction.attachments = attachments;
    }
  }

  private names(): Map<Local, string> {
    const { records } = this;
    const names = new Map<Local, string>();
    for (const block of this.nameBlocks) {
      for (const entry of records.contents(block)) {
        const id = records.operand(entry, 0);
        const local = records.code(entry) === Code.BlockName ? this.blocks[id] : this.valueAt(id);
        const isLocal = local?.kind === "instruction" || local?.kind === "block" || local?.kind === "parameter";
        if (isLocal && records.length(entry) > 1) names.set(local, records.text(entry, 1));
      }
    }
    return names;
  }
}
