import { NONE } from "../../module/module.ts";
import { decodeName } from "../../module/name-bytes.ts";
import { isDigit, type Lexer, type Span, Token } from "../syntax/lexer.ts";
import { spellName, unescape } from "../syntax/spelling.ts";
import { IntList } from "./int-list.ts";

/** Anything that the text defines by name or number: a symbol, type, comdat, attribute group or metadata node. */
export type Entity = number;

/** The token that names an entity. */
export type EntityKind = Token.Global | Token.Local | Token.Comdat | Token.Group | Token.Node;

const NUMBERED = 0x100;

const enum Field {
  Kind,
  Hash,
  KeyStart,
  KeyEnd,
  Start,
  BodyStart,
  End,
  Count,
}

/** Gives every name a number at first sight, straight from its bytes, and remembers where it is defined. */
export class Entities {
  count = 0;
  private readonly rows = new IntList();
  private keys = new Uint8Array(256);
  private keysLength = 0;
  private slots = new Int32Array(64).fill(NONE);

  /** The entity that the lexer's token names. `@a`, `@"a"` and `@"\61"` are one name, but `@"1"` is not `@1`. */
  at({ bytes, start, end, token }: Lexer): Entity {
    let from = start + 1;
    if (bytes[from] === Token.String) {
      const name = unescape(bytes.subarray(from + 1, end - 1));
      return this.intern(token, name, 0, name.length);
    }
    if (!isDigit(bytes[from])) return this.intern(token, bytes, from, end);
    while (bytes[from] === 0x30 && from + 1 < end) from++;
    return this.intern(token | NUMBERED, bytes, from, end);
  }

  numbered(kind: EntityKind, number: number): Entity {
    const digits = new TextEncoder().encode(String(number));
    return this.intern(kind | NUMBERED, digits, 0, digits.length);
  }

  /** `bodyStart` is where the text after the `=` starts. */
  define(entity: Entity, start: number, bodyStart: number, end: number): void {
    const { values } = this.rows;
    values[entity * Field.Count + Field.Start] = start;
    values[entity * Field.Count + Field.BodyStart] = bodyStart;
    values[entity * Field.Count + Field.End] = end;
  }

  kind(entity: Entity): EntityKind {
    return this.field(entity, Field.Kind) & ~NUMBERED;
  }

  isNumbered(entity: Entity): boolean {
    return this.field(entity, Field.Kind) >= NUMBERED;
  }

  isDefined(entity: Entity): boolean {
    return this.start(entity) !== NONE;
  }

  start(entity: Entity): number {
    return this.field(entity, Field.Start);
  }

  end(entity: Entity): number {
    return this.field(entity, Field.End);
  }

  body(entity: Entity): Span {
    return { start: this.field(entity, Field.BodyStart), end: this.end(entity) };
  }

  /** Without sigil, quotes or escapes; the digits if it is numbered. */
  name(entity: Entity): string {
    return decodeName(this.keys.subarray(this.field(entity, Field.KeyStart), this.field(entity, Field.KeyEnd)));
  }

  number(entity: Entity): number {
    let number = 0;
    for (let at = this.field(entity, Field.KeyStart); at < this.field(entity, Field.KeyEnd); at++)
      number = number * 10 + this.keys[at] - 0x30;
    return number;
  }

  spelling(entity: Entity): string {
    const [kind, name] = [this.kind(entity), this.name(entity)];
    return (kind === Token.Node ? "!" : String.fromCharCode(kind)) + (this.isNumbered(entity) ? name : spellName(name));
  }

  ofKind(kind: EntityKind): Entity[] {
    const found: Entity[] = [];
    for (let entity = 0; entity < this.count; entity++) if (this.kind(entity) === kind) found.push(entity);
    return found;
  }

  inTextOrder(entities: Iterable<Entity>): Entity[] {
    return [...entities].sort((a, b) => this.start(a) - this.start(b));
  }

  private field(entity: Entity, field: Field): number {
    return this.rows.values[entity * Field.Count + field];
  }

  private intern(kind: number, bytes: Uint8Array, start: number, end: number): Entity {
    let hash = kind;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
    hash ^= hash >>> 15;
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = hash & mask;
    for (; slots[slot] !== NONE; slot = (slot + 1) & mask) {
      const entity = slots[slot];
      if (this.field(entity, Field.Hash) !== hash || this.field(entity, Field.Kind) !== kind) continue;
      if (this.hasKey(entity, bytes, start, end)) return entity;
    }
    slots[slot] = this.count;
    return this.add(kind, hash, bytes, start, end);
  }

  private hasKey(entity: Entity, bytes: Uint8Array, start: number, end: number): boolean {
    const { keys } = this;
    const shift = this.field(entity, Field.KeyStart) - start;
    if (this.field(entity, Field.KeyEnd) !== end + shift) return false;
    for (let at = start; at < end; at++) if (bytes[at] !== keys[at + shift]) return false;
    return true;
  }

  private add(kind: number, hash: number, bytes: Uint8Array, start: number, end: number): Entity {
    const keyStart = this.keysLength;
    this.keysLength += end - start;
    if (this.keysLength > this.keys.length) {
      const keys = new Uint8Array(this.keysLength * 2);
      keys.set(this.keys);
      this.keys = keys;
    }
    const { keys } = this;
    for (let at = start; at < end; at++) keys[keyStart + at - start] = bytes[at];
    for (const value of [kind, hash, keyStart, this.keysLength, NONE, NONE, NONE]) this.rows.push(value);
    if (++this.count * 2 > this.slots.length) this.grow();
    return this.count - 1;
  }

  private grow(): void {
    const slots = new Int32Array(this.slots.length * 4).fill(NONE);
    const mask = slots.length - 1;
    for (let entity = 0; entity < this.count; entity++) {
      let slot = this.field(entity, Field.Hash) & mask;
      while (slots[slot] !== NONE) slot = (slot + 1) & mask;
      slots[slot] = entity;
    }
    this.slots = slots;
  }
}
