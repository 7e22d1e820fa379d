// People paste a few functions cut from a dump. Such a text is completed to a valid module, which is then read.

import { NONE } from "../../module/module.ts";
import { Lexer, type Span, Token } from "../syntax/lexer.ts";
import { Output } from "../syntax/output.ts";

import type { Entity } from "./entities.ts";
import type { Source } from "./source.ts";
import { standInsFor } from "./stand-ins.ts";

/** The text without what needs missing metadata, and with stand-ins for missing types, symbols and comdats. */
export function completeFragment(source: Source, missing: ReadonlySet<Entity>, comdats: readonly Entity[]): Uint8Array {
  const { types, declarations } = standInsFor(source, missing);
  const added = [...new Set(comdats)]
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
  const check = (start: number): void => {
    const span = { start, end: lexer.previousEnd };
    if (source.marks.entitiesIn(span).some((entity) => broken.has(entity))) spans.push(span);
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
      const isBroken = source.marks.entitiesIn({ start, end: lexer.end }).some((entity) => broken.has(entity));
      do lexer.next();
      while (isBroken && lexer.token === Token.Group);
      while (isBroken && lexer.accept(Token.Comma) && lexer.accept(Token.MetadataName)) skipMetadata(lexer);
      if (isBroken) check(callStart);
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
  const { depth } = lexer;
  if (lexer.accept(Token.Node)) return;
  lexer.next();
  if (lexer.opens) {
    do lexer.next();
    while (lexer.depth > depth);
  }
  lexer.next();
}
