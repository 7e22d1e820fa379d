// People paste a few functions cut from a dump. Such a text is completed to a valid module, which is then read.

import { NONE } from "../../module/module.ts";
import { addressSpaceText, type Type } from "../../module/view/types.ts";
import { isOpcode, WordRole } from "../syntax/keywords.ts";
import { itemsAt, Lexer, type Span, Token } from "../syntax/lexer.ts";
import { Output } from "../syntax/output.ts";
import { startsType } from "../syntax/types.ts";
import { viewOf } from "../view/view.ts";
import type { Entity } from "./entities.ts";
import { undefinedName } from "./resolve.ts";
import type { Mention, Source } from "./source.ts";

/** The text without what needs missing metadata, and with stand-ins for missing types, symbols and comdats. */
export function completeFragment(source: Source, missing: ReadonlySet<Entity>): Uint8Array {
  const { types, declarations } = standInsFor(source, missing);
  const added = [...missing]
    .filter((entity) => source.entities.kind(entity) === Token.Comdat)
    .map((comdat) => `${source.entities.spelling(comdat)} = comdat any`)
    .concat(declarations);
  const output = new Output();
  if (types.length > 0) output.text(`; Stand-ins for types that the text does not define\n${types.join("\n")}\n\n`);
  let copied = 0;
  for (const { start, end } of unusableSpans(source, brokenNodes(source, missing))) {
    output.slice(source.bytes, copied, start);
    copied = end;
  }
  output.slice(source.bytes, copied, source.bytes.length);
  if (added.length > 0) output.text(`\n; Used above, but not defined there\n${added.join("\n")}\n`);
  return output.bytes();
}

/** The nodes that are missing, or reach one that is. */
function brokenNodes(source: Source, missing: ReadonlySet<Entity>): Set<Entity> {
  const users = new Map<Entity, Entity[]>();
  const broken = new Set<Entity>();
  for (const node of source.entities.ofKind(Token.Node)) {
    if (missing.has(node)) broken.add(node);
    for (const operand of source.namedBy(node)) {
      if (!users.get(operand)?.push(node)) users.set(operand, [node]);
    }
  }
  for (const node of broken) for (const user of users.get(node) ?? []) broken.add(user);
  return broken;
}

/** The nodes, lists, attachments, debug records and calls of intrinsics that name a broken node, in order. */
function unusableSpans(source: Source, broken: ReadonlySet<Entity>): Span[] {
  const spans: Span[] = [];
  const lexer = new Lexer(source);
  const isBroken = (span: Span): boolean => source.marks.entitiesIn(span).some((entity) => broken.has(entity));
  const check = (start: number): void => {
    if (isBroken(lexer.since(start))) spans.push(lexer.since(start));
  };
  let commaStart = NONE;
  let callStart = NONE;
  while (broken.size > 0 && lexer.token !== Token.End) {
    const { token, word, previousEnd, depth } = lexer;
    if (token === Token.Record) {
      skipMetadata(lexer);
      check(previousEnd);
    } else if (token === Token.MetadataName || (token === Token.Node && depth === 0)) {
      lexer.next();
      lexer.accept(Token.Equals);
      lexer.acceptWord("distinct");
      skipMetadata(lexer);
      check(commaStart === NONE ? previousEnd : commaStart);
    } else if (word === "metadata" && depth === 2) {
      const { start } = lexer;
      while (lexer.depth > 1) lexer.next();
      lexer.next();
      if (isBroken(lexer.since(start))) {
        while (lexer.accept(Token.Group));
        while (lexer.accept(Token.Comma) && lexer.accept(Token.MetadataName)) skipMetadata(lexer);
        check(callStart);
      }
    } else {
      lexer.next();
      if (word === "tail" || word === "notail") lexer.next();
      if (word === "tail" || word === "notail" || word === "call") callStart = previousEnd;
    }
    commaStart = token === Token.Comma ? previousEnd : NONE;
  }
  return spans;
}

function skipMetadata(lexer: Lexer): void {
  if (lexer.accept(Token.Node)) return;
  lexer.next();
  if (lexer.opens) lexer.skipBrackets();
  else lexer.next();
}

/** What is known, at one depth of brackets, of the instruction or expression that the lexer is in. */
interface BracketLevel {
  opcode: string;
  convention: string;
  callee: string;
  commas: number;
  /** Where the first type is, and that of the current operand. */
  firstType: number;
  operandType: number;
}

const frameOf = (opcode: string): BracketLevel => ({
  opcode,
  convention: "",
  callee: "",
  commas: 0,
  firstType: NONE,
  operandType: NONE,
});

