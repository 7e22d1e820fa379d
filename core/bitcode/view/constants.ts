import { isFloatKind } from "../../module/floats.ts";
import { flagWords, quoted } from "../../module/spelling.ts";
import { ConstantTable, isWhole, isZero } from "../../module/view/constants.ts";
import { CASTS } from "../../module/view/operations.ts";
import { scalarOf, type Type } from "../../module/view/types.ts";
import type { Constant } from "../../module/view/view.ts";
import type { Bitcode, BodyIndex } from "../bitcode.ts";
import { ConstantCode } from "../codes.ts";
import { RecordFlag, Space } from "../schema.ts";
import type { RecordId, Records } from "../stream/records.ts";
import { SPLATS_SINCE } from "./dialect.ts";
import { binaryOpcode, compareOpcode, flagsOf, PREDICATES, rangeText, signedInteger } from "./operands.ts";
import type { BitcodeView } from "./view.ts";

/** Decodes symbols' addresses and constants, each when it is first asked for. */
export class Constants extends ConstantTable {
  private readonly bitcode: Bitcode;
  /** By `valueIndex`. Null while the values in a constant are being decoded. */
  private readonly decoded: (Constant | null | undefined)[];

  constructor(private readonly view: BitcodeView) {
    super();
    this.bitcode = view.bitcode;
    this.decoded = Array<undefined>(view.bitcode.constantTypes.length);
  }

  at(value: number, body?: BodyIndex): Constant {
    return this.decoded[this.bitcode.valueIndex(value, body)] ?? this.decodeAll(value, body);
  }

