import { LINKAGE_CODES, type SymbolId } from "../module/module.ts";
import { wordsOf } from "../module/spelling.ts";
import { Token } from "../text/syntax/lexer.ts";
import { startsType } from "../text/syntax/types.ts";
import { addressSpace, attributes, convention } from "./attributes.ts";
import { body, newName } from "./body.ts";
import { type Checker, POINTER, VALUE } from "./checker.ts";
import { attachment } from "./metadata.ts";
import { typedValue, value } from "./values.ts";

const UNNAMED = ["unnamed_addr", "local_unnamed_addr"];
const SANITIZERS = wordsOf("no_sanitize_address no_sanitize_hwaddress sanitize_memtag sanitize_address_dyninit");

/** Linkage, `dso_local`, visibility and DLL storage, in this order. */
function qualifiers(checker: Checker, linkages = Object.keys(LINKAGE_CODES)): void {
  checker.accept(linkages);
  checker.accept(["dso_local", "dso_preemptable"]);
  checker.accept(["default", "hidden", "protected"]);
  checker.accept(["dllimport", "dllexport"]);
}

/** A word and its argument, such as `align 4`. Says whether there was one. */
function clause(checker: Checker, words: string): boolean {
  const word = checker.accept(wordsOf(words));
  if (word === "align") checker.alignment();
  else if (word === "prefalign") checker.inParentheses(() => checker.alignment());
  else if (word === "prefix" || word === "prologue" || word === "personality") typedValue(checker);
  else if (word && word !== "comdat") checker.expect(Token.String);
  else if (word && checker.lexer.token === Token.OpenParen) checker.inParentheses(() => checker.expect(Token.Comdat));
  return word !== undefined;
}

function attachments(checker: Checker): void {
  while (checker.lexer.token === Token.MetadataName && !checker.isAtStatement) attachment(checker);
}

function parameter(checker: Checker): void {
  if (checker.accept(["..."])) return;
  checker.type(VALUE);
  attributes(checker);
  if (checker.lexer.token === Token.Local) newName(checker);
  else if (checker.lexer.token === Token.Word) throw checker.expected("an attribute, or a name with %");
}

/** A function that the reader refused is no symbol, and only its grammar is checked. */
export function checkFunction(checker: Checker, symbol?: SymbolId): void {
  const keyword = checker.word(["define", "declare"]);
  checker.hint = `It is written like ${keyword} spir_func void @name(ptr %p, i32 %n) #0.`;
  attachments(checker);
  qualifiers(checker, keyword === "declare" ? ["external", "extern_weak"] : undefined);
  convention(checker);
  attributes(checker);
  const result = checker.type();
  checker.expect(Token.Global);
  checker.list(Token.OpenParen, () => parameter(checker));
  checker.accept(UNNAMED);
  addressSpace(checker);
  attributes(checker, true);
  while (clause(checker, "section partition comdat align prefalign gc prefix prologue personality"));
  if (keyword === "declare") return endOfEntry(checker);
  attachments(checker);
  body(checker, result, symbol);
}

/** A variable, an alias or an ifunc. */
export function checkVariable(checker: Checker, symbol: SymbolId): void {
  const { lexer } = checker;
  const { kind, isDefined } = checker.view.source.symbols[symbol];
  checker.hint = "A variable looks like @name = internal addrspace(1) global i32 0, align 4.";
  checker.expect(Token.Global);
  checker.expect(Token.Equals);
  qualifiers(checker);
  if (checker.accept(["thread_local"]) && lexer.opens)
    checker.inParentheses(() => checker.word(["localdynamic", "initialexec", "localexec"]));
  checker.accept(UNNAMED);
  addressSpace(checker);
  checker.accept(["externally_initialized"]);
  checker.word(["global", "constant", "alias", "ifunc"], "global or constant");
  if (kind === "variable") {
    const type = checker.type(VALUE);
    if (isDefined) value(checker, type);
  } else {
    checker.hint = `It is written like @name = ${kind} void (), ptr @target.`;
    checker.type();
    checker.expect(Token.Comma);
    value(checker, startsType(lexer) ? checker.type(POINTER) : undefined);
  }
  while (lexer.accept(Token.Comma)) {
    if (lexer.token === Token.MetadataName) attachment(checker);
    else if (!checker.accept(SANITIZERS) && !clause(checker, "section partition comdat align code_model"))
      throw checker.expected("a property, such as align 4");
  }
  attributes(checker, true);
  endOfEntry(checker);
}

export function endOfEntry(checker: Checker): void {
  if (!checker.isAtStatement) throw checker.expected("the end of the line");
}
