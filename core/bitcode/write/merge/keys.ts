import type { Entity } from "../../bitcode.ts";
import { Role } from "../../schema.ts";
import { type RecordId, type Records, Word } from "../../stream/records.ts";
import type { Interner } from "./interner.ts";
import type { Numbering } from "../numbering.ts";

/** Tells whether an entity only declares what another of its class defines. */
export type IsStandIn = (part: Numbering, entity: Entity) => boolean;

/** Adds a record's code and its operands from `first` on to a key, with `idOf` standing in for each id. */
export function pushRecord(
  key: Interner,
  records: Records,
  record: RecordId,
  first: number,
  idOf: (operand: number, role: Role) => number,
): void {
  const { words, roles } = records;
  key.push(words[record]).push(words[record + Word.Length]);
  for (let at = record + Word.Operands + first, end = records.next(record); at < end; at++)
    key.push(roles[at] >= Role.Id ? idOf(words[at], roles[at]) : words[at]);
  for (let at = record + Word.Operands + first, end = records.next(record); at < end; at++)
    if (roles[at] === Role.Wide) key.push(at - record).push(records.upperHalfAt(at));
}
