import { cached } from "../../module/cached.ts";
import { type Module, NONE } from "../../module/module.ts";
import type { ImagePart } from "../../module/plan.ts";
import type { Bitcode, BitcodeFile, BodyIndex, Entity } from "../bitcode.ts";
import { Role, Space } from "../schema.ts";
import type { Renumbering } from "../stream/encode.ts";
import { type RecordId, type Records, Word } from "../stream/records.ts";

/** The stamp of what stays in from one image to the next. */
const PINNED = 2 ** 31 - 1;
const NOTHING = new Int32Array(0);

/**
 * What one part of an image holds of its module, and the new id of each such thing. It is used again for image after
 * image, and a new stamp stands in for clearing it, so that an image costs what it holds and no more.
 */
export class Numbering implements Renumbering {
  readonly bitcode: Bitcode;
  readonly records: Records;
  /** By entity. */
  readonly ids: Int32Array;
  /** Weak values that do not survive. Poison takes their place. */
  readonly deadValues = new Set<number>();
  /** Tuples of which only some items stay, by record. */
  readonly prunedTuples = new Map<RecordId, readonly number[]>();
  /** The body that is being written, and the old id of its next result. */
  body: BodyIndex | undefined = undefined;
  nextValue = 0;
  /** What is added to the ids of a body's own values and metadata. */
  valueShift = 0;
  metadataShift = 0;

  private readonly stamps: Int32Array;
  private stamp = 0;
  private pinned: Int32Array = NOTHING;
  /** What has been reached, symbols and pinned metadata aside. From `walked` on, its records are yet to be followed. */
  private readonly reached: Int32Array;
  private reachedCount = 0;
  private walked = 0;
  private readonly weakValues: number[] = [];
  /** By `Space`, where it starts in `reached` once that is sorted. */
  private readonly starts = new Int32Array(Space.Count + 1);
  /** By a `Role` that is a module-level id: what makes an entity of the operand. */
  private readonly offsets = new Int32Array(Role.LocalValue);
  /** By entity. */
  private readonly definitions: Int32Array;
  private readonly firstValue: Entity;
  private readonly firstMetadata: Entity;

  constructor(readonly module: BitcodeFile) {
    const { bitcode } = module;
    const { firstEntity, tables, counts } = bitcode;
    const count = firstEntity[Space.Count];
    this.bitcode = bitcode;
    this.records = bitcode.records;
    this.ids = new Int32Array(count);
    this.stamps = new Int32Array(count);
    this.reached = new Int32Array(count);
    this.definitions = new Int32Array(count);
    this.firstValue = firstEntity[Space.Value];
    this.firstMetadata = firstEntity[Space.Metadata];
    tables.forEach((table, space) => {
      this.offsets.set([firstEntity[space], firstEntity[space] - 1], Role.Id + 2 * space);
      this.definitions.set(table.slice(0, counts[space]), firstEntity[space]);
    });
  }

  /** Starts on an image that holds these symbols. What they need is up to their edits, so none is followed. */
  reset(symbols: Uint32Array): void {
    this.stamp++;
    this.reachedCount = this.walked = this.weakValues.length = 0;
    this.body = undefined;
    if (this.deadValues.size > 0) this.deadValues.clear();
    if (this.prunedTuples.size > 0) this.prunedTuples.clear();
    for (let index = 0; index < symbols.length; index++) this.stamps[this.firstValue + symbols[index]] = this.stamp;
  }

  /** This metadata gets the first ids, in this order, and counts as reached until other metadata is pinned. */
  pin(metadata: Int32Array): void {
    if (metadata === this.pinned) return;
    const { stamps, ids, pinned, firstMetadata } = this;
    for (let index = 0; index < pinned.length; index++) stamps[firstMetadata + pinned[index]] = 0;
    for (let index = 0; index < metadata.length; index++) {
      stamps[firstMetadata + metadata[index]] = PINNED;
      ids[firstMetadata + metadata[index]] = index;
    }
    this.pinned = metadata;
  }

  has(space: Space, id: number): boolean {
    return this.stamps[this.bitcode.firstEntity[space] + id] >= this.stamp;
  }

  idOf(space: Space, id: number): number {
    return this.ids[this.bitcode.firstEntity[space] + id];
  }

  setId(space: Space, id: number, newId: number): void {
    this.ids[this.bitcode.firstEntity[space] + id] = newId;
  }

  /** Negative for a metadata string. */
  recordOf(entity: Entity): RecordId {
    return this.definitions[entity];
  }

  /** The entity in an operand whose role is a module-level id. */
  entityOf(operand: number, role: Role): Entity {
    return this.offsets[role] + operand;
  }

  reach(space: Space, id: number): void {
    this.reachEntity(this.bitcode.firstEntity[space] + id);
  }

  reachOperand(operand: number, role: Role): void {
    if (role < Role.Id) return;
    if (role < Role.LocalValue) this.reachEntity(this.offsets[role] + operand);
    else if (role === Role.WeakMetadata) this.reachEntity(this.firstMetadata + operand - 1);
    else if (role === Role.WeakValue) this.weakValues.push(operand);
  }

  reachFromRecord(record: RecordId): void {
    const { words, roles } = this.records;
    const items = this.prunedTuples.size > 0 ? this.prunedTuples.get(record) : undefined;
    if (items) for (const item of items) this.reach(Space.Metadata, item);
    else {
      for (let at = record + Word.Operands, end = at + words[record + Word.Length]; at < end; at++)
        if (roles[at] !== Role.Literal) this.reachOperand(words[at], roles[at]);
    }
  }

