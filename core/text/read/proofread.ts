// Splitting needs no local names, so the reader skips them, and it completes a fragment. For text that is being typed,
// both would hide mistakes. This second look finds them, and only those who ask for it pay.

import { isIntrinsic } from "../../module/symbols.ts";
import { isOpcode, Role } from "../syntax/keywords.ts";
import { isDigit, Lexer, Token } from "../syntax/lexer.ts";
import { mistakeAt, suggestion } from "../syntax/mistakes.ts";
import { spellName } from "../syntax/spelling.ts";
import { danglingMarks, undefinedName } from "./resolve.ts";
import { Source, type SymbolLayout } from "./source.ts";
import { TopLevelReader } from "./top-level.ts";

/** Throws an InputError at a fault of syntax, or at a symbol, type, value or label that nothing defines. */
export function proofread(name: string, bytes: Uint8Array): void {
  const { source } = new TopLevelReader(new Source(name, bytes));
  const { marks, entities } = source;
  for (const mark of danglingMarks(source)) {
    const entity = marks.entity(mark);
    const kind = entities.kind(entity);
    if (kind === Token.Local || (kind === Token.Global && !isIntrinsic(entities.name(entity))))
      throw undefinedName(source, mark);
  }
  source.symbols.forEach(({ kind, isDefined }, symbol) => {
    if (kind === "function" && isDefined) new Scope(source, source.layouts[symbol]).check();
  });
}

type LocalKind = "value" | "label";

/** All other instructions but void calls have a result, which takes a number if it has no name. */
const WITHOUT_RESULT = new Set(
  "store fence br ret switch indirectbr resume unreachable cleanupret catchret".split(" "),
);

const REMEDIES: Readonly<Record<LocalKind, string>> = {
  value: "A value is a parameter of this function, or the result of one of its instructions.",
  label: "A block starts with its label and a colon, in the same function.",
};

/** The local names of one function. Each goes by one spelling, as `%a` and `%"a"` are the same. */
class Scope {
  private readonly defined = new Map<string, LocalKind>();
  private readonly uses: { name: string; start: number; isLabel: boolean }[] = [];
  private nextNumber = 0;

  constructor(
    private readonly source: Source,
    private readonly layout: SymbolLayout,
  ) {}

  check(): void {
    this.parameters();
    this.body();
    for (const { name, start, isLabel } of this.uses) {
      const found = this.defined.get(name);
      if (found === "label" || (found && !isLabel)) continue;
      const wanted = isLabel ? "label" : "value";
      const others = [...this.defined].filter(([, kind]) => !isLabel || kind === "label").map(([other]) => other);
      const hint = (isDigit(name.charCodeAt(1)) ? "" : suggestion(name, others)) + REMEDIES[wanted];
      throw mistakeAt(this.source, start, `${name} is ${found ? "not a label" : "not defined"}`, hint);
    }
  }

  private parameters(): void {
    const lexer = new Lexer(this.source, this.layout.type.start);
    let isUnnamed = false;
    for (lexer.next(); ; lexer.next()) {
      if (lexer.depth > 1) continue;
      if (lexer.depth === 0 || lexer.token === Token.Comma) {
        if (isUnnamed) this.define("value");
        if (lexer.depth === 0) return;
      } else if (this.isValue(lexer)) this.define("value", lexer);
      isUnnamed = lexer.token !== Token.Comma && lexer.word !== "..." && !this.isValue(lexer);
    }
  }

  private body(): void {
    const { instructions } = this.source;
    const lexer = new Lexer(this.source, this.layout.body.start);
    let row = this.layout.firstInstruction;
    let isBlockOpen = false;
    let wordBefore = "";
    for (lexer.next(); lexer.depth > 0; wordBefore = lexer.word, lexer.next()) {
      if (lexer.token === Token.Label && lexer.depth === 1) {
        this.define("label", lexer);
        isBlockOpen = true;
      } else if (2 * row < instructions.length && lexer.start === instructions.values[2 * row]) {
        row++;
        if (!isBlockOpen) this.define("label");
        if (lexer.token === Token.Local) {
          this.define("value", lexer);
          while (!isOpcode(lexer.role)) lexer.next();
        } else if (hasResult(lexer)) this.define("value");
        isBlockOpen = lexer.role !== Role.Terminator;
      } else if (lexer.word === "blockaddress") {
        // Its label may be another function's.
        while (lexer.token !== Token.CloseParen) lexer.next();
      } else if (this.isValue(lexer)) {
        this.uses.push({ name: nameOf(lexer), start: lexer.start, isLabel: wordBefore === "label" });
      }
    }
  }

  /** The reader has marked every `%name` that is a type. */
  private isValue({ token, start }: Lexer): boolean {
    const { marks } = this.source;
    return token === Token.Local && !marks.isBefore(marks.from(start), start + 1);
  }

  /** What has no token gets the next number. */
  private define(kind: LocalKind, lexer?: Lexer): void {
    const name = lexer ? nameOf(lexer) : `%${this.nextNumber}`;
    if (lexer && this.defined.has(name)) {
      throw lexer.mistake(`${name} is defined twice`, "Each value and label of a function needs a name of its own.");
    }
    this.defined.set(name, kind);
    if (/^%\d+$/.test(name)) this.nextNumber = Number(name.slice(1)) + 1;
  }
}

function nameOf(lexer: Lexer): string {
  return /^%?\d+:?$/.test(lexer.text()) ? `%${Number(lexer.content())}` : `%${spellName(lexer.content())}`;
}

/** Of the instruction whose opcode the lexer is at. */
function hasResult(opcode: Lexer): boolean {
  if (!/^(?:\w*tail|call|callbr|invoke)$/.test(opcode.word)) return !WITHOUT_RESULT.has(opcode.word);
  let isVoid = false;
  for (const lexer = opcode.ahead(); ; lexer.next()) {
    if (lexer.depth > 0) continue;
    const { token, word } = lexer;
    if (token === Token.Global || token === Token.Local || token === Token.End || word === "asm") return !isVoid;
    if (isOpcode(lexer.role) && word !== "call") return !isVoid;
    // With typed pointers, `void ()*` is a result.
    isVoid = word === "void" || (isVoid && token !== Token.Star);
  }
}
