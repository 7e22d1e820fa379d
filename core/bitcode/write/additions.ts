import { cached } from "../../module/cached.ts";
import { isInteger, isSymbol, isTuple, type Metadata } from "../../module/metadata.ts";
import { attributesIn, FUNCTION_SLOT, groupsOf, slotReader } from "../attributes.ts";
import { AttributeTag, Code, ConstantCode, MetadataCode, TypeCode } from "../codes.ts";
import { Space } from "../schema.ts";
import { bytesOf } from "../stream/encode.ts";
import type { RecordId } from "../stream/records.ts";
import { RecordNode } from "../view/nodes.ts";
import type { Numbering } from "./numbering.ts";

/** A record that the input lacks, with the image's ids in it. The operands of a metadata string are its bytes. */
interface NewRecord {
  readonly code: number;
  readonly operands: readonly number[];
  /** Of a constant. */
  readonly type?: number;
}

type StringAttributes = Readonly<Record<string, string>>;

const NOTHING: readonly NewRecord[] = [];

/**
 * What edits add to an image. Each thing takes the next id of its space, so a space must have been numbered before it is
 * added to. A type or constant may repeat one that is there: readers make them one.
 */
export class Additions {
  private readonly records = new Map<Space, NewRecord[]>();
  /** By part and list, the groups that `dropAttribute` has left of it. */
  private readonly replacedLists = new Map<string, readonly number[]>();
  private readonly known = new Map<unknown, number>();

  constructor(
    private readonly parts: readonly Numbering[],
    /** By `Space`, the ids that are taken. */
    private readonly counts: number[],
  ) {}

  in(space: Space): readonly NewRecord[] {
    return this.records.get(space) ?? NOTHING;
  }

  type(code: TypeCode, operands: readonly number[]): number {
    return this.once(`type ${code} ${operands.join()}`, () => this.add(Space.Type, { code, operands }));
  }

  constant(type: number, code: ConstantCode, operands: readonly number[]): number {
    return this.add(Space.Value, { code, operands, type });
  }

  /** The type of a symbol or module-level constant as an operand. */
  typeOf(part: Numbering, value: number): number {
    const { bitcode } = part;
    if (value >= bitcode.symbolCount) return part.idOf(Space.Type, bitcode.constantTypes[value]);
    const addressSpace = bitcode.addressSpaceOf(value);
    if (!bitcode.hasTypedPointers) return this.type(TypeCode.Pointer, [addressSpace]);
    return this.type(TypeCode.TypedPointer, [part.idOf(Space.Type, bitcode.valueTypeOf(value)), addressSpace]);
  }

  /** Both lists are an id plus 1, and the first is the input's. Readers merge a second group for the function. */
  attributeList(part: Numbering, list: number, attributes: StringAttributes): number {
    const group = this.once(attributes, () => this.group([FUNCTION_SLOT, ...entriesOf(attributes)]));
    const key = `${this.parts.indexOf(part)} ${list}`;
    return this.once(`list ${key} ${group}`, () => {
      const kept = this.replacedLists.get(key) ?? groupsOf(part.bitcode, list).map((own) => newGroupId(part, own));
      return this.add(Space.AttributeList, { code: Code.AttributeList, operands: [...kept, group] }) + 1;
    });
  }

  /** Replaces each of a part's lists that has this function attribute, a flag, by one without it. */
  dropAttribute(part: Numbering, key: number): void {
    const { records, bitcode } = part;
    const without = (group: RecordId): number[] => {
      const flag = attributesIn(records, group).find((attribute) => attribute.key === key);
      if (!flag) return [newGroupId(part, group)];
      // A flag is the tag and the key before its argument.
      const rest = records
        .operandList(group)
        .toSpliced(flag.argument - 2, 2)
        .slice(1);
      return rest.length === 1 ? [] : [this.once(`group ${rest.join()}`, () => this.group(rest))];
    };
    const hasKey = slotReader(bitcode, (entries) => entries.some((attribute) => attribute.key === key));
    for (const entity of part.reachedIn(Space.AttributeList)) {
      const list = entity - bitcode.firstEntity[Space.AttributeList] + 1;
      if (!hasKey(list, FUNCTION_SLOT)) continue;
      const operands = groupsOf(bitcode, list).flatMap(without);
      this.replacedLists.set(`${this.parts.indexOf(part)} ${list}`, operands);
      const add = (): number => this.add(Space.AttributeList, { code: Code.AttributeList, operands });
      part.ids[entity] = operands.length === 0 ? -1 : this.once(`list of ${operands.join()}`, add);
    }
  }

