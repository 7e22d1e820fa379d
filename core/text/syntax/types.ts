import { conventionName } from "../../module/view/operations.ts";
import { addressSpaceText, braced, layoutAddressSpace } from "../../module/view/types.ts";
import { WordRole, wordsWhere } from "./keywords.ts";
import { type Lexer, Token } from "./lexer.ts";
import { suggestion } from "./mistakes.ts";

/** A packed struct comes as a vector that holds just a struct. */
export type Composite = "function" | "struct" | "array" | "vector" | "target";

export interface TypeScope {
  /** The text that stands for the `%name` at the lexer. */
  named(lexer: Lexer): string;
  /** The text that stands for `pointee addrspace(n)*`. */
  pointer(pointee: string, addressSpace: number): string;
  /** Told of every such type, with the types, numbers and words in it. A function's result comes first. */
  composite?(text: string, kind: Composite, items: readonly string[]): void;
  readonly layout: string;
}

/** An alias may be made of aliases, so its text could double with every line. Past this length it keeps its name. */
export const MAX_ALIAS_LENGTH = 10_000;

const MAX_NESTING = 500;
const EXAMPLES = "Types look like i32, float, ptr, [4 x i8] or %name.";

export function startsType({ role, token, opens }: Lexer): boolean {
  return role === WordRole.Type || token === Token.Local || (opens && token !== Token.OpenParen);
}

/** The token, or if it starts a calling convention that goes by a number, what LLVM prints for that. */
export function conventionAt(lexer: Lexer): string {
  const word = lexer.word === "cc" ? `cc${lexer.ahead().text()}` : lexer.text();
  return /^cc(?:c|\d+)$/.test(word) ? conventionName(Number(word.slice(2)) || 0) : word;
}

/** Reads `addrspace(n)` if it is there. A letter in place of the number refers to the data layout. */
export function readAddressSpace(lexer: Lexer, layout: string): number {
  if (!lexer.acceptWord("addrspace")) return 0;
  const hint = "An address space is written addrspace(1).";
  lexer.expect(Token.OpenParen, "(", hint);
  let space = lexer.bytes[lexer.start] - 0x30;
  if (lexer.token === Token.String) space = layoutAddressSpace(layout, lexer.content());
  else if (lexer.token !== Token.Number) throw lexer.expected("a number", hint);
  else if (lexer.end > lexer.start + 1) space = Number(lexer.text());
  if (!Number.isInteger(space) || space < 0) throw lexer.expected("a whole number", hint);
  lexer.next();
  lexer.expect(Token.CloseParen, ")", hint);
  return space;
}

/** Reads a type, and gives it as LLVM prints it. */
export function readType(lexer: Lexer, scope: TypeScope, nesting = 0): string {
  if (nesting > MAX_NESTING) {
    throw lexer.mistake(`this type is nested more than ${MAX_NESTING} deep`, "Give its inner types names.");
  }
  let type = readBaseType(lexer, scope, nesting + 1);
  for (;;) {
    if (lexer.token === Token.Star || lexer.word === "addrspace") {
      type = scope.pointer(type, readAddressSpace(lexer, scope.layout));
      lexer.expect(Token.Star, "*", "A pointer is written ptr addrspace(1), or i8 addrspace(1)*.");
    } else if (lexer.token === Token.OpenParen) {
      const parameters = readList(lexer, scope, nesting + 1, Token.CloseParen);
      type = made(scope, `${type} (${parameters.join(", ")})`, "function", [type, ...parameters]);
    } else return type;
  }
}

function readBaseType(lexer: Lexer, scope: TypeScope, nesting: number): string {
  if (lexer.role === WordRole.Type) {
    const word = lexer.take();
    if (word === "ptr") return word + addressSpaceText(readAddressSpace(lexer, scope.layout));
    if (word !== "target" || !lexer.opens) return word;
    const items = readList(lexer, scope, nesting, Token.CloseParen);
    return made(scope, `target(${items.join(", ")})`, "target", items);
  }
  if (lexer.token === Token.Local) {
    const name = scope.named(lexer);
    lexer.next();
    return name;
  }
  if (lexer.token === Token.OpenBrace) {
    const fields = readList(lexer, scope, nesting, Token.CloseBrace);
    return made(scope, braced(fields.join(", "), false), "struct", fields);
  }
  const isArray = lexer.token === Token.OpenSquare;
  if (!isArray && lexer.token !== Token.OpenAngle) throw expectedType(lexer);
  lexer.next();
  const items: string[] = [];
  while (lexer.token === Token.Number || lexer.word === "vscale") {
    if (!/^(?:\d+|vscale)$/.test(lexer.text())) throw lexer.expected("a whole number", EXAMPLES);
    items.push(lexer.take());
    lexer.expectWord("x", EXAMPLES);
  }
  items.push(readType(lexer, scope, nesting));
  lexer.expect(isArray ? Token.CloseSquare : Token.CloseAngle, isArray ? "]" : ">", EXAMPLES);
  const inner = items.join(" x ");
  return made(scope, isArray ? `[${inner}]` : `<${inner}>`, isArray ? "array" : "vector", items);
}

function made(scope: TypeScope, text: string, kind: Composite, items: readonly string[]): string {
  scope.composite?.(text, kind, items);
  return text;
}

/** Fields, parameters, or the arguments of a target type. */
function readList(lexer: Lexer, scope: TypeScope, nesting: number, closer: Token): string[] {
  const items: string[] = [];
  lexer.next();
  while (!lexer.accept(closer)) {
    if (items.length > 0) lexer.expect(Token.Comma, "a comma", "Separate the types with commas.");
    const isType = lexer.word !== "..." && lexer.token !== Token.String && lexer.token !== Token.Number;
    items.push(isType ? readType(lexer, scope, nesting) : lexer.take());
  }
  return items;
}

export function expectedType(lexer: Lexer): Error {
  const types = wordsWhere((role) => role === WordRole.Type);
  return lexer.expected("a type", (lexer.token === Token.Word ? suggestion(lexer.shown(), types) : "") + EXAMPLES);
}
