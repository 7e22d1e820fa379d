import type { InputError } from "../../module/input-error.ts";
import { decodeName } from "../../module/name-bytes.ts";
import { BACKSLASH, unescape } from "../../module/spelling.ts";
import { COLUMN_OF, FIRST_STATE, isOpcode, keywordOf, nextState, WordRole } from "./keywords.ts";
import { countLines, excerpt, mistakeAt, NEWLINE, type TextFile } from "./mistakes.ts";

/** Where a token starts with a character of its own, that is its value. */
export enum Token {
  End = 0,
  Word = 1,
  Number = 2,
  /** `name:`, of a block or of a field. */
  Label = 3,
  /** `!7` */
  Node = 4,
  /** `!dbg` or `!DILocation` */
  MetadataName = 5,
  /** `#dbg_value` */
  Record = 6,
  /** The `!` before a string or a tuple. */
  Bang = 0x21,
  String = 0x22,
  /** `#7` */
  Group = 0x23,
  Comdat = 0x24,
  /** `%name`: a value, a block or a type. */
  Local = 0x25,
  OpenParen = 0x28,
  CloseParen = 0x29,
  Star = 0x2a,
  Comma = 0x2c,
  Colon = 0x3a,
  OpenAngle = 0x3c,
  Equals = 0x3d,
  CloseAngle = 0x3e,
  Global = 0x40,
  OpenSquare = 0x5b,
  CloseSquare = 0x5d,
  /** `^7`, of a ThinLTO summary. */
  Summary = 0x5e,
  OpenBrace = 0x7b,
  Bar = 0x7c,
  CloseBrace = 0x7d,
}

export interface Span {
  readonly start: number;
  readonly end: number;
}

const QUOTE = 0x22;
export const CUT_SHORT = "If the file was cut short, copy or write it again.";

export const isDigit = (byte: number): boolean => byte >= 0x30 && byte <= 0x39;
const closerOf = (opener: number): number => (opener === Token.OpenParen ? opener + 1 : opener + 2);

/** Steps through the tokens of IR text without allocating, and checks that brackets match. */
export class Lexer {
  readonly bytes: Uint8Array;
  /** A number rather than a `Token`, so that the compiler does not assume that it survives `next`. */
  token: number = Token.End;
  start = 0;
  end = 0;
  previousEnd = 0;
  /** The token if it is a keyword, else "". */
  word = "";
  role: number = WordRole.Unknown;
  /** How many brackets are open around the token. A bracket is outside of itself. */
  depth = 0;
  /** The token is an opening bracket. */
  opens = false;
  /** The last string or quoted name has a backslash. */
  hasEscapes = false;
  private readonly openers: number[] = [];
  /** The first string that spans lines. That is allowed, but if a mistake follows, a missing quote is the likely cause. */
  private runawayString?: number;

  constructor(
    readonly file: TextFile,
    position = 0,
  ) {
    this.bytes = file.bytes;
    this.end = position;
    this.next();
  }

  next(): void {
    const { bytes } = this;
    if (this.opens) {
      this.openers[this.depth++] = this.start;
      this.opens = false;
    }
    this.previousEnd = this.end;
    const start = (this.start = this.skipSpace(this.end));
    this.word = "";
    this.role = WordRole.Unknown;
    if (start >= bytes.length) return this.finish();
    const byte = bytes[start];
    this.token = byte;
    this.end = start + 1;
    if (COLUMN_OF[byte] > 0) return this.scanWord(byte);
    switch (byte) {
      case 0x2c: // ,
      case 0x3d: // =
      case 0x2a: // *
      case 0x7c: // |
      case 0x3a: // :
        return;
      case 0x25: // %
      case 0x40: // @
      case 0x5e: // ^
        return this.scanName();
      case 0x28: // (
      case 0x5b: // [
      case 0x7b: // {
      case 0x3c: // <
        this.opens = true;
        return;
      case 0x29: // )
      case 0x5d: // ]
      case 0x7d: // }
      case 0x3e: // >
        return this.close(byte);
      case 0x21: // !
        return this.scanMetadata();
      case 0x23: // #
        this.scanName();
        if (!isDigit(bytes[start + 1])) this.token = Token.Record;
        return;
      case QUOTE:
        this.end = this.stringEnd(start);
        this.takeColon();
        return;
      case 0x2b: // +
        return this.scanWord(byte);
      default:
        throw this.strayCharacter(start);
    }
  }

  /** Steps over the token if it is of this kind. */
  accept(token: Token): boolean {
    if (this.token !== token) return false;
    this.next();
    return true;
  }

  acceptWord(word: string): boolean {
    if (this.word !== word) return false;
    this.next();
    return true;
  }

  expect(token: Token, what: string, hint: string): void {
    if (!this.accept(token)) throw this.expected(what, hint);
  }