  kind(name: string): number {
    return this.once(`kind ${name}`, () => {
      for (const part of this.parts) {
        const kind = part.module.kinds.get(name);
        if (kind !== undefined && part.has(Space.Kind, kind)) return part.idOf(Space.Kind, kind);
      }
      return this.add(Space.Kind, { code: Code.Kind, operands: [this.counts[Space.Kind], ...bytesOf(name)] });
    });
  }

  /** The id of metadata that `reachFromAdded` has seen, or -1 for null. */
  metadata(part: Numbering, item: Metadata): number {
    const origin = originOf(part, item);
    if (origin !== undefined) return part.idOf(Space.Metadata, origin);
    const add = (code: MetadataCode, operands: readonly number[]): number =>
      this.add(Space.Metadata, { code, operands });
    if (isTuple(item)) {
      const items: number[] = [];
      for (const inner of item) items.push(this.metadata(part, inner) + 1);
      return this.once(`tuple ${items.join()}`, () => add(MetadataCode.Tuple, items));
    }
    if (typeof item === "string") return this.once(`string ${item}`, () => add(MetadataCode.Strings, bytesOf(item)));
    if (isInteger(item)) {
      return this.once(`i${item.width} ${item.value}`, () => {
        const type = this.type(TypeCode.Integer, [item.width]);
        const signed = item.value < 0 ? 1 - 2 * item.value : 2 * item.value;
        return add(MetadataCode.Value, [type, this.constant(type, ConstantCode.Integer, [signed])]);
      });
    }
    if (item === null || !part.has(Space.Value, item.symbol)) return -1;
    return add(MetadataCode.Value, [this.typeOf(part, item.symbol), part.idOf(Space.Value, item.symbol)]);
  }

  /** Gives the id plus 1, which a group also states. */
  private group(entries: readonly number[]): number {
    const operands = [this.counts[Space.AttributeGroup] + 1, ...entries];
    return this.add(Space.AttributeGroup, { code: Code.AttributeGroup, operands }) + 1;
  }

  private add(space: Space, record: NewRecord): number {
    if (!this.records.get(space)?.push(record)) this.records.set(space, [record]);
    return this.counts[space]++;
  }

  private once(key: unknown, add: () => number): number {
    const id = this.known.get(key) ?? add();
    this.known.set(key, id);
    return id;
  }
}

/** A group states its own id, plus 1 as lists have it. */
function newGroupId(part: Numbering, group: RecordId): number {
  return part.idOf(Space.AttributeGroup, part.records.operand(group, 0) - 1) + 1;
}

/** The id of the module-level node that a tuple was read from. */
function originOf({ module, bitcode }: Numbering, item: Metadata): number | undefined {
  const node = module.plainMetadata.origins.get(item);
  return node instanceof RecordNode && node.index < bitcode.counts[Space.Metadata] ? node.index : undefined;
}

/** A tuple that was read from the part's module is written as the node that it was, with nothing lost. */
export function reachFromAdded(part: Numbering, item: Metadata): void {
  const origin = originOf(part, item);
  if (origin !== undefined) part.reach(Space.Metadata, origin);
  else if (isTuple(item)) for (const inner of item) reachFromAdded(part, inner);
  else if (isSymbol(item) && part.bitcode.hasTypedPointers)
    part.reach(Space.Type, part.bitcode.valueTypeOf(item.symbol));
}

const entriesOf = cached((attributes: StringAttributes): number[] =>
  Object.entries(attributes).flatMap(([key, value]) =>
    value === ""
      ? [AttributeTag.Key, ...bytesOf(key), 0]
      : [AttributeTag.KeyAndValue, ...bytesOf(key), 0, ...bytesOf(value), 0],
  ),
);
