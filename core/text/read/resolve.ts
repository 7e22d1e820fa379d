// The steps that have to wait until every name has been seen.

import { NONE } from "../../module/module.ts";
import { sumOf } from "../../module/sum.ts";
import { isCall, type UseGraph, UseGraphBuilder, UseKind } from "../../module/uses.ts";
import { Token } from "../syntax/lexer.ts";
import { excerpt, mistakeAt, suggestion } from "../syntax/mistakes.ts";
import type { EntityKind } from "./entities.ts";
import { MarkKind } from "./marks.ts";
import { UseField } from "./parser.ts";
import type { Mention, Source } from "./source.ts";
import type { TopLevelReader } from "./top-level.ts";

const REMEDIES: Partial<Record<EntityKind, string>> = {
  [Token.Global]: "Define it, or declare it as in declare void @name() or @name = external global i32.",
  [Token.Local]: "Define the type as in %name = type { i32 }. If it is a value, write its type before it.",
  [Token.Node]: "Define it as in !0 = !{}. If the file was cut short, copy or write it again.",
};

/**
 * Gives symbols their comdats, and returns the mentions of what nothing defines, with comdats last. Like LLVM, this lets
 * a missing attribute group pass as empty.
 */
export function resolveNames({ source, parser }: TopLevelReader): Mention[] {
  const { marks, entities } = source;
  const gaps: Mention[] = [];
  for (let mark = 0; mark < marks.count; mark++) {
    const entity = marks.entity(mark);
    if (!marks.isName(mark) || entities.isDefined(entity)) continue;
    if (entities.kind(entity) === Token.Group) marks.setKind(mark, MarkKind.Omitted);
    else gaps.push({ entity, start: marks.start(mark), end: marks.end(mark) });
  }
  for (const [symbol, mention] of parser.comdatUses) {
    symbol.comdat = source.comdatOf.get(mention.entity) ?? NONE;
    if (symbol.comdat === NONE) gaps.push(mention);
  }
  return gaps;
}

/** Where calls name their callees. */
export function calleePositions({ source, parser }: TopLevelReader): Set<number> {
  const { values, length } = parser.uses;
  const callees = new Set<number>();
  for (let row = 0; row < length; row += UseField.Count) {
    if (isCall(values[row + UseField.Kind])) callees.add(source.marks.start(values[row + UseField.Mark]));
  }
  return callees;
}

export function undefinedName(source: Source, { entity, start, end }: Mention): Error {
  const { entities, bytes } = source;
  const kind = entities.kind(entity);
  const name = kind === Token.Comdat ? entities.spelling(entity) : excerpt(bytes, start, end);
  const others = entities.isNumbered(entity) ? [] : entities.ofKind(kind).filter((other) => entities.isDefined(other));
  const names = others.slice(0, 1000).map((other) => entities.spelling(other));
  const hint = kind === Token.Comdat ? `Add the line ${name} = comdat any.` : suggestion(name, names) + REMEDIES[kind];
  return mistakeAt(source, start, `${name} is not defined`, hint);
}

export function resolveAttributes({ parser, groupAttributes }: TopLevelReader): void {
  for (const { symbol, group } of parser.groupUses) {
    const more = groupAttributes.get(group);
    if (more) symbol.attributes = symbol.attributes.size > 0 ? new Map([...symbol.attributes, ...more]) : more;
  }
}

export function resolveUses({ source, parser }: TopLevelReader): UseGraph {
  const { marks, symbols, symbolOf } = source;
  const { values, length } = parser.uses;
  const graph = new UseGraphBuilder(symbols.length);
  for (let row = 0; row < length; row += UseField.Count) {
    const user = values[row + UseField.User];
    const mark = values[row + UseField.Mark];
    const target = symbolOf.get(marks.entity(mark)) ?? NONE;
    let kind: UseKind = values[row + UseField.Kind];
    if (isCall(kind)) {
      const callee = symbols[target];
      const isDirect = callee.kind === "function" && callee.signature === values[row + UseField.Signature];
      if (!isDirect && kind === UseKind.Invoke) kind = UseKind.Address;
      else if (!isDirect) {
        kind = UseKind.Argument;
        symbols[user].hasIrregularCall = true;
      }
    }
    graph.add(user, target, kind, values[row + UseField.Place]);
  }
  return graph.build();
}

/** The size of the nodes that are debug info, with a line break each. */
export function debugNodesSize({ source, specializedNodes, tuples }: TopLevelReader): number {
  const { entities } = source;
  const isDebug = new Uint8Array(entities.count);
  for (const node of specializedNodes) isDebug[node] = 1;
  const holdsDebugInfo = (tuple: number): boolean => source.namedBy(tuple).some((item) => isDebug[item]);
  const nodes = specializedNodes.concat(specializedNodes.length > 0 ? tuples.filter(holdsDebugInfo) : []);
  return sumOf(nodes, (node) => entities.end(node) - entities.start(node) + 1);
}
