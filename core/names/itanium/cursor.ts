import { MAX_DEPTH, UNREADABLE } from "./tree.ts";

export function isDigit(character: string): boolean {
  const code = character.charCodeAt(0);
  return code >= 48 && code <= 57;
}

/** A place in a mangled name, and the tokens that start there. */
export class Cursor {
  at = 0;
  private depth = 0;

  constructor(readonly text: string) {}

  /** Empty at the end. */
  peek(ahead = 0): string {
    return this.at + ahead < this.text.length ? this.text[this.at + ahead] : "";
  }

  /** The two letters that most constructs start with. */
  code(): string {
    return this.peek() + this.peek(1);
  }

  eat(token: string): boolean {
    if (this.at + token.length > this.text.length) return false;
    for (let i = 0; i < token.length; i++) if (this.text.charCodeAt(this.at + i) !== token.charCodeAt(i)) return false;
    this.at += token.length;
    return true;
  }

  expect(token: string): void {
    if (!this.eat(token)) this.fail();
  }

  fail(): never {
    throw UNREADABLE;
  }

  /** Brackets, with `leave`, each rule that can contain itself. */
  enter(): void {
    if (++this.depth > MAX_DEPTH) this.fail();
  }

  leave<T>(result: T): T {
    this.depth--;
    return result;
  }

  /** May be empty. */
  digits(): string {
    const start = this.at;
    while (this.at < this.text.length && isDigit(this.text[this.at])) this.at++;
    return this.text.slice(start, this.at);
  }

  integer(): string {
    return (this.eat("n") ? "-" : "") + (this.digits() || this.fail());
  }

  /** `_` is 0, and a number before it counts from 1. */
  index(radix: 10 | 36): number {
    if (this.eat("_")) return 0;
    let value = 0;
    while (!this.eat("_")) {
      const code = this.text.charCodeAt(this.at++);
      const digit = code >= 65 ? code - 55 : code <= 57 ? code - 48 : -1;
      if (digit < 0 || digit >= radix) this.fail();
      value = value * radix + digit;
    }
    return value + 1;
  }

  /** A length, then that many characters. Lengths count UTF-8 bytes. */
  identifier(): string {
    const { text } = this;
    let { at } = this;
    let bytes = 0;
    for (let code; at < text.length && (code = text.charCodeAt(at)) >= 48 && code <= 57; at++)
      bytes = bytes * 10 + code - 48;
    if (bytes === 0) this.fail();
    const start = at;
    while (bytes > 0 && at < text.length) {
      const code = text.charCodeAt(at++);
      bytes -= code < 0x80 ? 1 : code < 0x800 || (code >= 0xd800 && code < 0xe000) ? 2 : 3;
    }
    if (bytes !== 0) this.fail();
    this.at = at;
    return text.slice(start, at);
  }

  /** Items up to the closing letter. */
  until<T>(end: string, item: () => T): T[] {
    const items: T[] = [];
    while (!this.eat(end)) items.push(item());
    return items;
  }
}
