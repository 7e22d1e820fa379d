import { NODE_KINDS } from "../bitcode/view/debug-nodes.ts";
import * as dwarf from "../bitcode/view/dwarf.ts";
import { byWord, wordsOf } from "../module/spelling.ts";
import { Token } from "../text/syntax/lexer.ts";
import { suggestion } from "../text/syntax/mistakes.ts";
import { startsType } from "../text/syntax/types.ts";
import type { Checker } from "./checker.ts";
import { typedValue } from "./values.ts";

/** Fields that LLVM still reads, but no longer prints. */
const OLD_FIELDS = byWord({
  DISubprogram: ["isLocal", "isDefinition", "isOptimized", "virtuality"],
  "DIBasicType DIStringType DIFixedPointType": ["tag"],
  DIMacroFile: ["type"],
});

/** By the name of a node, its labels. */
const FIELDS = new Map<string, readonly string[]>([
  ...Object.values(NODE_KINDS).map(
    (kind) => [kind!.name, [...kind!.byLabel.keys(), ...(OLD_FIELDS.get(kind!.name) ?? [])]] as const,
  ),
  ["DIExpression", []],
  ["DIArgList", []],
]);

const WORDS = [
  ...[
    dwarf.TAGS,
    dwarf.LANGUAGES,
    dwarf.LANGUAGE_NAMES,
    dwarf.DIALECTS,
    dwarf.ENCODINGS,
    dwarf.CONVENTIONS,
    dwarf.OPERATIONS,
    dwarf.MACRO_KINDS,
    dwarf.ENUM_KINDS,
    dwarf.CHECKSUM_KINDS,
    dwarf.EMISSION_KINDS,
    dwarf.NAME_TABLE_KINDS,
    dwarf.FIXED_POINT_KINDS,
  ].flatMap((table) => [...table.values()]),
  ...Object.keys({ ...dwarf.FLAGS, ...dwarf.SUBPROGRAM_FLAGS }),
  ...wordsOf("null true false DIFlagZero DISPFlagZero DW_CC_LLVM_OpenCLKernel"),
  ...wordsOf("DW_VIRTUALITY_none DW_VIRTUALITY_virtual DW_VIRTUALITY_pure_virtual"),
];

/** A node or its number, a string, or a type and a value. */
export function metadata(checker: Checker): void {
  const { lexer } = checker;
  if (startsType(lexer)) typedValue(checker);
  else if (lexer.token === Token.Bang && lexer.ahead().token === Token.String) {
    lexer.next();
    lexer.next();
  } else node(checker);
}

export function node(checker: Checker): void {
  const { lexer } = checker;
  if (lexer.token === Token.Node && /^!\d+$/.test(lexer.text()) && !lexer.isAssigned()) return lexer.next();
  if (lexer.accept(Token.Bang)) return tuple(checker);
  if (lexer.token !== Token.MetadataName) throw checker.expected("metadata");
  const name = lexer.content();
  const fields = FIELDS.get(name);
  if (!fields) {
    const hint = `${suggestion(name, FIELDS.keys())}Metadata looks like !0, !{i32 1} or !{!"text"}.`;
    throw checker.mistake(lexer.start, `${lexer.shown()} is not a kind of node`, hint);
  }
  lexer.next();
  checker.list(Token.OpenParen, () => {
    if (fields.length > 0) label(checker, name, fields);
    fieldValue(checker);
  });
}

function tuple(checker: Checker): void {
  checker.list(Token.OpenBrace, () => checker.accept(["null"]) ?? metadata(checker));
}

function label(checker: Checker, name: string, fields: readonly string[]): void {
  const { lexer } = checker;
  if (lexer.token !== Token.Label) throw checker.expected("a field's name and a colon");
  if (!fields.includes(lexer.content())) {
    const hint = suggestion(lexer.content(), fields) || `Its fields are ${fields.join(", ")}.`;
    throw checker.mistake(lexer.start, `${name} has no field ${lexer.shown()}`, hint.trim());
  }
  lexer.next();
}

function fieldValue(checker: Checker): void {
  const { lexer } = checker;
  if (lexer.accept(Token.String)) return;
  if (lexer.token === Token.OpenBrace) return tuple(checker);
  if (lexer.token !== Token.Number && (lexer.token !== Token.Word || startsType(lexer))) return metadata(checker);
  do {
    if (/^-?\d+$/.test(lexer.text())) lexer.next();
    else checker.word(WORDS, "the value of a field");
  } while (lexer.accept(Token.Bar));
}

/** Such as `!dbg !7`. */
export function attachment(checker: Checker): void {
  checker.expect(Token.MetadataName);
  node(checker);
}
