// Of the structs that merge, llvm-link keeps the name of the one that it meets first. Names mean nothing to a compiler,
// but with these a linked module reads, and compares, like the driver's own.

import { groupBy } from "../../../module/group-by.ts";
import { isDiscardable } from "../../../module/symbols.ts";
import type { Entity } from "../../bitcode.ts";
import { Role, Space } from "../../schema.ts";
import { Word } from "../../stream/records.ts";
import type { Numbering } from "../numbering.ts";
import type { SymbolRecord } from "../symbols.ts";

/** By new id, the name of each identified struct, empty if it has none. */
export function linkedStructNames(parts: readonly Numbering[], symbols: readonly SymbolRecord[]): Map<number, string> {
  const byPart = groupBy(symbols, ({ part }) => part);
  const names = new Map<number, string>();
  const taken = new Set<string>();
  let suffix = 0;
  for (const part of parts) {
    const { bitcode } = part;
    const structs = [...part.reachedIn(Space.Type)].filter((type) => bitcode.isIdentifiedStruct(type));
    // LLVM renames a file's structs as it reads them, with one counter, before any of them merge.
    const asRead = new Map<number, string>();
    for (const type of structs) {
      let name = bitcode.typeName(type);
      while (taken.has(name)) name = `${bitcode.typeName(type)}.${suffix++}`;
      asRead.set(type, name);
    }
    for (const type of [...entitiesAsMet(part, byPart.get(part) ?? []), ...structs]) {
      let name = asRead.get(type);
      if (name === undefined || names.has(part.ids[type])) continue;
      while (taken.has(name)) name = `${bitcode.typeName(type)}.${suffix++}`;
      names.set(part.ids[type], name);
      if (name !== "") taken.add(name);
    }
  }
  return names;
}

/** The linker takes each symbol that must stay, then the bodies of what that mentions, the latest mention first. */
function entitiesAsMet(part: Numbering, symbols: readonly SymbolRecord[]): Set<Entity> {
  const { bitcode, records } = part;
  const { words, roles } = records;
  const firstValue = bitcode.firstEntity[Space.Value];
  const definitions = new Map(
    symbols.filter(({ resolved }) => resolved.isDefined).map((symbol) => [firstValue + symbol.resolved.id, symbol]),
  );
  const met = new Set<Entity>();
  const waiting: SymbolRecord[] = [];

  /** A symbol brings only its type and attributes at once. */
  const meet = (first: Entity, isContents = false): void => {
    const pending = [first];
    for (let entity = pending.pop(); entity !== undefined; entity = pending.pop(), isContents = false) {
      if (entity < 0 || entity >= bitcode.firstEntity[Space.Metadata] || (met.has(entity) && !isContents)) continue;
      met.add(entity);
      const isHeader = !isContents && entity >= firstValue && entity < firstValue + bitcode.symbolCount;
      if (isHeader && definitions.has(entity)) waiting.push(definitions.get(entity)!);
      const record = part.recordOf(entity);
      for (let at = records.next(record) - 1; at >= record + Word.Operands; at--) {
        const limit = isHeader ? Role.Id + 2 * Space.Value : Role.LocalValue;
        if (roles[at] >= Role.Id && roles[at] < limit) pending.push(part.entityOf(words[at], roles[at]));
      }
      if (entity >= firstValue) pending.push(bitcode.constantTypes[entity - firstValue]);
    }
  };

  const order = ({ resolved: { input } }: SymbolRecord): number =>
    isDiscardable(input.linkage) ? 2 : Number(input.kind !== "variable");
  for (const root of [...definitions.values()].sort((a, b) => order(a) - order(b) || a.resolved.id - b.resolved.id)) {
    meet(firstValue + root.resolved.id);
    for (let symbol = waiting.pop(); symbol !== undefined; symbol = waiting.pop()) {
      const { body } = symbol;
      meet(firstValue + symbol.resolved.id, true);
      if (body)
        for (let index = body.firstReference; index < body.endReference; index++) meet(bitcode.references[index]);
    }
  }
  return met;
}
