// Several parts share one numbering: equal things get one id, and are written once.

import { encodeName } from "../../../module/name-bytes.ts";
import type { Bitcode, Entity } from "../../bitcode.ts";
import { MetadataCode, TypeCode } from "../../codes.ts";
import { RecordFlag, Role, Space } from "../../schema.ts";
import { type RecordId, Word } from "../../stream/records.ts";
import { isLinking, type Numbering } from "../numbering.ts";
import { Interner } from "./interner.ts";

/** Tells whether an entity only declares what another of its class defines. */
type IsStandIn = (part: Numbering, entity: Entity) => boolean;

/**
 * First `Numbering.ids` gets a class for each entity, the same for equal ones. Then the first of each class gets the next
 * id, and the others get that id too. Returns those firsts, by part.
 */
export function numberMerged(parts: readonly Numbering[], space: Space, counts: number[]): Int32Array[] {
  const classify = space === Space.Type ? classifyTypes : space === Space.Metadata ? classifyMetadata : classifyRecords;
  const isStandIn = classify(parts, space);
  const idsByClass = new Map<number, number>();
  const firsts = parts.map((part) =>
    part.reachedIn(space).filter((entity) => {
      if (idsByClass.has(part.ids[entity]) || isStandIn(part, entity)) return false;
      idsByClass.set(part.ids[entity], counts[space]++);
      return true;
    }),
  );
  for (const part of parts)
    for (const entity of part.reachedIn(space)) part.ids[entity] = idsByClass.get(part.ids[entity])!;
  return firsts;
}

/** For the spaces in which a record mentions only what has its id already. */
function classifyRecords(parts: readonly Numbering[], space: Space): IsStandIn {
  const keys = new Interner();
  const statesOwnId = space === Space.AttributeGroup || space === Space.Kind;
  let apart = 0;
  for (const part of parts) {
    const { bitcode, records } = part;
    for (const entity of part.reachedIn(space)) {
      const record = part.recordOf(entity);
      // Few constants are made of others, and readers merge those that are equal.
      if (records.roles[record] & RecordFlag.Composite) {
        part.ids[entity] = --apart;
        continue;
      }
      if (space === Space.Value)
        keys.push(part.idOf(Space.Type, bitcode.constantTypes[entity - bitcode.firstEntity[Space.Value]]));
      keys.pushRecord(records, record, Number(statesOwnId), (operand, role) => part.renumber(operand, role));
      part.ids[entity] = keys.finish();
    }
  }
  return () => false;
}

// As in llvm-link, structs with the same fields are one type whatever their names, and an opaque struct is the struct
// of its name that another file defines. Types are the first entities, so an entity is also a type's id.

interface PartType {
  readonly part: Numbering;
  readonly type: number;
}

function classifyTypes(parts: readonly Numbering[]): IsStandIn {
  if (!isLinking(parts)) {
    for (const part of parts) for (const type of part.reachedIn(Space.Type)) part.ids[type] = type;
    return () => false;
  }
  const hasCycles = parts.some(({ bitcode }) => bitcode.hasTypedPointers);
  const definitionOf = definitionFinder(parts);
  const isStandIn: IsStandIn = (part, type) => definitionOf(part, type) !== undefined;
  // Typed pointers let structs hold each other. Then all structs start as one class, which each round splits by what
  // the round before knew of the structs in their fields, until nothing changes.
  let before = parts.map(({ bitcode }) => new Int32Array(hasCycles ? bitcode.counts[Space.Type] : 0));
  for (let classCount = 0; ;) {
    const keys = new Interner();
    parts.forEach((part, index) => {
      const { bitcode, records, ids } = part;
      const classOf = (type: number): number =>
        hasCycles && bitcode.isIdentifiedStruct(type) ? ~before[index][type] : ids[type];
      for (const type of part.reachedIn(Space.Type)) {
        if (isStandIn(part, type)) continue;
        keys.pushRecord(records, bitcode.typeRecord(type), 0, classOf);
        const code = bitcode.typeCode(type);
        if (code === TypeCode.Target || code === TypeCode.Opaque) keys.pushAll(encodeName(bitcode.typeName(type)));
        ids[type] = keys.finish();
      }
    });
    if (!hasCycles) break;
    for (const part of parts) {
      for (const type of part.reachedIn(Space.Type)) {
        const definition = definitionOf(part, type);
        if (definition) part.ids[type] = definition.part.ids[definition.type];
      }
    }
    if (keys.count === classCount) break;
    classCount = keys.count;
    before = parts.map(({ ids, bitcode }) => ids.slice(0, bitcode.counts[Space.Type]));
  }
  return isStandIn;
}

/** Gives, for an opaque struct behind a typed pointer, the first struct of its name that another part defines. */
function definitionFinder(parts: readonly Numbering[]): (part: Numbering, type: number) => PartType | undefined {
  const nameIf = (code: TypeCode, { bitcode }: Numbering, type: number): string =>
    bitcode.hasTypedPointers && bitcode.typeCode(type) === code ? bitcode.typeName(type) : "";
  const defined = new Map<string, PartType>();
  for (const part of parts.toReversed())
    for (const type of part.reachedIn(Space.Type))
      defined.set(nameIf(TypeCode.NamedStruct, part, type), { part, type });
  defined.delete("");
  return (part, type) => defined.get(nameIf(TypeCode.Opaque, part, type));
}

// Strings, values and nodes that are not distinct merge by what they hold. As in llvm-link, so do the debug types that
// C++'s one-definition rule makes equal: those with the same `identifier:`.

const enum CompositeField {
  Tag = 1,
  Scope = 5,
  Flags = 10,
  Identifier = 15,
}

const IS_DECLARATION = 4;
const LOCAL_SCOPES = [MetadataCode.Subprogram, MetadataCode.LexicalBlock, MetadataCode.LexicalBlockFile];

/** Keys of nodes start with their code, and those of the rest with these. */
const enum KeyStart {
  String = -1,
  Identifier = -2,
}

const UNSEEN = -1;

function classifyMetadata(parts: readonly Numbering[]): IsStandIn {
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
      if (entity < 0) ids[~entity] = keys.pushRecord(records, part.recordOf(~entity), 0, classOf).finish();
      if (entity < 0 || ids[entity] !== UNSEEN) continue;
      const record = part.recordOf(entity);
      const identifier = identifierOf(bitcode, record);
      if (record < 0) ids[entity] = keys.push(KeyStart.String).pushAll(bitcode.stringBytes(record)).finish();
      else if (identifier) {
        keys.push(KeyStart.Identifier).push(records.operand(record, CompositeField.Tag));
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
