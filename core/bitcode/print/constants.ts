import { isFloatKind } from "../../module/floats.ts";
import { afterRange } from "../attributes.ts";
import type { Body } from "../bitcode.ts";
import { ConstantCode, TypeCode } from "../codes.ts";
import type { RecordId, Records } from "../stream/records.ts";
import { binaryWords, castWords, compareWords, gepWords } from "./keywords.ts";
import { floatText, rangeText, signedInteger, storedFloat } from "./numbers.ts";
import { commaList, escaped, flagWords, quoted } from "./spelling.ts";
import { braced, scalarOf, type Type } from "./type-text.ts";
import type { Values } from "./values.ts";

/** From this release on, a vector of one repeated number is spelled as a splat. */
const SPLATS_SINCE = 20;

const NUMBERS = new Set([
  ConstantCode.Null,
  ConstantCode.Integer,
  ConstantCode.WideInteger,
  ConstantCode.Float,
  ConstantCode.Byte,
  ConstantCode.WideByte,
]);

/** The text of a constant, without its type. The constants in it should have been spelled before. */
export function constantText(values: Values, value: number, body: Body | undefined, maySplat = true): string {
  const { bitcode } = values;
  const { records } = bitcode;
  const record = bitcode.valueRecord(value, body);
  const type = values.type(value, body);
  const code: ConstantCode = records.code(record);
  const { version } = values.dialect;
  const canSplat = maySplat && type.code === TypeCode.Vector && values.dialect.version >= SPLATS_SINCE;
  switch (code) {
    case ConstantCode.Null:
      return canSplat && version >= 23 && type.parts[0].code === TypeCode.Pointer
        ? `splat (${type.parts[0].text} null)`
        : nullText(type, version);
    case ConstantCode.Undef:
      return "undef";
    case ConstantCode.Poison:
      return "poison";
    case ConstantCode.Integer:
    case ConstantCode.WideInteger:
    case ConstantCode.Byte:
    case ConstantCode.WideByte:
    case ConstantCode.Float: {
      const scalar = scalarOf(type);
      const text = numberText(records, record, scalar, version);
      return scalar === type ? text : `splat (${scalar.text} ${text})`;
    }
    case ConstantCode.String:
      return `c${quoted(records.operands(record))}`;
    case ConstantCode.CString:
      return `c"${escaped(records.operands(record))}\\00"`;
    case ConstantCode.Data: {
      const element = type.parts[0] ?? misfit(records, record);
      const item = (index: number): string =>
        `${element.text} ${elementText(records, record, index, element, version)}`;
      return aggregateText(type, records.length(record), item, canSplat);
    }
    case ConstantCode.Aggregate: {
      const item = (index: number): string => values.typed(records.operand(record, index), body);
      const mayRepeat = canSplat && isNumber(values, records.operand(record, 0), body);
      return aggregateText(type, records.length(record), item, mayRepeat);
    }
    case ConstantCode.Assembly12:
    case ConstantCode.Assembly13:
    case ConstantCode.Assembly:
      return assemblyText(records, record, code === ConstantCode.Assembly ? 1 : 0);
    default:
      return (canSplat && broadcastText(values, record, body)) || expressionText(values, record, type, body);
  }
}

function isNumber(values: Values, value: number, body?: Body): boolean {
  const { bitcode } = values;
  const isNull = values.text(value, body) === "null";
  return value >= bitcode.symbolCount && NUMBERS.has(bitcode.records.code(bitcode.valueRecord(value, body))) && !isNull;
}

/** A scalable splat is stored as a shuffle that repeats the lane of an `insertelement`. */
function broadcastText(values: Values, shuffle: RecordId, body?: Body): string | undefined {
  const { bitcode } = values;
  const { records } = bitcode;
  const code: ConstantCode = records.code(shuffle);
  if (code !== ConstantCode.Shuffle && code !== ConstantCode.ResizingShuffle) return undefined;
  const [first, , mask] = records.operands(shuffle, code === ConstantCode.Shuffle ? 0 : 1);
  if (values.text(mask, body) !== "zeroinitializer" || !values.text(first, body).startsWith("insertelement "))
    return undefined;
  const [, element, , lane] = records.operands(bitcode.valueRecord(first, body));
  const isSplat = isNumber(values, element, body) && values.text(lane, body) === "0";
  return isSplat ? `splat (${values.typed(element, body)})` : undefined;
}

function misfit(records: Records, record: RecordId): never {
  return records.fail(record, "a constant does not fit its type");
}

function nullText({ code, size, text }: Type, version: number): string {
  if (code === TypeCode.Integer) return size === 1 ? "false" : "0";
  if (code === TypeCode.Byte) return "0";
  if (code === TypeCode.Pointer || code === TypeCode.TypedPointer) return "null";
  return code === TypeCode.Token ? "none" : isFloatKind(text) ? floatText(text, 0n, version) : "zeroinitializer";
}

function numberText(records: Records, record: RecordId, type: Type, version: number): string {
  if (isFloatKind(type.text))
    return floatText(
      type.text,
      storedFloat(type.text, records.bigOperand(record, 0), records.bigOperand(record, 1)),
      version,
    );
  if (type.code !== TypeCode.Integer && type.code !== TypeCode.Byte) misfit(records, record);
  const first = records.operand(record, 0);
  if (type.text === "i1") return first === 0 ? "false" : "true";
  const isSmall = records.code(record) === ConstantCode.Integer && first !== 1 && records.upperHalf(record, 0) === 0;
  if (isSmall && type.size >= 32) return first & 1 ? `-${first >>> 1}` : `${first >>> 1}`;
  return `${signedInteger(records, record, 0, records.length(record), type.size)}`;
}

