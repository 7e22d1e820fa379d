// The text reader skips all that splitting does not need, and it completes a fragment. For text that is being typed,
// both would hide mistakes. This second look holds the text to LLVM's grammar, and only those who ask for it pay.

import { InputError } from "../module/input-error.ts";
import { isIntrinsic } from "../module/symbols.ts";
import { resolveNames, undefinedName } from "../text/read/resolve.ts";
import { Source } from "../text/read/source.ts";
import { TopLevelReader } from "../text/read/top-level.ts";
import { Lexer, Token } from "../text/syntax/lexer.ts";
import { viewOf } from "../text/view/view.ts";
import { attributes } from "./attributes.ts";
import { Checker } from "./checker.ts";
import { node } from "./metadata.ts";
import { checkFunction, checkVariable, endOfEntry } from "./symbols.ts";

/** Throws an InputError at a mistake that `llvm-as` could not parse. It does not verify what parses. */
export function proofread(name: string, bytes: Uint8Array): void {
  const reader = readAll(new Source(name, bytes));
  const { source } = reader;
  const { entities } = source;
  const view = viewOf(source);

  for (const [kind, check] of DEFINITIONS) {
    for (const entity of entities.ofKind(kind))
      if (entities.isDefined(entity)) check(new Checker(view, entities.body(entity).start));
  }
  source.symbols.forEach(({ kind }, symbol) => {
    const check = kind === "function" ? checkFunction : checkVariable;
    check(new Checker(view, source.layouts[symbol].start), symbol);
  });

  const gap = resolveNames(reader).find(
    ({ entity }) => entities.kind(entity) !== Token.Global || !isIntrinsic(entities.name(entity)),
  );
  if (gap) throw undefinedName(source, gap);
}

/** The reader steps over most of an instruction, so it may stumble some lines after the mistake. */
function readAll(source: Source): TopLevelReader {
  try {
    return new TopLevelReader(source);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const earlier = mistakeInNextFunction(source);
    throw earlier && earlier.position!.line < error.position!.line ? earlier : error;
  }
}

/** In the first function after all the symbols that were read. */
function mistakeInNextFunction(source: Source): InputError | undefined {
  try {
    const lexer = new Lexer(source, source.layouts.at(-1)?.end);
    while (lexer.token !== Token.End && lexer.word !== "define" && lexer.word !== "declare") lexer.next();
    if (lexer.token !== Token.End) checkFunction(new Checker(viewOf(source), lexer.start));
    return undefined;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // A type that seems to be missing may be defined in the part that was not read.
    return error.message.endsWith("is not defined") ? undefined : error;
  }
}

function checkType(checker: Checker): void {
  checker.word(["type"]);
  if (!checker.accept(["opaque"])) checker.type();
}

function checkGroup(checker: Checker): void {
  checker.hint = 'A group looks like attributes #0 = { nounwind "key"="value" }.';
  checker.expect(Token.OpenBrace);
  attributes(checker);
  if (checker.lexer.depth > 0) throw checker.expected("an attribute");
}

function checkNode(checker: Checker): void {
  checker.hint = 'A node looks like !0 = !{i32 1, !"text", !1}.';
  checker.accept(["distinct"]);
  node(checker);
  endOfEntry(checker);
}

/** What follows the `=` of the entries that are not symbols. */
const DEFINITIONS = [
  [Token.Local, checkType],
  [Token.Group, checkGroup],
  [Token.Node, checkNode],
] as const;
