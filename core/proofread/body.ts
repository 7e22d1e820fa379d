import type { SymbolId } from "../module/module.ts";
import { nameText } from "../module/spelling.ts";
import type { Type } from "../module/view/types.ts";
import { WordRole } from "../text/syntax/keywords.ts";
import { isDigit, Token } from "../text/syntax/lexer.ts";
import { suggestion } from "../text/syntax/mistakes.ts";
import { TextBodyDecoder, type LocalName, localName } from "../text/view/body.ts";
import type { Checker, LocalUse } from "./checker.ts";
import { instruction } from "./instructions.ts";
import { metadata } from "./metadata.ts";

const RECORDS = ["#dbg_value", "#dbg_declare", "#dbg_declare_value", "#dbg_assign", "#dbg_label"];
const VALUE_REMEDY = "A value is a parameter of this function, or the result of one of its instructions.";
const LABEL_REMEDY = "A block starts with its label and a colon, in the same function.";

type Locals = TextBodyDecoder["defined"];

const spelled = (name: LocalName): string => `%${typeof name === "number" ? name : nameText(name)}`;

/** Steps over the name that a parameter or an instruction is given. */
export function newName(checker: Checker): LocalName {
  const { lexer } = checker;
  const name = localName(lexer);
  if (typeof name === "string" && isDigit(lexer.bytes[lexer.start + 1]))
    throw checker.mistake(lexer.start, `${lexer.shown()} is not a name`, "Only a number may start with a digit.");
  lexer.next();
  return name;
}

/** From the opening brace of a function that returns `result`. Without a symbol, only the grammar is checked. */
export function body(checker: Checker, result: Type, symbol?: SymbolId): void {
  const { lexer } = checker;
  const uses: LocalUse[] = [];
  /** Where the results of instructions are named. */
  const results = new Map<LocalName, number>();
  checker.expect(Token.OpenBrace);
  checker.localUses = uses;
  while (lexer.depth > 0) {
    const { token, start, role } = lexer;
    if (token === Token.Label) lexer.next();
    else if (token === Token.Record) record(checker);
    // The reader has judged it: a `uselistorder`, or the next entry after a missing brace.
    else if (role === WordRole.TopLevel) break;
    else if (token !== Token.Local && token !== Token.Word && checker.isAtStatement) {
      checker.hint = "A function ends with a } after its last instruction.";
      throw checker.expected("}");
    } else {
      if (token === Token.Local) {
        results.set(newName(checker), start);
        checker.expect(Token.Equals);
      }
      instruction(checker, result);
    }
  }
  // Names come after the grammar, since a slip in a definition would put the blame on its uses.
  if (symbol === undefined) return;
  const defined = checkDefinitions(checker, symbol, results);
  for (const use of uses) checkUse(checker, use, defined);
}

function checkDefinitions(checker: Checker, symbol: SymbolId, results: ReadonlyMap<LocalName, number>): Locals {
  const decoder = new TextBodyDecoder(checker.view, symbol);
  decoder.decode();
  const { defined, repeated } = decoder;
  if (repeated) {
    const hint = "Each value and label of a function needs a name of its own.";
    throw checker.mistake(repeated.position, `${spelled(repeated.name)} is defined twice`, hint);
  }
  for (const [name, position] of results) {
    if (defined.get(name)!.type.kind === "void")
      throw checker.mistake(position, "this instruction has no result to name", `Remove ${spelled(name)} =.`);
  }
  // Numbers may be skipped, but never go back.
  let last = -1;
  for (const name of defined.keys()) {
    if (typeof name !== "number") continue;
    if (name < last && results.has(name))
      throw checker.mistake(results.get(name)!, `%${name} comes after %${last}`, "Numbers must rise. Or use a name.");
    last = name;
  }
  return defined;
}

function record(checker: Checker): void {
  const { lexer } = checker;
  checker.hint = `${suggestion(lexer.shown(), RECORDS)}A debug record looks like #dbg_value(i32 %a, !1, !DIExpression(), !2).`;
  if (!RECORDS.includes(lexer.text())) throw lexer.expected("a debug record", checker.hint);
  lexer.next();
  checker.list(Token.OpenParen, () => metadata(checker));
}

function checkUse(checker: Checker, { name, position, type }: LocalUse, defined: Locals): void {
  const isLabel = type?.kind === "label";
  const found = defined.get(name);
  if (found && (found.kind === "block" || !isLabel)) {
    if (type ? checker.isSame(found.type, type) : found.type.kind === "pointer") return;
    const problem = `${spelled(name)} has the type ${found.type.text}, not ${type?.text ?? "ptr"}`;
    throw checker.mistake(position, problem, "IR converts nothing by itself. Correct the type, or add a cast.");
  }
  const others = [...defined].flatMap(([other, local]) => (!isLabel || local.kind === "block" ? spelled(other) : []));
  const hint =
    (typeof name === "number" ? "" : suggestion(spelled(name), others)) + (isLabel ? LABEL_REMEDY : VALUE_REMEDY);
  throw checker.mistake(position, `${spelled(name)} is ${found ? "not a label" : "not defined"}`, hint);
}
