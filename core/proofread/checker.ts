import type { InputError } from "../module/input-error.ts";
import { wordsOf } from "../module/spelling.ts";
import { scalarOf, type Type } from "../module/view/types.ts";
import { undefinedName } from "../text/read/resolve.ts";
import { isOpcode, WordRole } from "../text/syntax/keywords.ts";
import { Lexer, Token } from "../text/syntax/lexer.ts";
import { mistakeAt, suggestion } from "../text/syntax/mistakes.ts";
import { type Composite, readType, startsType, type TypeScope } from "../text/syntax/types.ts";
import type { LocalName } from "../text/view/body.ts";
import type { TextView } from "../text/view/view.ts";

/** The types that may stand in some place. */
export interface Sort {
  readonly name: string;
  readonly has: (type: Type) => boolean;
}

export const VALUE: Sort = { name: "the type of a value", has: ({ kind }) => kind !== "void" && kind !== "function" };
export const LABEL: Sort = { name: "label", has: ({ kind }) => kind === "label" };
export const POINTER: Sort = { name: "ptr", has: ({ kind }) => kind === "pointer" };

/** The sort, or a vector of it. */
export function orVectorOf(name: string, has: Sort["has"]): Sort {
  return { name, has: (type) => has(scalarOf(type)) };
}

/** A `%name` in a body, and the type that is stated for it. Any pointer will do for a callee, which has none. */
export interface LocalUse {
  readonly name: LocalName;
  readonly position: number;
  readonly type?: Type;
}

const MAX_NESTING = 200;
const MAX_BITS = 2 ** 23;

/** Steps through one entry of the module, and says what it expected where the text differs. */
export class Checker implements TypeScope {
  readonly lexer: Lexer;
  /** Absent outside of a body. */
  localUses?: LocalUse[];
  /** What the thing being read looks like when it is right. */
  hint = "";
  private nesting = 0;
  /** The optional words that could have stood at a position, one of which may be misspelt there. */
  private offered: { position: number; words: string[] } = { position: -1, words: [] };

  constructor(
    readonly view: TextView,
    position: number,
  ) {
    this.lexer = new Lexer(view.source, position);
  }

  mistake(position: number, problem: string, hint = this.hint): InputError {
    return mistakeAt(this.view.source, position, problem, hint);
  }

  /** The token starts the next instruction or entry, or ends the function. */
  get isAtStatement(): boolean {
    const { token, role, word, depth } = this.lexer;
    if (token === Token.End || token === Token.Record || role === WordRole.TopLevel) return true;
    if (word === "target") return !this.lexer.ahead().opens;
    if (token === Token.Word) return isOpcode(role) && !this.lexer.startsExpression();
    if (token === Token.Label) return depth === 1 && !!this.localUses;
    if (token === Token.CloseBrace) return depth === 0 && !!this.localUses;
    return token !== Token.String && token !== Token.Number && this.lexer.isAssigned();
  }

  /** What is missing at the end of a line is marked there, and not on the next line, which is right. */
  expected(what: string): InputError {
    const { lexer, offered } = this;
    if (lexer.startsLine() && this.isAtStatement)
      return this.mistake(lexer.previousEnd, `expected ${what}, but the line ends here`);
    const words = offered.position === lexer.start ? offered.words : [];
    return lexer.expected(what, (lexer.token === Token.Word ? suggestion(lexer.shown(), words) : "") + this.hint);
  }

  expect(token: Token): void {
    if (!this.lexer.accept(token)) throw this.expected(TOKEN_NAMES[token] ?? String.fromCharCode(token));
  }

  /** Steps over one of the words, if it is there, and gives it. */
  accept(words: readonly string[]): string | undefined {
    const { lexer } = this;
    if (lexer.token !== Token.Word) return undefined;
    const word = lexer.text();
    if (words.includes(word)) {
      lexer.next();
      return word;
    }
    if (lexer.role === WordRole.Unknown) {
      if (this.offered.position !== lexer.start) this.offered = { position: lexer.start, words: [] };
      this.offered.words.push(...words);
    }
    return undefined;
  }

  word(words: readonly string[], what = words.join(" or ")): string {
    const word = this.accept(words);
    if (word === undefined) throw this.expected(what);
    return word;
  }

