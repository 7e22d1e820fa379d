// The ways in which a field of a debug node is stored and spelled.

import type { Bitcode, Body } from "../bitcode.ts";
import { MetadataCode, TypeCode } from "../codes.ts";
import type { RecordId, Records } from "../stream/records.ts";
import { ARGUMENT_COUNTS, ENCODINGS, OPERATIONS } from "./dwarf.ts";
import { signedInteger, unsignedText } from "./numbers.ts";
import { flagWords, quoted } from "./spelling.ts";
import type { Values } from "./values.ts";

/** A node that is being spelled. */
export interface Node {
  readonly bitcode: Bitcode;
  readonly records: Records;
  readonly values: Values;
  readonly record: RecordId;
  readonly body: Body | undefined;
  /** Spells other metadata, given its id. */
  readonly mention: (id: number, body: Body | undefined) => string;
}

/** Spells the field at an operand, or gives undefined to leave it out. */
export type Spell = (node: Node, index: number) => string | undefined;

export const literal = ({ records, record }: Node, index: number): number => records.operand(record, index);

export const isPresent = ({ records, record }: Node, index: number): boolean => index < records.length(record);

/** Prints a field even where it has its default. */
export const always =
  (spell: Spell, otherwise: string): Spell =>
  (node, index) =>
    spell(node, index) ?? otherwise;

export const when =
  (test: (node: Node, index: number) => unknown, spell: Spell): Spell =>
  (node, index) =>
    test(node, index) ? spell(node, index) : undefined;

export const integer: Spell = ({ records, record }, index) => {
  const text = unsignedText(records, record, index);
  return text === "0" ? undefined : text;
};

export const anyInteger = always(integer, "0");

export const signed = when(literal, (node, index) => `${literal(node, index) | 0}`);

export const boolean: Spell = (node, index) => `${literal(node, index) !== 0}`;

export const ifTrue = when(literal, boolean);

/** A flag among others in one operand. */
export const bit = (mask: number): Spell =>
  when(
    (node, index) => literal(node, index) & mask,
    () => "true",
  );

export const word =
  (names: ReadonlyMap<number, string>): Spell =>
  (node, index) =>
    names.get(literal(node, index)) ?? `${literal(node, index)}`;

export const wordUnless = (usual: number, names: ReadonlyMap<number, string>): Spell =>
  when((node, index) => literal(node, index) !== usual, word(names));

export function flags(table: Readonly<Record<string, number>>): Spell {
  return when(literal, (node, index) => {
    const words = flagWords(literal(node, index), table);
    const unnamed = words.reduce((rest, name) => rest - table[name], literal(node, index));
    return (unnamed ? [...words, unnamed] : words).join(" | ");
  });
}

export const reference: Spell = (node, index) => {
  const operand = literal(node, index);
  return operand ? node.mention(operand - 1, node.body) : undefined;
};

export const anyReference = always(reference, "null");

/** The record of the metadata that an operand names, if it is of that kind. */
function held(node: Node, index: number, code: MetadataCode): RecordId | undefined {
  const { bitcode, body } = node;
  const id = literal(node, index) - 1;
  return id >= 0 && bitcode.metadataCode(id, body) === code ? bitcode.metadataRecord(id, body) : undefined;
}

export const presentString = when(literal, (node, index) => {
  const string = held(node, index, MetadataCode.Strings) ?? node.records.fail(node.record, "a name is no string");
  return quoted(node.bitcode.stringBytes(string));
});

export const string: Spell = (node, index) => {
  const text = presentString(node, index);
  return text === '""' ? undefined : text;
};

export const anyString = always(string, '""');

/** The number, if the operand names an integer constant. */
function constant(node: Node, index: number, isUnsigned: boolean): string | undefined {
  const record = held(node, index, MetadataCode.Value);
  if (record === undefined) return undefined;
  const value = node.records.operand(record, 1);
  const [text, type] = [node.values.text(value, node.body), node.values.type(value, node.body)];
  if (type.code !== TypeCode.Integer || !/^-?\d+$/.test(text)) return undefined;
  return isUnsigned && text[0] === "-" ? `${BigInt.asUintN(type.size, BigInt(text))}` : text;
}

export const bound: Spell = (node, index) => constant(node, index, false) ?? reference(node, index);

export const unsignedBound: Spell = (node, index) => {
  const text = constant(node, index, true);
  return text === "0" ? undefined : (text ?? reference(node, index));
};

const SIGNED_CONSTANT = 0x11;

/** A generic subrange has its numbers as expressions. */
export const expressionBound: Spell = (node, index) => {
  const { records } = node;
  const expression = held(node, index, MetadataCode.Expression);
  if (expression === undefined || records.length(expression) !== 3) return reference(node, index);
  if (records.operand(expression, 1) !== SIGNED_CONSTANT) return reference(node, index);
  return `${BigInt.asIntN(64, records.bigOperand(expression, 2))}`;
};

/** A size or offset is metadata from LLVM 21 on, which a bit of the first operand says. */
export const size: Spell = (node, index) => {
  const mask = node.records.code(node.record) === MetadataCode.CompositeType ? 4 : 2;
  return (literal(node, 0) & mask ? unsignedBound : integer)(node, index);
};

export function wideText(
  { records, record }: Node,
  from: number,
  to: number,
  width: number,
  isUnsigned: boolean,
): string {
  const value = signedInteger(records, record, from, to, width);
  return `${isUnsigned ? BigInt.asUintN(width, value) : value}`;
}

const CONVERT = 0x1001;

export function expressionText(records: Records, record: RecordId): string {
  const elements: string[] = [];
  for (let index = 1, length = records.length(record); index < length;) {
    const operation = records.upperHalf(record, index) ? -1 : records.operand(record, index);
    elements.push(OPERATIONS.get(operation) ?? unsignedText(records, record, index));
    index++;
    for (let left = ARGUMENT_COUNTS.get(operation) ?? 0; left > 0 && index < length; left--, index++) {
      const encoding = operation === CONVERT && left === 1 ? ENCODINGS.get(records.operand(record, index)) : undefined;
      elements.push(encoding ?? unsignedText(records, record, index));
    }
  }
  return `!DIExpression(${elements.join(", ")})`;
}
