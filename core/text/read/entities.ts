import { NONE } from "../../module/module.ts";
import { decodeName } from "../../module/name-bytes.ts";
import { nameText, unescape } from "../../module/spelling.ts";
import { isDigit, type Lexer, type Span, Token } from "../syntax/lexer.ts";
import { IntList } from "./int-list.ts";

/** Anything that the text defines by name or number: a symbol, type, comdat, attribute group or metadata node. */
export type Entity = number;

/** The token that names an entity. */
export type EntityKind = Token.Global | Token.Local | Token.Comdat | Token.Group | Token.Node;

const NUMBERED = 0x100;
const MAX_NUMBER = 2 ** 32 - 1;

enum EntityField {
  Kind,
  /** Of its name. For a numbered entity, the number. */
  Hash,
  NameStart,
  NameEnd,
  Start,
  BodyStart,
  End,
  FirstMark,
  /** How many entities are defined above it. */
  Order,
  Count,
}

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Gives every name a number at first sight, straight from its bytes, and remembers where it is defined. */
export class Entities {
  count = 0;
  private readonly rows: IntList;
  private readonly definitions: IntList;
  private readonly view: DataView;
  /** The names that are written with escapes, without them. All others are ranges of the text. */
  private readonly unescaped = new Map<Entity, DataView>();
  private slots = new Int32Array(64).fill(NONE);

  constructor(private readonly bytes: Uint8Array) {
    this.view = viewOf(bytes);
    this.rows = new IntList(bytes.length / 12);
    this.definitions = new IntList(bytes.length / 100);
  }

  /** The entity that the lexer's token names. `@a`, `@"a"` and `@"\61"` are one name, but `@"1"` is not `@1`. */
  at(lexer: Lexer): Entity {
    const { bytes, view } = this;
    const { start, end, token } = lexer;
    if (bytes[start + 1] === Token.String) {
      if (!lexer.hasEscapes) return this.named(token, view, start + 2, end - 1);
      const name = unescape(bytes.subarray(start + 2, end - 1));
      return this.named(token, viewOf(name), 0, name.length);
    }
    if (!isDigit(bytes[start + 1])) return this.named(token, view, start + 1, end);
    let number = 0;
    let at = start + 1;
    while (at < end && isDigit(bytes[at])) number = number * 10 + bytes[at++] - 0x30;
    if (at === end && number <= MAX_NUMBER) return this.numbered(token, number);
    throw lexer.mistake(`${lexer.shown()} is neither a name nor a number`, "A name must not start with a digit.");
  }

  numbered(kind: EntityKind, number: number): Entity {
    return this.intern(kind | NUMBERED, number | 0, this.view, 0, 0);
  }

  /** The entity of another kind with the same name. */
  namesake(entity: Entity, kind: EntityKind): Entity {
    const start = this.field(entity, EntityField.NameStart);
    const end = this.field(entity, EntityField.NameEnd);
    return this.intern(kind, this.field(entity, EntityField.Hash), this.nameView(entity), start, end);
  }

  /** `bodyStart` is where the text after the `=` starts. */
  define(entity: Entity, start: number, bodyStart: number, end: number, firstMark: number): void {
    const { values } = this.rows;
    const row = entity * EntityField.Count;
    values[row + EntityField.Start] = start;
    values[row + EntityField.BodyStart] = bodyStart;
    values[row + EntityField.End] = end;
    values[row + EntityField.FirstMark] = firstMark;
    values[row + EntityField.Order] = this.definitions.length;
    this.definitions.push(entity);
  }

  kind(entity: Entity): EntityKind {
    return this.field(entity, EntityField.Kind) & ~NUMBERED;
  }

  isNumbered(entity: Entity): boolean {
    return this.field(entity, EntityField.Kind) >= NUMBERED;
  }

  isDefined(entity: Entity): boolean {
    return this.end(entity) > 0;
  }

  start(entity: Entity): number {
    return this.field(entity, EntityField.Start);
  }

  end(entity: Entity): number {
    return this.field(entity, EntityField.End);
  }

  body(entity: Entity): Span {
    return { start: this.field(entity, EntityField.BodyStart), end: this.end(entity) };
  }

  /** The first mark in or after its definition. */
  firstMark(entity: Entity): number {
    return this.field(entity, EntityField.FirstMark);
  }

