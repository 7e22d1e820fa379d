// The steps that have to wait until every name has been seen.

import { NONE } from "../../module/module.ts";
import { sumOf } from "../../module/sum.ts";
import { isCall, type UseGraph, UseGraphBuilder, UseKind } from "../../module/uses.ts";
import { Token } from "../syntax/lexer.ts";
import { excerpt, mistakeAt, suggestion } from "../syntax/mistakes.ts";
import type { EntityKind } from "./entities.ts";
import { MarkKind } from "./marks.ts";
import { UseField } from "./parser.ts";
import type { Source } from "./source.ts";
import type { ComdatUse } from "./symbols.ts";
import type { TopLevelReader } from "./top-level.ts";

const REMEDIES: Partial<Record<EntityKind, string>> = {
  [Token.Global]: "Define it, or declare it as in declare void @name() or @name = external global i32.",
  [Token.Local]: "Define the type as in %name = type { i32 }. If it is a value, write its type before it.",
  [Token.Node]: "Define it as in !0 = !{}. If the file was cut short, copy or write it again.",
};

/** The marks of names that nothing defines. Like LLVM, this lets a missing attribute group pass as empty. */
export function danglingMarks({ marks, entities }: Source): number[] {
  const dangling: number[] = [];
  for (let mark = 0; mark < marks.count; mark++) {
    if (!marks.isName(mark) || entities.isDefined(marks.entity(mark))) continue;
    if (entities.kind(marks.entity(mark)) === Token.Group) marks.setKind(mark, MarkKind.Omitted);
    else dangling.push(mark);
  }
  return dangling;
}

/** The marks that name the callee of a call. */
export function calleeMarks({ parser }: TopLevelReader): Set<number> {
  const { values, length } = parser.uses;
  const callees = new Set<number>();
  for (let row = 0; row < length; row += UseField.Count) {
    if (isCall(values[row + UseField.Kind])) callees.add(values[row + UseField.Mark]);
  }
  return callees;
}

export function undefinedName(source: Source, mark: number): Error {
  const { marks, entities, bytes } = source;
  const entity = marks.entity(mark);
  const kind = entities.kind(entity);
  const name = excerpt(bytes, marks.start(mark), marks.end(mark));
  const others = entities.isNumbered(entity) ? [] : entities.ofKind(kind).filter((other) => entities.isDefined(other));
  const names = others.slice(0, 1000).map((other) => entities.spelling(other));
  return mistakeAt(source, marks.start(mark), `${name} is not defined`, suggestion(name, names) + REMEDIES[kind]);
}

export function undefinedComdat(source: Source, { entity, position }: ComdatUse): Error {
  const spelling = source.entities.spelling(entity);
  return mistakeAt(source, position, `${spelling} is not defined`, `Add the line ${spelling} = comdat any.`);
}

/** Gives the uses of comdats that nothing defines. */
export function resolveComdats({ source, symbols }: TopLevelReader): ComdatUse[] {
  const ids = new Map(source.comdatEntities.map((entity, id) => [entity, id]));
  const dangling: ComdatUse[] = [];
  symbols.pending.forEach(({ comdat }, symbol) => {
    if (!comdat) return;
    source.symbols[symbol].comdat = ids.get(comdat.entity) ?? NONE;
    if (source.symbols[symbol].comdat === NONE) dangling.push(comdat);
  });
  return dangling;
}

export function resolveAttributes({ source, symbols, groupAttributes }: TopLevelReader): void {
  symbols.pending.forEach(({ groups }, id) => {
    const symbol = source.symbols[id];
    for (const group of groups) {
      const more = groupAttributes.get(group);
      if (more) symbol.attributes = symbol.attributes.size > 0 ? new Map([...symbol.attributes, ...more]) : more;
    }
  });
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