/** Makes up the missing types and symbols from their uses. Throws where no stand-in would be valid. */
function standInsFor(source: Source, missing: ReadonlySet<Entity>): { types: string[]; declarations: string[] } {
  const { entities, marks } = source;
  const declarations = new Map<Entity, string>();
  const types = new Map<Entity, Mention>();
  const values = new Set<Entity>();
  const frames = [frameOf("")];
  let levels = 0;
  for (const lexer = new Lexer(source); lexer.token !== Token.End; lexer.next()) {
    const { token, word, role, depth, start } = lexer;
    if (isOpcode(role) || role === WordRole.TopLevel || /^(alias|ifunc|personality|blockaddress)$/.test(word)) {
      frames[depth] = frameOf(word);
    }
    const frame = frames[depth];
    if (lexer.opens)
      frames[depth + 1] = frameOf(token === Token.OpenParen && frame.firstType === NONE ? frame.opcode : "");
    if (/cc$|_(func|kernel|device)$/.test(word)) frame.convention = `${word} `;
    if (startsType(lexer) && frame.operandType === NONE) frame.operandType = start;
    if (frame.firstType === NONE) frame.firstType = frame.operandType;

    if (token === Token.Global && depth === 1) frame.callee = lexer.text();

    if (token === Token.Equals) frames[depth] = frameOf("");
    else if (token === Token.Comma) {
      frame.operandType = NONE;
      if (frame.opcode === "getelementptr") levels = Math.max(levels, ++frame.commas - 2);
    } else if ((token === Token.Global || token === Token.Local) && missing.has(entities.at(lexer))) {
      const mention = source.mentionAt(lexer);
      const { entity } = mention;
      if (token === Token.Global) {
        if (/^(alias|ifunc|blockaddress)$/.test(frame.opcode)) throw undefinedName(source, mention);
        const isSettled = /^declare|external thread_local/.test(declarations.get(entity) ?? "");
        if (!isSettled) declarations.set(entity, declaration(source, lexer, frame, frames[Math.min(depth, 1)]));
      } else if (!marks.isBefore(marks.from(start), start + 1)) values.add(entity);
      else if (/^(extract|insert)value$/.test(frame.opcode) || hasFields(lexer)) throw undefinedName(source, mention);
      else if (!types.has(entity)) types.set(entity, mention);
    }
  }

  // An array takes any index, so nested ones suit every getelementptr.
  const body = `${"[1 x ".repeat(levels)}i8${"]".repeat(levels)}`;
  return {
    types: Array.from(types, ([type, mention]) => {
      // A value with the same name is more likely one whose type was forgotten.
      if (values.has(type)) throw undefinedName(source, mention);
      return `${entities.spelling(type)} = type ${levels > 0 ? body : "{ i8 }"}`;
    }),
    declarations: [...declarations.values()],
  };
}

/** A constant with fields follows the type, as opposed to a function's body. */
function hasFields(lexer: Lexer): boolean {
  const { token } = lexer.ahead();
  return token === Token.OpenBrace || token === Token.OpenAngle;
}

/** Of the symbol at the lexer. In a `phi` or a comparison, its type is the first of the instruction. */
function declaration(source: Source, lexer: Lexer, frame: BracketLevel, instruction: BracketLevel): string {
  const name = lexer.text();
  const position = frame.operandType === NONE ? instruction.firstType : frame.operandType;
  if (position === NONE) return `${name} = external global i8`;
  const typeAt = (start: number): Type => viewOf(source).types.read(new Lexer(source, start));
  const type = typeAt(position);
  const pointee = type.kind === "pointer" ? type.parts.at(0) : undefined;
  const isCallee = lexer.ahead().token === Token.OpenParen;
  const signature = isCallee ? type : (pointee ?? type);
  if (signature.kind === "function") {
    const result = signature.parts[0].text;
    return `declare ${frame.convention}${result} ${name}${signature.text.slice(result.length + 1)}`;
  }
  if (isCallee) {
    const parameters = itemsAt(source, lexer.end).map((item) =>
      source.text(item) === "..." ? "..." : typeAt(item.start).text,
    );
    return `declare ${frame.convention}${type.text} ${name}(${parameters.join(", ")})`;
  }
  if (frame.opcode === "personality") return `declare i32 ${name}(...)`;
  const external = instruction.callee.startsWith("@llvm.threadlocal.address") ? "external thread_local" : "external";
  const space = addressSpaceText(type.kind === "pointer" ? type.size : 0);
  return `${name} = ${external}${space} global ${pointee?.text ?? "i8"}`;
}