  /** Without sigil, quotes or escapes. Empty if it is numbered. */
  name(entity: Entity): string {
    const { buffer, byteOffset } = this.nameView(entity);
    const start = this.field(entity, EntityField.NameStart);
    return decodeName(new Uint8Array(buffer, byteOffset + start, this.field(entity, EntityField.NameEnd) - start));
  }

  number(entity: Entity): number {
    return this.field(entity, EntityField.Hash) >>> 0;
  }

  spelling(entity: Entity): string {
    const sigil = this.kind(entity) === Token.Node ? "!" : String.fromCharCode(this.kind(entity));
    return sigil + (this.isNumbered(entity) ? this.number(entity) : nameText(this.name(entity)));
  }

  ofKind(kind: EntityKind): Entity[] {
    const found: Entity[] = [];
    for (let entity = 0; entity < this.count; entity++) if (this.kind(entity) === kind) found.push(entity);
    return found;
  }

  inTextOrder(entities: readonly Entity[]): Int32Array {
    const sorted = new Int32Array(entities.length);
    for (let index = 0; index < sorted.length; index++) sorted[index] = this.field(entities[index], EntityField.Order);
    sorted.sort();
    for (let index = 0; index < sorted.length; index++) sorted[index] = this.definitions.values[sorted[index]];
    return sorted;
  }

  private field(entity: Entity, field: EntityField): number {
    return this.rows.values[entity * EntityField.Count + field];
  }

  private nameView(entity: Entity): DataView {
    return this.unescaped.get(entity) ?? this.view;
  }

  /** Mangled names have hundreds of bytes, so they are hashed and compared four at a time. */
  private named(kind: EntityKind, view: DataView, start: number, end: number): Entity {
    let hash = 0;
    let at = start;
    for (; at + 4 <= end; at += 4) hash = mix(hash ^ view.getInt32(at, true));
    for (; at < end; at++) hash = mix(hash ^ view.getUint8(at));
    return this.intern(kind, hash, view, start, end);
  }

  private intern(kind: number, hash: number, view: DataView, start: number, end: number): Entity {
    const { slots, rows } = this;
    const mask = slots.length - 1;
    let slot = hash & mask;
    for (; slots[slot] !== NONE; slot = (slot + strideOf(hash)) & mask) {
      const entity = slots[slot];
      if (this.field(entity, EntityField.Hash) !== hash || this.field(entity, EntityField.Kind) !== kind) continue;
      if (kind >= NUMBERED || this.hasName(entity, view, start, end)) return entity;
    }
    const entity = (slots[slot] = this.count++);
    const row = rows.extend(EntityField.Count);
    rows.values[row + EntityField.Kind] = kind;
    rows.values[row + EntityField.Hash] = hash;
    rows.values[row + EntityField.NameStart] = start;
    rows.values[row + EntityField.NameEnd] = end;
    if (view !== this.view) this.unescaped.set(entity, view);
    if (this.count * 2 > slots.length) this.grow();
    return entity;
  }

  private hasName(entity: Entity, view: DataView, start: number, end: number): boolean {
    const name = this.nameView(entity);
    const shift = this.field(entity, EntityField.NameStart) - start;
    if (this.field(entity, EntityField.NameEnd) !== end + shift) return false;
    let at = start;
    while (at + 4 <= end && view.getInt32(at, true) === name.getInt32(at + shift, true)) at += 4;
    while (at < end && view.getUint8(at) === name.getUint8(at + shift)) at++;
    return at === end;
  }

  private grow(): void {
    const slots = new Int32Array(this.slots.length * 4).fill(NONE);
    const mask = slots.length - 1;
    for (let entity = 0; entity < this.count; entity++) {
      const hash = this.field(entity, EntityField.Hash);
      let slot = hash & mask;
      while (slots[slot] !== NONE) slot = (slot + strideOf(hash)) & mask;
      slots[slot] = entity;
    }
    this.slots = slots;
  }
}

function mix(value: number): number {
  const product = Math.imul(value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** Numbers take neighbouring slots, which is kind to the processor's cache, so a collision must leap. */
function strideOf(hash: number): number {
  return (mix(hash) >>> 8) | 1;
}
