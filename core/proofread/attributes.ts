import { ATTRIBUTE_NAMES, FLOAT_CLASSES } from "../bitcode/view/attribute-lists.ts";
import { byWord, wordsOf } from "../module/spelling.ts";
import { CONVENTION_NAMES } from "../module/view/operations.ts";
import { Token } from "../text/syntax/lexer.ts";
import { readAddressSpace } from "../text/syntax/types.ts";
import type { Checker } from "./checker.ts";

const NAMES = [...ATTRIBUTE_NAMES.values()];
const CONVENTIONS = [...new Set([...CONVENTION_NAMES].map((name) => name.replace(/\(.*/, ""))), "ccc"];

type ArgumentReader = (checker: Checker) => void;

const parenthesized =
  (item: ArgumentReader): ArgumentReader =>
  (checker) =>
    void checker.list(Token.OpenParen, () => item(checker));

const optional =
  (argument: ArgumentReader): ArgumentReader =>
  (checker) =>
    checker.lexer.token === Token.OpenParen ? argument(checker) : undefined;

/** Words such as `read`, each perhaps after a label such as `argmem:`. */
function labelled(labels: string, words: string): ArgumentReader {
  return parenthesized((checker) => {
    const { lexer } = checker;
    if (lexer.token === Token.Label && wordsOf(labels).includes(lexer.content())) lexer.next();
    else if (checker.accept(wordsOf(labels))) checker.expect(Token.Colon);
    do checker.word(wordsOf(words));
    while (lexer.accept(Token.Bar));
  });
}

function signed(checker: Checker): void {
  if (!/^-?\d+$/.test(checker.lexer.text())) throw checker.expected("an integer");
  checker.lexer.next();
}

const type: ArgumentReader = (checker) => void checker.inParentheses(() => checker.type());
const number: ArgumentReader = (checker) => void checker.inParentheses(() => checker.number());
const CLASS_WORDS = Object.keys(FLOAT_CLASSES);

function alignment(checker: Checker): void {
  if (checker.lexer.token === Token.OpenParen) return checker.inParentheses(() => checker.alignment());
  checker.lexer.accept(Token.Equals);
  checker.alignment();
}

/** What follows the attributes that are more than a word. Before LLVM 12, `byval` and its like had no type. */
const ARGUMENTS = byWord<ArgumentReader>({
  "align alignstack": alignment,
  "byval sret inalloca": optional(type),
  "byref preallocated elementtype": type,
  "dereferenceable dereferenceable_or_null": number,
  dead_on_return: optional(number),
  "allocsize vscale_range": parenthesized((checker) => checker.number()),
  allockind: parenthesized((checker) => checker.expect(Token.String)),
  uwtable: optional(labelled("", "sync async")),
  memory: labelled("argmem inaccessiblemem errnomem target_mem target_mem0 target_mem1", "none read write readwrite"),
  captures: labelled("ret", "none address address_is_null provenance read_provenance"),
  denormal_fpenv: labelled("float", "ieee preservesign positivezero dynamic"),
  initializes: parenthesized(parenthesized(signed)),
  nofpclass: parenthesized((checker) => {
    if (checker.lexer.accept(Token.Number)) return;
    checker.word(CLASS_WORDS, "a class of numbers, such as nan");
    checker.flags(CLASS_WORDS);
  }),
  range(checker) {
    checker.inParentheses(() => {
      checker.type();
      signed(checker);
      checker.expect(Token.Comma);
      signed(checker);
    });
  },
});

/** Steps over attributes. Those of a function or a call may include groups, such as `#0`. */
export function attributes(checker: Checker, hasGroups = false): void {
  const { lexer } = checker;
  for (;;) {
    if (hasGroups && lexer.token === Token.Group) {
      if (!/^#\d+$/.test(lexer.text())) throw checker.expected("the number of a group, such as #0");
      lexer.next();
    } else if (lexer.accept(Token.String)) {
      if (lexer.accept(Token.Equals)) checker.expect(Token.String);
    } else {
      const name = checker.accept(NAMES);
      if (name === undefined) return;
      ARGUMENTS.get(name)?.(checker);
    }
  }
}

export function convention(checker: Checker): void {
  const { lexer } = checker;
  if (/^cc\d+$/.test(lexer.text())) lexer.next();
  else if (checker.accept(["cc"])) checker.number();
  else if (checker.accept(CONVENTIONS) === "riscv_vls_cc") optional(number)(checker);
}

export function addressSpace(checker: Checker): void {
  if (checker.lexer.word === "addrspace") readAddressSpace(checker.lexer, checker.view.types.layout);
  else checker.accept(["addrspace"]);
}