/** The elements of data have their plain bits. */
function elementText(records: Records, record: RecordId, index: number, { text, size }: Type, version: number): string {
  if (isFloatKind(text)) return floatText(text, records.bigOperand(record, index), version);
  if (size <= 32) return `${(records.operand(record, index) << (32 - size)) >> (32 - size)}`;
  return `${BigInt.asIntN(64, records.bigOperand(record, index))}`;
}

function aggregateText(type: Type, count: number, item: (index: number) => string, canSplat: boolean): string {
  if (canSplat && count > 0) {
    const first = item(0);
    let same = 1;
    while (same < count && item(same) === first) same++;
    if (same === count) return `splat (${first})`;
  }
  const items = commaList(count, item);
  if (type.code === TypeCode.Vector) return `<${items}>`;
  return type.code === TypeCode.Array ? `[${items}]` : braced(items, type.isMarked);
}

const ASSEMBLY_FLAGS = { sideeffect: 1, alignstack: 2, inteldialect: 4, unwind: 8 };

/** From `start` on: flags, then the code and the constraints, each after its length. */
function assemblyText(records: Records, record: RecordId, start: number): string {
  const codeEnd = start + 2 + records.operand(record, start + 1);
  const end = codeEnd + 1 + records.operand(record, codeEnd);
  if (end > records.length(record)) records.fail(record, "inline assembly is cut short");
  const words = ["asm", ...flagWords(records.operand(record, start), ASSEMBLY_FLAGS)].join(" ");
  const [code, constraints] = [
    records.operands(record, start + 2, codeEnd),
    records.operands(record, codeEnd + 1, end),
  ];
  return `${words} ${quoted(code)}, ${quoted(constraints)}`;
}

function expressionText(values: Values, record: RecordId, type: Type, body?: Body): string {
  const { records } = values.bitcode;
  const length = records.length(record);
  const literal = (index: number): number => records.operand(record, index);
  const operand = (index: number): number =>
    index < length ? literal(index) : records.fail(record, "a constant is cut short");
  const typed = (index: number): string => values.typed(operand(index), body);
  const known = (words: string | undefined): string => words ?? records.refuse(record, "an operator");
  const apply = (words: string | undefined, ...indexes: number[]): string =>
    `${known(words)} (${commaList(indexes.length, (index) => typed(indexes[index]))})`;
  /** From `first` on come pairs of a type and a value. Before LLVM 19, `inrange` marks one of them. */
  const gep = (words: string, first: number, marked = -1): string => {
    const item = (pair: number): string => (pair === marked ? "inrange " : "") + typed(first + 2 * pair + 1);
    return `${words} (${values.types.byId[operand(0)].text}, ${commaList((length - first) / 2, item)})`;
  };

  const code: ConstantCode = records.code(record);
  switch (code) {
    case ConstantCode.Unary:
      return apply("fneg", 1);
    case ConstantCode.Binary:
      return apply(binaryWords(literal(0), type, literal(3)), 1, 2);
    case ConstantCode.Cast:
      return `${known(castWords(literal(0), 0))} (${typed(2)} to ${type.text})`;
    case ConstantCode.Compare:
      return apply(compareWords(literal(3), 0), 1, 2);
    case ConstantCode.Select:
      return apply("select", 0, 1, 2);
    case ConstantCode.ExtractElement:
      return apply("extractelement", 1, 3);
    case ConstantCode.InsertElement:
      return apply("insertelement", 0, 1, 3);
    case ConstantCode.Shuffle:
      return apply("shufflevector", 0, 1, 2);
    case ConstantCode.ResizingShuffle:
      return apply("shufflevector", 1, 2, 3);
    case ConstantCode.PlainGep:
    case ConstantCode.InboundsGep:
      return gep(gepWords(Number(code === ConstantCode.InboundsGep)), 1);
    case ConstantCode.MarkedIndexGep:
      return gep(gepWords(literal(1) & 1), 2, (literal(1) >>> 1) + 1);
    case ConstantCode.Gep:
      return gep(gepWords(literal(1)), 2);
    case ConstantCode.RangeGep: {
      const range = rangeText(records, record, 3, literal(2));
      return gep(`${gepWords(literal(1))} inrange(${range})`, afterRange(records, record, 3, literal(2)));
    }
    case ConstantCode.BlockAddress: {
      const block = values.blockName(operand(1), literal(2)) ?? records.fail(record, "an address has no block");
      return `blockaddress(${values.text(operand(1), body)}, ${block})`;
    }
    case ConstantCode.DsoLocalEquivalent:
      return `dso_local_equivalent ${values.text(operand(1), body)}`;
    case ConstantCode.NoCfi:
      return `no_cfi ${values.text(operand(1), body)}`;
    case ConstantCode.PointerAuth:
    case ConstantCode.PointerAuth22: {
      let count = length;
      while (count > 2 && ["0", "null"].includes(values.text(operand(count - 1), body))) count--;
      return `ptrauth (${commaList(count, typed)})`;
    }
    default:
      return records.refuse(record, `constant record ${code}`);
  }
}
