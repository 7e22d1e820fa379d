// The ways in which a field of a debug node is stored.

import { flagWords } from "../../module/spelling.ts";
import { isNode, listNode } from "../../module/view/nodes.ts";
import type { Item } from "../../module/view/view.ts";
import { MetadataCode } from "../codes.ts";
import type { RecordId, Records } from "../stream/records.ts";
import { argumentCount, ENCODINGS, OPERATIONS } from "./dwarf.ts";
import type { RecordNode as Node } from "./nodes.ts";
import { signedInteger, unsignedText } from "./operands.ts";

/** Reads the field at an operand, or gives undefined where LLVM would not print it. */
export type FieldReader = (node: Node, index: number) => Item | undefined;

export const literal = ({ records, record }: Node, index: number): number => records.operand(record, index);

export const isPresent = ({ records, record }: Node, index: number): boolean => index < records.length(record);

/** Gives a field even where it has its default. */
export const always =
  (read: FieldReader, otherwise: Item): FieldReader =>
  (node, index) =>
    read(node, index) ?? otherwise;

export const when =
  (test: (node: Node, index: number) => unknown, read: FieldReader): FieldReader =>
  (node, index) =>
    test(node, index) ? read(node, index) : undefined;

export const integer: FieldReader = ({ records, record }, index) =>
  records.upperHalf(record, index) ? unsignedText(records, record, index) : records.operand(record, index) || undefined;

export const anyInteger = always(integer, 0);

export const signed = when(literal, (node, index) => `${literal(node, index) | 0}`);

export const boolean: FieldReader = (node, index) => `${literal(node, index) !== 0}`;

export const ifTrue = when(literal, boolean);

/** A flag among others in one operand. */
export const bit = (mask: number): FieldReader =>
  when(
    (node, index) => literal(node, index) & mask,
    () => "true",
  );

export const word =
  (names: ReadonlyMap<number, string>): FieldReader =>
  (node, index) =>
    names.get(literal(node, index)) ?? `${literal(node, index)}`;

export const wordUnless = (usual: number, names: ReadonlyMap<number, string>): FieldReader =>
  when((node, index) => literal(node, index) !== usual, word(names));

export function flags(table: Readonly<Record<string, number>>): FieldReader {
  return when(literal, (node, index) => {
    const words = flagWords(literal(node, index), table);
    const unnamed = words.reduce((rest, name) => rest - table[name], literal(node, index));
    return (unnamed ? [...words, unnamed] : words).join(" | ");
  });
}

export const reference: FieldReader = (node, index) => {
  const operand = literal(node, index);
  return operand ? node.other(operand - 1) : undefined;
};

export const anyReference = always(reference, null);

export const presentString: FieldReader = (node, index) => {
  const item = reference(node, index);
  return typeof item === "object" && item?.kind !== "string"
    ? node.records.fail(node.record, "a name is no string")
    : item;
};

export const string: FieldReader = (node, index) => {
  const item = presentString(node, index);
  return typeof item === "object" && item?.kind === "string" && item.text === "" ? undefined : item;
};

export const anyString: FieldReader = (node, index) =>
  string(node, index) ?? { kind: "string", type: node.type, text: "" };

export const genericOperands: FieldReader = (node, first) => {
  const length = node.records.length(node.record) - first;
  const items = Array.from({ length }, (_, index) => reference(node, first + index) ?? null);
  return length > 0 ? listNode(node.type, "operands", items) : undefined;
};

/** The number, if the operand names an integer constant. */
function constant(node: Node, index: number, isUnsigned: boolean): string | undefined {
  const item = reference(node, index);
  if (typeof item !== "object" || item?.kind !== "number" || item.type.kind !== "integer") return undefined;
  return `${isUnsigned ? BigInt.asUintN(item.type.size, item.value) : item.value}`;
}

export const bound: FieldReader = (node, index) => constant(node, index, false) ?? reference(node, index);

export const unsignedBound: FieldReader = (node, index) => {
  const text = constant(node, index, true);
  return text === "0" ? undefined : (text ?? reference(node, index));
};

/** A generic subrange has its numbers as expressions. */
export const expressionBound: FieldReader = (node, index) => {
  const item = reference(node, index);
  const [operation, number, more] = isNode(item) && item.name === "DIExpression" ? item.items() : [];
  const isNumber =
    operation === "DW_OP_consts" && more === undefined && typeof number !== "object" && number !== undefined;
  return isNumber ? `${BigInt.asIntN(64, BigInt(number))}` : item;
};

/** A size or offset is metadata from LLVM 21 on, which a bit of the first operand says. */
export const size: FieldReader = (node, index) => {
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

export function expressionItems(records: Records, record: RecordId): string[] {
  const elements: string[] = [];
  for (let index = 1, length = records.length(record); index < length;) {
    const operation = records.upperHalf(record, index) ? undefined : OPERATIONS.get(records.operand(record, index));
    elements.push(operation ?? unsignedText(records, record, index));
    index++;
    for (let left = operation ? argumentCount(operation) : 0; left > 0 && index < length; left--, index++) {
      const isEncoding = operation === "DW_OP_LLVM_convert" && left === 1;
      const encoding = isEncoding ? ENCODINGS.get(records.operand(record, index)) : undefined;
      elements.push(encoding ?? unsignedText(records, record, index));
    }
  }
  return elements;
}