  flags(words: readonly string[]): void {
    while (this.accept(words));
  }

  number(): number {
    if (!/^\d+$/.test(this.lexer.text())) throw this.expected("a whole number");
    return Number(this.lexer.take());
  }

  alignment(): void {
    const { start } = this.lexer;
    const bytes = this.number();
    if (!Number.isInteger(Math.log2(bytes)))
      throw this.mistake(start, `an alignment cannot be ${bytes}`, "It is a power of two, such as 4 or 16.");
  }

  /** Reads the items, parted by commas, in a pair of brackets. */
  list<Item>(opener: Token, item: (index: number) => Item): Item[] {
    const { lexer } = this;
    const { depth } = lexer;
    const items: Item[] = [];
    if (++this.nesting > MAX_NESTING) throw this.mistake(lexer.start, `this is nested more than ${MAX_NESTING} deep`);
    this.expect(opener);
    while (lexer.depth > depth) {
      if (items.length > 0) this.expect(Token.Comma);
      items.push(item(items.length));
    }
    lexer.next();
    this.nesting--;
    return items;
  }

  inParentheses<Inside>(inside: () => Inside): Inside {
    const { start } = this.lexer;
    const items = this.list(Token.OpenParen, (index) => {
      if (index > 0) throw this.expected(")");
      return inside();
    });
    if (items.length === 0) throw this.mistake(start, "these parentheses are empty");
    return items[0];
  }

  type(sort?: Sort): Type {
    const { lexer } = this;
    const { start, token } = lexer;
    if (!startsType(lexer) || this.isAtStatement) {
      this.accept(COMMON_TYPES);
      throw this.expected(sort === LABEL || sort === POINTER ? sort.name : "a type");
    }
    if (token !== Token.Word) readType(new Lexer(this.view.source, start), this);
    const type = this.view.types.read(lexer);
    if (type.kind === "integer" && (type.size < 1 || type.size > MAX_BITS))
      throw this.mistake(start, `${type.text} is not a type`, "An integer has a width in bits, as in i1, i8 or i32.");
    if (sort && !sort.has(type)) throw this.mistake(start, `expected ${sort.name}, but found ${type.text}`);
    return type;
  }

  /** LLVM now reads every typed pointer as `ptr`, so a text that has them may mix them. */
  isSame(one: Type, other: Type): boolean {
    return one === other || (this.view.source.hasTypedPointers && one.kind === other.kind && one.size === other.size);
  }

  // The rest is the `TypeScope` in which a type is read once beforehand, since the view accepts any text as a type.

  readonly layout = "";

  named(lexer: Lexer): string {
    const { source } = this.view;
    if (source.entities.isDefined(source.entities.at(lexer))) return lexer.text();
    const isMarked = source.marks.entitiesIn(lexer).length > 0;
    throw isMarked ? undefinedName(source, source.mentionAt(lexer)) : lexer.expected("a type", this.hint);
  }

  pointer(): string {
    return "ptr";
  }

  composite(text: string, kind: Composite, items: readonly string[]): void {
    if (kind === "target") return;
    const lengths = items.filter((item) => /^[-\d"]/.test(item)).length;
    const isPacked = kind === "vector" && items.length === 1 && items[0].startsWith("{");
    const hasLength = kind === "array" || (kind === "vector" && !isPacked);
    const members = kind === "function" ? items.slice(1) : items;
    if (lengths !== Number(hasLength) || members.includes("void") || members.includes("i0") || text.startsWith("<0 "))
      throw this.mistake(this.lexer.start, `${text} is not a type`, "Types look like [4 x i8], <2 x i32> or { ptr }.");
  }
}

const COMMON_TYPES = wordsOf("void ptr half bfloat float double label i1 i8 i16 i32 i64 metadata");

const TOKEN_NAMES: Partial<Record<Token, string>> = {
  [Token.Comma]: "a comma",
  [Token.String]: "a string",
  [Token.Global]: "a name with @",
  [Token.Local]: "a name with %",
  [Token.Comdat]: "a name with $",
  [Token.MetadataName]: "a kind of metadata",
};