  reachFromBody({ firstReference, endReference }: BodyIndex): void {
    const { references } = this.bitcode;
    for (let index = firstReference; index < endReference; index++) {
      const entity = references[index];
      if (entity < 0) this.weakValues.push(~entity - this.firstValue);
      else this.reachEntity(entity);
    }
  }

  /** Reaches all that is needed by what has been reached. It keeps its old order, so what came before its use still does. */
  complete(dropsUnusedConstants: boolean): void {
    this.walk();
    for (const value of this.weakValues) this.settle(value, dropsUnusedConstants);
    this.walk();
    this.sort();
  }

  /** Reaches all that a body mentions, even weakly, and returns what had not been reached before. */
  newIn(body: BodyIndex): Int32Array {
    const start = this.reachedCount;
    this.reachFromBody(body);
    this.walk();
    for (const value of this.weakValues.splice(0)) this.reach(Space.Value, value);
    this.walk();
    return this.reached.subarray(start, this.reachedCount);
  }

  private walk(): void {
    const { constantTypes } = this.bitcode;
    while (this.walked < this.reachedCount) {
      const entity = this.reached[this.walked++];
      const record = this.definitions[entity];
      if (record >= 0) this.reachFromRecord(record);
      if (entity < this.firstValue || entity >= this.firstMetadata) continue;
      const type = constantTypes[entity - this.firstValue];
      if (type === NONE) throw new Error(`The plan lacks ${this.bitcode.name(record)}, which it uses.`);
      this.reach(Space.Type, type);
    }
  }

  private sort(): void {
    const { reached, reachedCount, starts } = this;
    reached.subarray(0, reachedCount).sort();
    for (let space = 0, index = 0; space <= Space.Count; space++) {
      while (index < reachedCount && reached[index] < this.bitcode.firstEntity[space]) index++;
      starts[space] = index;
    }
  }

  reachedIn(space: Space): Int32Array {
    const start = this.starts[space];
    const end = this.starts[space + 1];
    return start === end ? NOTHING : this.reached.subarray(start, end);
  }

  renumber(operand: number, role: Role): number {
    if (role < Role.Id) return operand;
    if (role < Role.LocalValue) return this.ids[this.offsets[role] + operand] + (role & 1);
    return this.renumberInBody(operand, role);
  }

  private renumberInBody(operand: number, role: Role): number {
    const { nextValue, valueShift } = this;
    switch (role) {
      case Role.Relative:
      case Role.WeakRelative:
        return nextValue + valueShift - this.ids[this.firstValue + nextValue - operand];
      case Role.LocalMetadata:
        return operand + this.metadataShift;
      case Role.LocalValue:
        return operand + valueShift;
      case Role.SignedRelative:
        return 2 * (nextValue + valueShift - this.ids[this.firstValue + nextValue - (operand >>> 1)]);
      case Role.RelativeMetadata:
        return nextValue + valueShift - this.metadataId(nextValue - operand);
      case Role.WeakValue:
        return this.ids[this.firstValue + operand];
      default:
        return this.holdsDeadValue(operand - 1) ? 0 : this.metadataId(operand - 1) + 1;
    }
  }

  holdsDeadValue(metadata: number): boolean {
    return this.deadValues.has(this.records.operand(this.bitcode.metadataRecord(metadata, this.body), 1));
  }

  /** Of the module's metadata or the body's own. */
  metadataId(id: number): number {
    return id < this.bitcode.counts[Space.Metadata] ? this.ids[this.firstMetadata + id] : id + this.metadataShift;
  }

  private reachEntity(entity: Entity): void {
    if (this.stamps[entity] >= this.stamp) return;
    this.stamps[entity] = this.stamp;
    this.reached[this.reachedCount++] = entity;
  }

  /**
   * Besides values with a lost symbol, LLVM's deletion of dead symbols destroys every constant made of symbols that only
   * metadata holds.
   */
  private settle(value: number, dropsUnusedConstants: boolean): void {
    if (this.has(Space.Value, value) || this.deadValues.has(value)) return;
    const { bitcode } = this;
    let isAlive = true;
    bitcode.forEachSymbolIn(value, undefined, new Set(), (symbol) => {
      isAlive &&= !dropsUnusedConstants && this.has(Space.Value, symbol);
    });
    if (isAlive) return this.reach(Space.Value, value);
    this.deadValues.add(value);
    if (value >= bitcode.symbolCount) this.reach(Space.Type, bitcode.constantTypes[value]);
    else if (bitcode.hasTypedPointers) this.reach(Space.Type, bitcode.valueTypeOf(value));
  }
}

const poolOf = cached<Module, Numbering[]>(() => []);

/** One for each part, ready to start on it. Parts may have the same module. */
export function numberingsFor(parts: readonly ImagePart[]): Numbering[] {
  const numberings: Numbering[] = [];
  for (const { module, symbols } of parts) {
    const pool = poolOf(module);
    let free = pool.find((numbering) => !numberings.includes(numbering));
    if (!free) pool.push((free = new Numbering(module.code as BitcodeFile)));
    free.reset(symbols);
    numberings.push(free);
  }
  return numberings;
}

/** Whether the parts come from several files. */
export function isLinking(parts: readonly Numbering[]): boolean {
  return parts.some(({ module }) => module !== parts[0].module);
}