  /** Takes the innermost constants first, so that no depth of nesting recurses. */
  private decodeAll(root: number, body?: BodyIndex): Constant {
    const { bitcode, decoded } = this;
    const { records } = bitcode;
    const { types } = this.view;
    if (root < 0) bitcode.fail(body, "a value is used where it is not known");
    /** A complement stands for a constant whose parts are done. */
    const pending = [root];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      const value = next < 0 ? ~next : next;
      const index = bitcode.valueIndex(value, body);
      const record = bitcode.tables[Space.Value][index] ?? bitcode.fail(body, "a value is used where it is not known");
      if (decoded[index]) continue;
      if (index < bitcode.symbolCount) {
        const type = types.pointerTo(types.byId[bitcode.valueTypeOf(index)], bitcode.addressSpaceOf(index));
        decoded[index] = this.symbol(type, index);
      } else if (next < 0 || !(records.roles[record] & RecordFlag.Composite)) {
        decoded[index] = this.decode(record, types.at(bitcode.constantTypes[index]), body);
      } else {
        if (decoded[index] === null) records.fail(record, "a constant holds itself");
        decoded[index] = null;
        pending.push(~value);
        for (const part of bitcode.valuesIn(record)) pending.push(part);
      }
    }
    return decoded[bitcode.valueIndex(root, body)]!;
  }

  private decode(record: RecordId, type: Type, body?: BodyIndex): Constant {
    const { records } = this.bitcode;
    const code: ConstantCode = records.code(record);
    const length = records.length(record);
    switch (code) {
      case ConstantCode.Null:
        return this.filler(type, "zero");
      case ConstantCode.Undef:
        return this.filler(type, "undef");
      case ConstantCode.Poison:
        return this.filler(type, "poison");
      case ConstantCode.Integer:
      case ConstantCode.WideInteger:
      case ConstantCode.Byte:
      case ConstantCode.WideByte:
        if (!isWhole(scalarOf(type))) misfit(records, record);
        return this.number(type, signedInteger(records, record, 0, length, scalarOf(type).size));
      case ConstantCode.Float: {
        const { kind } = scalarOf(type);
        if (!isFloatKind(kind)) misfit(records, record);
        const [first, second] = [records.bigOperand(record, 0), records.bigOperand(record, 1)];
        return this.number(type, kind === "x86_fp80" ? (first << 16n) | second : (second << 64n) | first);
      }
      case ConstantCode.String:
      case ConstantCode.CString: {
        const bytes = new Uint8Array(length + Number(code === ConstantCode.CString));
        bytes.set(records.operands(record));
        return this.bytes(type, bytes);
      }
      case ConstantCode.Data: {
        const [element] = type.parts;
        if (!element || !(isWhole(element) || isFloatKind(element.kind))) misfit(records, record);
        return this.aggregate(
          type,
          Array.from({ length }, (_, at) => this.number(element, records.bigOperand(record, at))),
        );
      }
      case ConstantCode.Aggregate:
        return this.aggregate(
          type,
          records.operandList(record).map((value) => this.at(value, body)),
        );
      case ConstantCode.Assembly12:
      case ConstantCode.Assembly13:
      case ConstantCode.Assembly:
        return this.expression(type, "asm", [], { operator: assemblyText(records, record) });
      default:
        return this.decodeExpression(record, type, body);
    }
  }

  private decodeExpression(record: RecordId, type: Type, body?: BodyIndex): Constant {
    const { records } = this.bitcode;
    const literal = (index: number): number => records.operand(record, index);
    const known = (word: string | undefined): string => word ?? records.refuse(record, "an operator");
    // The schema has marked which operands are values, and they are in the order of the text.
    const operands = this.bitcode.valuesIn(record).map((value) => this.at(value, body));
    if (operands.length === 0) records.fail(record, "a constant is cut short");
    const gep = (stored: number, operator = "", indexes: number[] = []): Constant => {
      const [subject, flags] = [this.view.types.byId[literal(0)], flagsOf("getelementptr", stored)];
      return this.expression(type, "getelementptr", operands, { subject, flags, operator, indexes });
    };

    const code: ConstantCode = records.code(record);
    switch (code) {
      case ConstantCode.Binary: {
        const opcode = known(binaryOpcode(literal(0), type));
        return this.expression(type, opcode, operands, { flags: flagsOf(opcode, literal(3)) });
      }
      case ConstantCode.Cast:
        return this.expression(type, known(CASTS.get(literal(0))), operands);
      case ConstantCode.Compare:
        return this.expression(type, compareOpcode(literal(3)), operands, {
          operator: known(PREDICATES.get(literal(3))),
        });
      case ConstantCode.Shuffle:
      case ConstantCode.ResizingShuffle:
        return this.broadcast(type, operands) ?? this.expression(type, "shufflevector", operands);
      case ConstantCode.PlainGep:
      case ConstantCode.InboundsGep:
        return gep(Number(code === ConstantCode.InboundsGep));
      case ConstantCode.MarkedIndexGep:
        return gep(literal(1) & 1, "", [(literal(1) >>> 1) + 1]);
      case ConstantCode.Gep:
        return gep(literal(1));
      case ConstantCode.RangeGep:
        return gep(literal(1), `inrange(${rangeText(records, record, 3, literal(2))})`);
      case ConstantCode.BlockAddress:
        return this.expression(type, "blockaddress", operands, { indexes: [literal(2)] });
      case ConstantCode.PointerAuth:
      case ConstantCode.PointerAuth22:
        while (operands.length > 2 && isZero(operands.at(-1)!)) operands.pop();
        return this.expression(type, "ptrauth", operands);
      default:
        return this.expression(type, PLAIN_OPCODES[code], operands);
    }
  }

  /** A scalable splat is stored as a shuffle that repeats the lane of an `insertelement`. */
  private broadcast(type: Type, [first, , mask]: readonly Constant[]): Constant | undefined {
    if (this.view.version < SPLATS_SINCE || mask?.kind !== "zero") return undefined;
    const [, element, lane] = first.kind === "expression" && first.opcode === "insertelement" ? first.operands : [];
    return element?.kind === "number" && lane && isZero(lane) ? this.splat(type, element) : undefined;
  }
}

const PLAIN_OPCODES: Readonly<Record<number, string>> = {
  [ConstantCode.Unary]: "fneg",
  [ConstantCode.Select]: "select",
  [ConstantCode.ExtractElement]: "extractelement",
  [ConstantCode.InsertElement]: "insertelement",
  [ConstantCode.DsoLocalEquivalent]: "dso_local_equivalent",
  [ConstantCode.NoCfi]: "no_cfi",
};

function misfit(records: Records, record: RecordId): never {
  return records.fail(record, "a constant does not fit its type");
}

const ASSEMBLY_FLAGS = { sideeffect: 1, alignstack: 2, inteldialect: 4, unwind: 8 };

/** After any type come flags, then the code and the constraints, each after its length. */
function assemblyText(records: Records, record: RecordId): string {
  const start = Number(records.code(record) === ConstantCode.Assembly);
  const codeEnd = start + 2 + records.operand(record, start + 1);
  const end = codeEnd + 1 + records.operand(record, codeEnd);
  if (end > records.length(record)) records.fail(record, "inline assembly is cut short");
  const strings = `${quoted(records.operands(record, start + 2, codeEnd))}, ${quoted(records.operands(record, codeEnd + 1, end))}`;
  return [...flagWords(records.operand(record, start), ASSEMBLY_FLAGS), strings].join(" ");
}
