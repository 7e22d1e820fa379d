import { NONE, type Place, type SymbolId } from "../../module/module.ts";
import { UseGraphBuilder, UseKind } from "../../module/uses.ts";
import { afterRange } from "../attributes.ts";
import type { Bitcode, BodyIndex, Entity } from "../bitcode.ts";
import { BUNDLED_METADATA, ConstantCode, MetadataCode } from "../codes.ts";
import {
  CONSTANTS,
  RecordFlag,
  Letter,
  METADATA,
  type Pattern,
  type Patterns,
  Role,
  Space,
  STRING_TYPE_13,
} from "../schema.ts";
import { type RecordId, Word } from "../stream/records.ts";

const SPACE_NAMES = [
  "a type",
  "an attribute group",
  "an attribute list",
  "a comdat",
  "a section",
  "a collector",
  "a metadata kind",
  "a bundle tag",
  "a synchronization scope",
  "a value",
  "metadata",
];

/**
 * Applies the schema: checks each id, and leaves its `Role` beside it. On the way it collects the uses of symbols, and
 * the entities that each body mentions.
 */
export class Marker {
  readonly uses: UseGraphBuilder;
  /** The kind of use that a symbol among the operands is now, or NONE where it is no use. */
  useKind: UseKind | typeof NONE = NONE;
  place: Place = NONE;
  /** The id that the next result gets. */
  nextValue = 0;
  /** The highest id of a local value that was mentioned, which only the end of the body can check. */
  highestValue = 0;

  private readonly words: Int32Array;
  private readonly roles: Uint8Array;
  private readonly valueCount: number;
  private readonly metadataCount: number;
  private user: SymbolId = NONE;
  private body: BodyIndex | undefined = undefined;
  private record: RecordId = 0;
  /** By entity, the function that mentioned it last. */
  private readonly lastUser: Int32Array;
  private readonly constantsSeen = new Set<number>();

  constructor(private readonly bitcode: Bitcode) {
    this.words = bitcode.records.words;
    this.roles = bitcode.records.roles;
    this.valueCount = bitcode.counts[Space.Value];
    this.metadataCount = bitcode.counts[Space.Metadata];
    this.uses = new UseGraphBuilder(bitcode.symbolCount);
    this.lastUser = new Int32Array(bitcode.firstEntity[Space.Count]).fill(NONE);
  }

  /** What is marked from now on belongs to this symbol, or to its body. */
  begin(user: SymbolId, body?: BodyIndex): void {
    this.user = user;
    this.body = body;
    this.place = NONE;
    this.highestValue = 0;
    if (this.constantsSeen.size > 0) this.constantsSeen.clear();
  }

  /** `noun` names the block's records in the refusal of an unknown one. */
  mark(record: RecordId, patterns: Patterns, noun: string): void {
    const code = this.words[record];
    this.apply(record, patterns[code] ?? this.bitcode.records.refuse(record, `${noun} record ${code}`));
  }

  apply(record: RecordId, pattern: Pattern): void {
    const { words } = this;
    this.record = record;
    let at = record + Word.Operands;
    const end = at + words[record + Word.Length];
    for (let index = 0, repeat = NONE; at < end; at++) {
      if (index === pattern.length) {
        if (repeat === NONE) return;
        index = repeat;
      }
      const letter: Letter = pattern[index++];
      // The commonest letters come first, and the rest are kept out of this loop.
      if (letter === Letter.Literal) continue;
      if (letter === Letter.TypedRelative) at = this.typedRelative(at, end);
      else if (letter === Letter.OptionalMetadata) this.optionalMetadata(at);
      else if (letter === Letter.Type) this.id(at, Space.Type, 0);
      else if (letter === Letter.Relative) this.relative(at);
      else if (letter === Letter.Repeat) {
        repeat = index;
        at--;
      } else at = this.applyLetter(letter, at, end);
    }
  }

