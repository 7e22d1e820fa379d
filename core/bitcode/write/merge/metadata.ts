// Strings, values and nodes that are not distinct merge by what they hold. As in llvm-link, so do the debug types that
// C++'s one-definition rule makes equal: those with the same `identifier:`.

import type { Bitcode } from "../../bitcode.ts";
import { MetadataCode } from "../../codes.ts";
import { Role, Space } from "../../schema.ts";
import { type RecordId, Word } from "../../stream/records.ts";
import { type IsStandIn, pushRecord } from "./keys.ts";
import { Interner } from "./interner.ts";
import type { Numbering } from "../numbering.ts";

const enum CompositeField {
  Tag = 1,
  Scope = 5,
  Flags = 10,
  Identifier = 15,
}

const IS_DECLARATION = 4;
const LOCAL_SCOPES = [MetadataCode.Subprogram, MetadataCode.LexicalBlock, MetadataCode.LexicalBlockFile];

/** Keys of nodes start with their code, and those of the rest with these. */
const enum Key {
  String = -1,
  Identifier = -2,
}

const UNSEEN = -1;

export function classifyMetadata(parts: readonly Numbering[]): IsStandIn {
  const keys = new Interner();
  const defined = new Set<number>();
  /** What merges with nothing has a class of its own, below `UNSEEN`. */
  let apart = UNSEEN;

  for (const part of parts) {
    const { bitcode, records, ids } = part;
    const { words, roles } = records;
    const first = bitcode.firstEntity[Space.Metadata];
    const classOf = (operand: number, role: Role): number => {
      if (role === Role.Id + 2 * Space.Metadata) return ids[first + operand];
      if (role === Role.WeakMetadata && part.holdsDeadValue(operand - 1)) return 0;
      if (role !== Role.WeakMetadata && role !== Role.Id + 2 * Space.Metadata + 1) return part.renumber(operand, role);
      // A literal 0 stands for no node, so no class may be written as 0.
      return ids[first + operand - 1] + 1;
    };
    const entities = part.reachedIn(Space.Metadata);
    for (const entity of entities) ids[entity] = UNSEEN;

    // The complement of an entity stands for a node whose operands have their classes.
    const pending = Array.from(entities).reverse();
    for (let entity = pending.pop(); entity !== undefined; entity = pending.pop()) {
      if (entity < 0) {
        pushRecord(keys, records, part.recordOf(~entity), 0, classOf);
        ids[~entity] = keys.finish();
      }
      if (entity < 0 || ids[entity] !== UNSEEN) continue;
      const record = part.recordOf(entity);
      const identifier = identifierOf(bitcode, record);
      if (record < 0) ids[entity] = keys.push(Key.String).pushAll(bitcode.stringBytes(record)).finish();
      else if (identifier) {
        keys.push(Key.Identifier).push(records.operand(record, CompositeField.Tag));
        ids[entity] = keys.pushAll(identifier).finish();
        if (!isDeclaration(bitcode, record)) defined.add(ids[entity]);
      } else {
        // A cycle that comes back here finds this class, and so stays apart.
        ids[entity] = --apart;
        if (isDistinct(bitcode, record) || part.prunedTuples.has(record)) continue;
        pending.push(~entity);
        for (let at = record + Word.Operands, end = records.next(record); at < end; at++) {
          if (roles[at] < Role.Id || words[record] === MetadataCode.Value) continue;
          const operand = first + words[at] - Number(roles[at] !== Role.Id + 2 * Space.Metadata);
          if (ids[operand] === UNSEEN) pending.push(operand);
        }
      }
    }
  }
  return (part, entity) => defined.has(part.ids[entity]) && isDeclaration(part.bitcode, part.recordOf(entity));
}

function isDistinct({ records }: Bitcode, record: RecordId): boolean {
  const code: MetadataCode = records.code(record);
  if (code === MetadataCode.Value || code === MetadataCode.Tuple) return false;
  return code === MetadataCode.DistinctTuple || (records.operand(record, 0) & 1) === 1;
}

/** A type that is local to a function stays apart: it belongs to one copy of that function's subprogram. */
function identifierOf(bitcode: Bitcode, record: RecordId): Uint8Array | undefined {
  const { records } = bitcode;
  if (record < 0 || records.code(record) !== MetadataCode.CompositeType) return undefined;
  const identifier = records.operand(record, CompositeField.Identifier) - 1;
  const scope = records.operand(record, CompositeField.Scope) - 1;
  if (identifier < 0 || bitcode.metadataCode(identifier) !== MetadataCode.Strings) return undefined;
  if (scope >= 0 && LOCAL_SCOPES.includes(bitcode.metadataCode(scope))) return undefined;
  return bitcode.stringBytes(bitcode.metadataRecord(identifier));
}

function isDeclaration({ records }: Bitcode, composite: RecordId): boolean {
  return (records.operand(composite, CompositeField.Flags) & IS_DECLARATION) !== 0;
}