  expectWord(word: string, hint: string): void {
    if (!this.acceptWord(word)) throw this.expected(word, hint);
  }

  /** Steps over a string, and gives what it says. */
  string(hint = ""): string {
    const content = this.content();
    this.expect(Token.String, "a string", hint);
    return content;
  }

  /** Steps over the token, and gives it as written. */
  take(): string {
    const text = this.text();
    this.next();
    return text;
  }

  /** From a position to the end of the last token that was stepped over. */
  since(start: number): Span {
    return { start, end: this.previousEnd };
  }

  /** Steps over a pair of brackets, if one opens here. */
  skipBrackets(): void {
    const { depth } = this;
    if (!this.opens) return;
    do this.next();
    while (this.depth > depth);
    this.next();
  }

  /** A second lexer at the next token, to look ahead with. */
  ahead(): Lexer {
    return new Lexer(this.file, this.end);
  }

  /** An `=` follows, so the token is being defined. */
  isAssigned(): boolean {
    const at = this.skipSpace(this.end);
    return at < this.bytes.length && this.bytes[at] === Token.Equals;
  }

  /** The word starts a constant expression, which unlike an instruction has its operands in parentheses. */
  startsExpression(): boolean {
    const { word, role } = this;
    // These have parentheses of their own, as in call dereferenceable(8) or fence syncscope("agent").
    if (word === "call" || word === "fence" || role === WordRole.Terminator || role === WordRole.TopLevel) return false;
    const ahead = this.ahead();
    if (isOpcode(role)) while (ahead.role === WordRole.Modifier || ahead.role === WordRole.Literal) ahead.next();
    return ahead.token === Token.OpenParen;
  }

  startsLine(): boolean {
    return countLines(this.bytes, this.previousEnd, this.start) > 0;
  }

  /** The bracket that the token stands in. */
  enclosing(): number {
    return this.depth > 0 ? this.bytes[this.openers[this.depth - 1]] : Token.End;
  }

  /** The token starts with this text. */
  spells(text: string): boolean {
    for (let at = 0; at < text.length; at++) if (this.bytes[this.start + at] !== text.charCodeAt(at)) return false;
    return true;
  }

  /** The token as written. */
  text(): string {
    return this.word || decodeName(this.bytes.subarray(this.start, this.end));
  }

  /** What a string, name or label says: no sigil, quotes, escapes or colon. */
  content(): string {
    const { token, bytes } = this;
    const start = token === Token.String || token === Token.Label ? this.start : this.start + 1;
    const end = token === Token.Label ? this.end - 1 : this.end;
    const quotes = bytes[start] === QUOTE ? 1 : 0;
    return decodeName(unescape(bytes.subarray(start + quotes, end - quotes)));
  }

  /** The token, fit for a message. */
  shown(): string {
    return excerpt(this.bytes, this.start, this.end);
  }

  mistake(problem: string, hint: string, offset = this.start): InputError {
    const { runawayString } = this;
    return runawayString === undefined
      ? mistakeAt(this.file, offset, problem, hint)
      : this.unclosedString(runawayString);
  }

  expected(what: string, hint: string): InputError {
    return this.token === Token.End
      ? this.mistake(`expected ${what}, but the text ends here`, `${hint} ${CUT_SHORT}`, this.previousEnd)
      : this.mistake(`expected ${what}, but found ${this.shown()}`, hint);
  }

  /** Text copied from a web page or a document brings characters that look like ASCII. */
  private strayCharacter(at: number): InputError {
    const [character] = new TextDecoder("utf-8", { ignoreBOM: true }).decode(this.bytes.subarray(at, at + 4));
    const code = `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`;
    if (/\s/.test(character))
      return this.mistake(`this is not a plain space, but ${code}`, `Replace each ${code} with a space.`);
    return this.mistake(
      `this character (${code}) cannot appear in LLVM IR`,
      "Remove it. A comment starts with a semicolon.",
    );
  }

  private skipSpace(from: number): number {
    const { bytes } = this;
    const { length } = bytes;
    for (let at = from; at < length; at++) {
      const byte = bytes[at];
      if (byte <= 0x20) continue;
      if (byte === 0x3b) while (at < length && bytes[at] !== NEWLINE && bytes[at] !== 0x0d) at++;
      else if (byte === 0x2f && bytes[at + 1] === Token.Star) at = this.commentEnd(at);
      else return at;
    }
    return length;
  }

  private commentEnd(start: number): number {
    const { bytes } = this;
    for (let at = start + 3; at < bytes.length; at++) if (bytes[at] === 0x2f && bytes[at - 1] === Token.Star) return at;
    throw this.mistake("this comment is never closed", `End it with */. ${CUT_SHORT}`, start);
  }

  private nameEnd(from: number): number {
    const { bytes } = this;
    const { length } = bytes;
    let at = from;
    while (at < length && COLUMN_OF[bytes[at]] > 0) at++;
    return at;
  }