  /** Returns the position of the last operand that the letter takes. */
  private applyLetter(letter: Letter, at: number, end: number): number {
    const { words, record } = this;
    const { records } = this.bitcode;
    const operand = words[at];
    if (letter === Letter.Metadata) this.metadata(at, 0);
    else if (letter === Letter.AttributeList) this.optionalId(at, Space.AttributeList);
    else if (letter === Letter.Kind) this.id(at, Space.Kind, 0);
    else if (letter === Letter.Value) this.absolute(at, 0);
    else if (letter === Letter.Incoming) {
      const distance = operand & 1 ? -(operand >>> 1) : operand >>> 1;
      if (at + 1 < end) this.value(at, this.nextValue - distance, Role.SignedRelative, Role.Literal);
    } else if (letter === Letter.OptionalValue) {
      if (operand !== 0) this.absolute(at, 1);
    } else if (letter === Letter.Comdat) this.optionalId(at, Space.Comdat);
    else if (letter === Letter.Section) this.optionalId(at, Space.Section);
    else if (letter === Letter.Collector) this.optionalId(at, Space.Collector);
    else if (letter === Letter.AttributeGroup) this.id(at, Space.AttributeGroup, 1);
    else if (letter === Letter.BundleTag) this.id(at, Space.BundleTag, 0);
    else if (letter === Letter.SyncScope) {
      // Single-thread and system scope have fixed numbers.
      if (operand !== 0 && operand !== 1) this.id(at, Space.SyncScope, 0);
    } else if (letter === Letter.WeakValue) {
      if (this.isWeak(operand)) this.weak(at, operand, Role.WeakValue);
      else this.absolute(at, 0);
    } else if (letter === Letter.WeakRelative) {
      if (this.isWeak(this.nextValue - operand)) this.weak(at, this.nextValue - operand, Role.WeakRelative);
      else this.relative(at);
    } else if (letter === Letter.Size) {
      const bit = words[record] === MetadataCode.CompositeType ? 4 : 2;
      if (words[record + Word.Operands] & bit) this.optionalMetadata(at);
    } else if (letter === Letter.Closed) {
      for (; at < end; at++)
        if (words[at] !== 0) records.refuse(record, `a new field in debug record ${words[record]}`);
    } else if (letter === Letter.BundleOperand) {
      if (operand !== BUNDLED_METADATA || at + 1 === end) return this.typedRelative(at, end);
      this.relativeMetadata(++at);
    } else if (letter === Letter.Types) {
      for (let count = operand; count > 0 && at + 1 < end; count--) this.id(++at, Space.Type, 0);
    } else if (letter === Letter.WideInteger) return at + records.upperHalfAt(at);
    else if (letter === Letter.Range) {
      const first = record + Word.Operands;
      return first + afterRange(records, record, at + 1 - first, operand) - 1;
    }
    return at;
  }

  /** The operand at `at` is a module-level id plus `bias`. */
  id(at: number, space: Space, bias: number): void {
    const id = this.words[at] - bias;
    if (id < 0 || id >= this.bitcode.counts[space]) this.missing(space);
    this.roles[at] = Role.Id + 2 * space + bias;
    this.mention(this.bitcode.firstEntity[space] + id);
  }

  private optionalId(at: number, space: Space): void {
    if (this.words[at] !== 0) this.id(at, space, 1);
  }

  private mention(entity: Entity): void {
    if (this.body === undefined || this.lastUser[entity] === this.user) return;
    this.lastUser[entity] = this.user;
    this.bitcode.references[this.bitcode.referenceCount++] = entity;
  }

  relative(at: number): void {
    this.value(at, this.nextValue - this.words[at], Role.Relative, Role.Literal);
  }

  /** Returns the position of the type, if one follows. */
  typedRelative(at: number, end: number): number {
    this.relative(at);
    if (this.words[at] > 0) return at;
    if (at + 1 >= end) this.missing(Space.Type);
    this.id(at + 1, Space.Type, 0);
    return at + 1;
  }

  private absolute(at: number, bias: number): void {
    this.value(at, this.words[at] - bias, Role.Id + 2 * Space.Value + bias, Role.LocalValue);
  }

  private value(at: number, value: number, moduleRole: Role, localRole: Role): void {
    const { body } = this;
    if (value < this.valueCount) {
      if (value < 0) this.missing(Space.Value);
      this.roles[at] = moduleRole;
      this.mention(this.bitcode.firstEntity[Space.Value] + value);
    } else {
      if (body === undefined) this.missing(Space.Value);
      this.roles[at] = localRole;
      if (value > this.highestValue) this.highestValue = value;
      if (value >= body.firstResult || value < body.firstConstant) return;
    }
    if (this.useKind !== NONE) this.use(value, this.useKind);
  }

  /** Notes a use of each symbol in a symbol or constant. */
  use(value: number, kind: UseKind): void {
    const { bitcode, body } = this;
    if (value < bitcode.symbolCount) this.uses.add(this.user, value, kind, this.place);
    else if (this.roles[bitcode.valueRecord(value, body)] & RecordFlag.Composite) this.useWithin(value, kind);
  }

  private useWithin(constant: number, kind: UseKind): void {
    const { bitcode, body } = this;
    bitcode.forEachSymbolIn(constant, body, this.constantsSeen, (symbol, isBlockAddress) => {
      const inner = isBlockAddress ? UseKind.BlockAddress : body ? UseKind.Address : kind;
      this.uses.add(this.user, symbol, inner, this.place);
    });
  }

