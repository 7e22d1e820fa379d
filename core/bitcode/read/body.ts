import { type IndirectCall, type ModuleSymbol, NONE, type SymbolId } from "../../module/module.ts";
import { UseKind } from "../../module/uses.ts";
import type { Draft } from "../../module/view/types.ts";
import type { Bitcode, BodyIndex } from "../bitcode.ts";
import { Block, BodyCode, CallBit, Code, FunctionTypeField, ModuleCode, SymbolField, TypeCode } from "../codes.ts";
import {
  BODIES,
  BODY_FLAGS,
  FUNCTION_ATTACHMENTS,
  INSTRUCTION_ATTACHMENTS,
  NAMES,
  RecordFlag,
  Space,
} from "../schema.ts";
import { BLOCK, type RecordId, type Records, Word } from "../stream/records.ts";
import { listConstants, listMetadata } from "./index-module.ts";
import type { Marker } from "./marker.ts";

function isCall(code: BodyCode): boolean {
  return code === BodyCode.Call || code === BodyCode.Invoke || code === BodyCode.CallBranch;
}

/** Where in `words` a call, invoke or callbr has its function type. The callee follows, then the arguments. */
function signaturePosition({ words }: Records, call: RecordId): number {
  const first = call + Word.Operands;
  if (words[call] === BodyCode.Call) return first + (words[first + 1] & CallBit.HasFastMath ? 3 : 2);
  return first + 4 + (words[call] === BodyCode.CallBranch ? words[first + 3] >>> 0 : 0);
}

/** Indexes function blocks, one after the other. */
export class BodyIndexer {
  /** By twice the signature, plus 1 for an invoke. */
  private readonly indirectCalls = new Map<number, IndirectCall>();

  constructor(
    private readonly bitcode: Bitcode,
    private readonly marker: Marker,
    /** By symbol. */
    private readonly isDebugIntrinsic: Uint8Array,
  ) {}

  /** Fills in what `facts` say of the body. */
  read(symbol: SymbolId, block: RecordId, facts: Draft<ModuleSymbol>): void {
    const { bitcode, marker } = this;
    const { records, tables, counts } = bitcode;
    const signature = bitcode.typeRecord(bitcode.valueTypeOf(symbol));
    const firstConstant = counts[Space.Value] + records.length(signature) - FunctionTypeField.Parameters;
    const body: BodyIndex = {
      block,
      firstConstant,
      firstResult: firstConstant,
      constantShift: tables[Space.Value].length - firstConstant,
      metadataShift: tables[Space.Metadata].length - counts[Space.Metadata],
      attachments: NONE,
      firstReference: bitcode.referenceCount,
      endReference: bitcode.referenceCount,
    };
    bitcode.bodies[symbol] = body;
    marker.begin(symbol, body);
    marker.nextValue = firstConstant;

    const debugBits = this.readRecords(body, facts);
    if (marker.highestValue >= marker.nextValue) records.fail(block, "a function refers to a value that is not there");
    // An image holds all of a body's constants, so even one that no instruction mentions is a use.
    marker.place = NONE;
    for (let value = firstConstant; value < body.firstResult; value++) marker.use(value, UseKind.Address);
    body.endReference = bitcode.referenceCount;
    facts.debugSize = debugBits >>> 3;
    facts.size = Math.max(0, (records.bits(block) >>> 3) - facts.debugSize);
    if (this.indirectCalls.size > 0) {
      facts.indirectCalls = [...this.indirectCalls.values()];
      this.indirectCalls.clear();
    }
  }

  /** Returns the bits of debug info. */
  private readRecords(body: BodyIndex, facts: Draft<ModuleSymbol>): number {
    const { marker } = this;
    const { records } = this.bitcode;
    const { words, roles } = records;
    const end = records.next(body.block);
    let debugBits = 0;
    let place = 0;
    let isAtStart = true;
    for (let record = body.block + Word.BlockContents; record < end; record += Word.Operands + words[record + 1]) {
      const code = words[record];
      let flags: number;
      if (code === BLOCK) flags = this.readBlock(record, body);
      else {
        marker.place = place;
        marker.useKind = code === BodyCode.Bundle ? UseKind.Argument : UseKind.Address;
        marker.mark(record, BODIES, "instruction");
        flags = isCall(code) ? this.readCall(record, body, facts) : BODY_FLAGS[code];
      }
      roles[record] = flags;
      if (flags & RecordFlag.Yields) marker.nextValue++;
      if (flags & RecordFlag.Instruction) place++;
      if (flags & RecordFlag.Debug) debugBits += records.bits(record);
      else if (isAtStart && flags & RecordFlag.Instruction) {
        facts.returnsAtOnce = code === BodyCode.Return && records.length(record) === 0;
        isAtStart = false;
      }
    }
    facts.instructionCount = place;
    return debugBits;
  }