  private stringEnd(start: number): number {
    const { bytes } = this;
    const { length } = bytes;
    this.hasEscapes = false;
    for (let at = start + 1; at < length; at++) {
      const byte = bytes[at];
      if (byte === QUOTE) return at + 1;
      if (byte === BACKSLASH) this.hasEscapes = true;
      else if (byte === NEWLINE) this.runawayString ??= start;
    }
    throw this.unclosedString(this.runawayString ?? start);
  }

  private takeColon(): boolean {
    if (this.end === this.bytes.length || this.bytes[this.end] !== Token.Colon) return false;
    this.token = Token.Label;
    this.end++;
    return true;
  }

  private scanName(): void {
    const from = this.start + 1;
    this.end = this.bytes[from] === QUOTE ? this.stringEnd(from) : this.nameEnd(from);
    if (this.end === from) throw this.mistake(`a name must follow ${this.shown()}`, "Write it with no space between.");
  }

  private scanMetadata(): void {
    const from = this.start + 1;
    let end = this.nameEnd(from);
    while (this.bytes[end] === BACKSLASH) end = this.nameEnd(end + 1);
    this.end = end;
    if (end > from) this.token = isDigit(this.bytes[from]) ? Token.Node : Token.MetadataName;
  }

  private scanWord(first: number): void {
    const { bytes, start } = this;
    if (first <= 0x39 && first !== 0x2e) return this.scanNumberOrComdat(first);
    const { length } = bytes;
    let state = FIRST_STATE;
    let at = start;
    for (let column; at < length && (column = COLUMN_OF[bytes[at]]) > 0; at++) state = nextState(state, column);
    this.end = at;
    if (this.takeColon()) return;
    const { word, role } = keywordOf(state);
    const isHex = role === WordRole.Unknown && bytes[start + 1] === 0x30 && bytes[start + 2] === 0x78;
    this.token = isHex ? Token.Number : Token.Word;
    this.word = word;
    this.role = role;
  }

  private scanNumberOrComdat(first: number): void {
    const { bytes, start } = this;
    this.end = this.nameEnd(start + 1);
    if (this.takeColon()) return;
    if (first === Token.Comdat) return this.end === start + 1 ? this.scanName() : undefined;
    this.token = Token.Number;
    // An exponent may have a plus sign, and the x of [4x i8] needs no space before it.
    if (bytes[this.end] === 0x2b) this.end = this.nameEnd(this.end + 1);
    else if (bytes[this.end - 1] === 0x78) this.end--;
    // The payload of +nan(0x1) is part of the number.
    else if (bytes[this.end] === Token.OpenParen && bytes[this.end - 1] === 0x6e) {
      const end = this.nameEnd(this.end + 1);
      if (bytes[end] === Token.CloseParen) this.end = end + 1;
    }
  }

  /** A closing bracket with none open is left to the caller, since a lexer may start in the middle of a list. */
  private close(byte: number): void {
    if (this.depth === 0) return;
    if (closerOf(this.enclosing()) === byte) this.depth--;
    // A body spans many lines, so its brace is seldom the one at fault.
    else if (
      this.enclosing() === Token.OpenBrace &&
      countLines(this.bytes, this.openers[this.depth - 1], this.start) > 0
    )
      throw this.mistake(`this ${this.shown()} closes nothing`, "Remove it, or add the bracket that opens it.");
    else throw this.unclosed(`is followed by ${this.shown()} before it is closed`);
  }

  private finish(): void {
    this.token = Token.End;
    this.end = this.start;
    if (this.depth > 0) throw this.unclosed("is never closed", CUT_SHORT);
  }

  private unclosedString(start: number): InputError {
    const hint = `End it with ". A quote inside a string is written \\22. ${CUT_SHORT}`;
    return mistakeAt(this.file, start, "this string is not closed", hint);
  }

  private unclosed(problem: string, advice = ""): InputError {
    const opener = this.enclosing();
    const hint = `Add the missing ${String.fromCharCode(closerOf(opener))}. ${advice}`.trim();
    return this.mistake(`this ${String.fromCharCode(opener)} ${problem}`, hint, this.openers[this.depth - 1]);
  }
}

/** The comma-separated items in the first pair of brackets at or after a position. */
export function itemsAt(file: TextFile, position: number): Span[] {
  const lexer = new Lexer(file, position);
  while (!lexer.opens && lexer.token !== Token.End) lexer.next();
  const items: Span[] = [];
  for (lexer.next(); lexer.depth > 0; lexer.accept(Token.Comma)) {
    const { start } = lexer;
    while (lexer.depth > 1 || (lexer.depth === 1 && lexer.token !== Token.Comma)) lexer.next();
    if (lexer.previousEnd > start) items.push({ start, end: lexer.previousEnd });
    if (lexer.depth === 0) break;
  }
  return items;
}