  /** Whether the value may mention a symbol. LLVM keeps every constant that metadata holds at module level. */
  private isWeak(value: number): boolean {
    if (value < 0 || value >= this.valueCount) return false;
    return (
      value < this.bitcode.symbolCount || (this.roles[this.bitcode.valueRecord(value)] & RecordFlag.Composite) !== 0
    );
  }

  private weak(at: number, value: number, role: Role): void {
    this.roles[at] = role;
    const { bitcode } = this;
    if (this.body) bitcode.references[bitcode.referenceCount++] = ~(bitcode.firstEntity[Space.Value] + value);
  }

  private optionalMetadata(at: number): void {
    if (this.words[at] !== 0) this.metadata(at, 1);
  }

  private metadata(at: number, bias: number): void {
    const id = this.words[at] - bias;
    this.mentionMetadata(id);
    this.roles[at] = id < this.metadataCount ? Role.Id + 2 * Space.Metadata + bias : Role.LocalMetadata;
  }

  relativeMetadata(at: number): void {
    this.mentionMetadata(this.nextValue - this.words[at]);
    this.roles[at] = Role.RelativeMetadata;
  }

  private mentionMetadata(id: number): void {
    const { bitcode, body } = this;
    if (id >= 0 && id < this.metadataCount) this.mention(bitcode.firstEntity[Space.Metadata] + id);
    else if (id < 0 || !body || id + body.metadataShift >= bitcode.tables[Space.Metadata].length)
      this.missing(Space.Metadata);
  }

  markConstants(block: RecordId): void {
    const { records } = this.bitcode;
    const { words, roles } = this;
    const end = records.next(block);
    for (let record = block + Word.BlockContents; record < end; record = records.next(record)) {
      const code: ConstantCode = words[record];
      this.mark(record, CONSTANTS, "constant");
      if (code === ConstantCode.SetType && records.length(record) === 0) this.missing(Space.Type);
      if (COMPOSITE[code]) roles[record] = RecordFlag.Composite;
    }
  }

  /** Returns whether the block has debug nodes. */
  markMetadata(block: RecordId): boolean {
    const { records } = this.bitcode;
    let hasDebugNodes = false;
    const end = records.next(block);
    for (let record = block + Word.BlockContents; record < end; record = records.next(record)) {
      const code: MetadataCode = this.words[record];
      if (code === MetadataCode.StringType && records.length(record) < 9) this.apply(record, STRING_TYPE_13);
      else this.mark(record, METADATA, "metadata");
      if (code === MetadataCode.Value && records.length(record) !== 2) this.missing(Space.Value);
      const isDebug = !PLAIN_METADATA[code];
      hasDebugNodes ||= isDebug;
      this.markNodeOperands(record, isDebug);
    }
    return hasDebugNodes;
  }

  /** Finds the operands that turn null with a dropped symbol, and passes on that a node is debug info. */
  private markNodeOperands(record: RecordId, isDebug: boolean): void {
    const { bitcode, words, roles } = this;
    const isNode = words[record] !== MetadataCode.ArgumentList && words[record] !== MetadataCode.Location;
    for (let at = record + Word.Operands, end = bitcode.records.next(record); isNode && at < end; at++) {
      if (roles[at] !== Role.Id + 2 * Space.Metadata + 1 && roles[at] !== Role.LocalMetadata) continue;
      const id = words[at] - 1;
      if (id < 0) continue;
      if (isDebug && id < this.metadataCount) bitcode.isDebugMetadata[id] = 1;
      const held = bitcode.metadataRecord(id, this.body);
      if (held < 0 || words[held] !== MetadataCode.Value) continue;
      // In a debug node, LLVM leaves poison where a constant expression was.
      const value = words[held + Word.Operands + 1];
      if (this.isWeak(value) && (!isDebug || value < bitcode.symbolCount)) roles[at] = Role.WeakMetadata;
    }
  }

  missing(space: Space): never {
    return this.bitcode.records.fail(this.record, `a record refers to ${SPACE_NAMES[space]} that is not there`);
  }
}

const COMPOSITE = CONSTANTS.map((pattern) => pattern?.includes(Letter.Value) === true);

const PLAIN_CODES = [
  MetadataCode.Strings,
  MetadataCode.Value,
  MetadataCode.Tuple,
  MetadataCode.DistinctTuple,
  MetadataCode.List,
  MetadataCode.ListName,
  MetadataCode.SymbolAttachments,
  MetadataCode.Index,
  MetadataCode.IndexOffset,
];

/** By code: false for the nodes of debug info. */
export const PLAIN_METADATA = METADATA.map((_, code) => PLAIN_CODES.includes(code));