  /** Returns the block's flags. */
  private readBlock(block: RecordId, body: BodyIndex): number {
    const { bitcode, marker } = this;
    const { records } = bitcode;
    const id: Block = records.words[block + Word.BlockId];
    // Constants are uses where instructions mention them. The other blocks name a symbol only in a damaged file.
    marker.useKind = id === Block.Constants ? NONE : UseKind.Address;
    if (id === Block.Constants) {
      if (marker.nextValue !== body.firstResult) records.fail(block, "constants come after instructions");
      listConstants(bitcode, block);
      marker.nextValue = body.firstResult = bitcode.tables[Space.Value].length - body.constantShift;
      marker.markConstants(block);
    } else if (id === Block.Metadata) {
      listMetadata(bitcode, block);
      if (marker.markMetadata(block)) return RecordFlag.Debug;
    } else if (id === Block.Names) {
      for (const record of records.contents(block)) marker.mark(record, NAMES, "name");
    } else if (id === Block.Attachments) {
      for (const record of records.contents(block)) {
        if (records.code(record) !== Code.Attachment) records.refuse(record, "a kind of attachment");
        const isOfFunction = records.length(record) % 2 === 0;
        if (isOfFunction) body.attachments = record;
        marker.apply(record, isOfFunction ? FUNCTION_ATTACHMENTS : INSTRUCTION_ATTACHMENTS);
      }
    } else records.fail(block, "a function holds a block that belongs elsewhere");
    return 0;
  }

  /** Marks what follows the attributes, and returns the call's flags. */
  private readCall(call: RecordId, body: BodyIndex, facts: Draft<ModuleSymbol>): number {
    const { bitcode, marker } = this;
    const { records } = bitcode;
    const { words } = records;
    const end = records.next(call);
    let at = signaturePosition(records, call);
    if (at + 2 > end) records.fail(call, "a call is cut short");
    marker.id(at, Space.Type, 0);
    const signature = words[at++];
    const type = bitcode.typeRecord(signature);
    if (words[type] !== TypeCode.Function) records.fail(call, "a call has no function type");

    const isPlainCall = words[call] === BodyCode.Call;
    const operandKind = isPlainCall ? UseKind.Argument : UseKind.Address;
    const callee = marker.nextValue - words[at];
    const target = callee < 0 ? NONE : bitcode.valueRecord(callee, body);
    const isSymbol = callee >= 0 && callee < bitcode.symbolCount;
    const isRegular =
      isSymbol &&
      words[target] === ModuleCode.Function &&
      words[target + Word.Operands + SymbolField.Type] === signature;
    marker.useKind = isRegular ? (isPlainCall ? UseKind.Call : UseKind.Invoke) : operandKind;
    at = marker.typedRelative(at, end) + 1;
    if (!isRegular && isPlainCall) facts.hasIrregularCall = true;
    if (target === NONE) {
      const key = 2 * signature + Number(!isPlainCall);
      if (!this.indirectCalls.has(key))
        this.indirectCalls.set(key, { signature, place: marker.place, isInvoke: !isPlainCall });
    }

    marker.useKind = operandKind;
    const typeEnd = records.next(type);
    for (let parameter = type + Word.Operands + FunctionTypeField.Parameters; parameter < typeEnd; parameter++, at++) {
      if (at >= end) records.fail(call, "a call is cut short");
      const code = bitcode.typeCode(words[parameter]);
      if (code === TypeCode.Metadata) marker.relativeMetadata(at);
      else if (code !== TypeCode.Label) marker.relative(at);
    }
    while (at < end) at = marker.typedRelative(at, end) + 1;

    const yields = bitcode.typeCode(words[type + Word.Operands + FunctionTypeField.Result]) !== TypeCode.Void;
    return (
      RecordFlag.Instruction |
      (yields ? RecordFlag.Yields : 0) |
      (isSymbol && this.isDebugIntrinsic[callee] ? RecordFlag.Debug : 0)
    );
  }
}
