import { BodyCode } from "../codes.ts";
import type { RecordId } from "../stream/records.ts";
import { callText, CONTINUATION } from "./calls.ts";
import { constantText } from "./constants.ts";
import { binaryWords, castWords, compareWords, fastMathFlags } from "./keywords.ts";
import { alloca, compareExchange, gep, load, memberOf, readModifyWrite, store, synchronization } from "./memory.ts";
import type { Operands } from "./operands.ts";
import { commaList } from "./spelling.ts";
import { BOOLEAN, scalarOf, shapedLike, TOKEN, type Type } from "./type-text.ts";

/** Spells an instruction without its name and attachments, and leaves the type of its result in `operands`. */
export function instructionText(operands: Operands, record: RecordId, bundles: readonly RecordId[]): string {
  const code: BodyCode = operands.records.code(record);
  operands.open(record);
  switch (code) {
    case BodyCode.Call:
    case BodyCode.Invoke:
    case BodyCode.CallBranch:
      return callText(code, operands, bundles);

    case BodyCode.Alloca:
      return alloca(operands);
    case BodyCode.Gep:
      return gep(operands);
    case BodyCode.Load:
    case BodyCode.AtomicLoad:
      return load(operands, code === BodyCode.AtomicLoad);
    case BodyCode.Store:
    case BodyCode.AtomicStore:
      return store(operands, code === BodyCode.AtomicStore);
    case BodyCode.CompareExchange:
      return compareExchange(operands);
    case BodyCode.AtomicRmw:
    case BodyCode.AtomicRmw12:
      return readModifyWrite(operands, code === BodyCode.AtomicRmw12);
    case BodyCode.Fence:
      return `fence${synchronization(operands)}`;

    case BodyCode.Unary: {
      const value = leading(operands);
      operands.literal();
      return `fneg${fastMathFlags(operands.optional())} ${value}`;
    }
    case BodyCode.Binary: {
      const pair = `${leading(operands)}, ${operands.value()}`;
      return `${operands.known(binaryWords(operands.literal(), operands.result, operands.optional()))} ${pair}`;
    }
    case BodyCode.Compare: {
      const pair = `${operands.typed()}, ${operands.value()}`;
      operands.result = shapedLike(operands.lastType, BOOLEAN);
      return `${operands.known(compareWords(operands.literal(), operands.optional()))} ${pair}`;
    }
    case BodyCode.Cast: {
      const value = operands.typed();
      operands.result = operands.type();
      return `${operands.known(castWords(operands.literal(), operands.optional()))} ${value} to ${operands.result.text}`;
    }
    case BodyCode.Freeze:
      return `freeze ${leading(operands)}`;
    case BodyCode.Select: {
      const choices = `${leading(operands)}, ${following(operands, operands.result)}`;
      const condition = operands.typed();
      return `select${fastMathFlags(operands.optional())} ${condition}, ${choices}`;
    }
    case BodyCode.Phi:
      return phi(operands);
    case BodyCode.VaArg: {
      const list = following(operands, operands.type());
      operands.result = operands.type();
      return `va_arg ${list}, ${operands.result.text}`;
    }

    case BodyCode.ExtractValue: {
      let text = `extractvalue ${leading(operands)}`;
      while (operands.left > 0) {
        operands.result = memberOf(operands, operands.result, operands.peek());
        text += `, ${operands.literal()}`;
      }
      return text;
    }
    case BodyCode.InsertValue:
      return `insertvalue ${leading(operands)}, ${operands.typed()}, ${commaList(operands.left, () => `${operands.literal()}`)}`;
    case BodyCode.ExtractElement: {
      const vector = operands.typed();
      operands.result = scalarOf(operands.lastType);
      return `extractelement ${vector}, ${operands.typed()}`;
    }
    case BodyCode.InsertElement:
      return `insertelement ${leading(operands)}, ${following(operands, scalarOf(operands.result))}, ${operands.typed()}`;
    case BodyCode.Shuffle:
      return shuffle(operands);

    case BodyCode.Return:
      return operands.left > 0 ? `ret ${operands.typed()}` : "ret void";
    case BodyCode.Branch: {
      if (operands.left === 1) return `br ${operands.successor()}`;
      const targets = `${operands.successor()}, ${operands.successor()}`;
      return `br i1 ${operands.value()}, ${targets}`;
    }
    case BodyCode.Switch: {
      const type = operands.type();
      let text = `switch ${following(operands, type)}, ${operands.successor()} [`;
      while (operands.left > 0)
        text += `\n    ${type.text} ${operands.text(operands.literal())}, ${operands.successor()}`;
      return `${text}\n  ]`;
    }
    case BodyCode.IndirectBranch:
      return `indirectbr ${following(operands, operands.type())}, [${commaList(operands.left, () => operands.successor())}]`;
    case BodyCode.Unreachable:
      return "unreachable";
    default:
      return exceptionText(code, operands);
  }
}

/** An operand that has the type of the result. */
function leading(operands: Operands): string {
  const text = operands.typed();
  operands.result = operands.lastType;
  return text;
}

/** An operand whose type is not stored with it. */
function following(operands: Operands, type: Type): string {
  return `${type.text} ${operands.value()}`;
}

function phi(operands: Operands): string {
  operands.result = operands.type();
  const incoming = commaList(operands.left >> 1, () => {
    const stored = operands.literal();
    const distance = stored & 1 ? -(stored >>> 1) : stored >>> 1;
    return `[ ${operands.text(operands.nextValue - distance)}, ${operands.blockName()} ]`;
  });
  return `phi${fastMathFlags(operands.optional())} ${operands.result.text} ${incoming}`;
}

function shuffle(operands: Operands): string {
  const vectors = `${leading(operands)}, ${following(operands, operands.result)}`;
  operands.typed();
  const { lastType, lastValue, printer, body } = operands;
  operands.result = shapedLike(lastType, scalarOf(operands.result));
  const mask = operands.text(lastValue);
  // A mask is always spelled in full.
  const full = mask.startsWith("splat") ? constantText(printer.values, lastValue, body, false) : mask;
  return `shufflevector ${vectors}, ${lastType.text} ${full}`;
}

function exceptionText(code: BodyCode, operands: Operands): string {
  const unwinding = (): string => `unwind ${operands.left > 0 ? operands.successor() : "to caller"}`;
  const counted = (item: () => string): string => `[${commaList(operands.literal(), item)}]`;
  operands.result = TOKEN;
  switch (code) {
    case BodyCode.LandingPad: {
      operands.result = operands.type();
      let text = `landingpad ${operands.result.text}${operands.literal() ? `${CONTINUATION}cleanup` : ""}`;
      for (let clauses = operands.literal(); clauses > 0; clauses--)
        text += `${CONTINUATION}${operands.literal() ? "filter" : "catch"} ${operands.typed()}`;
      return text;
    }
    case BodyCode.Resume:
      return `resume ${operands.typed()}`;
    case BodyCode.CatchSwitch:
      return `catchswitch within ${operands.value()} ${counted(() => operands.successor())} ${unwinding()}`;
    case BodyCode.CatchPad:
      return `catchpad within ${operands.value()} ${counted(() => operands.typed())}`;
    case BodyCode.CleanupPad:
      return `cleanuppad within ${operands.value()} ${counted(() => operands.typed())}`;
    case BodyCode.CatchReturn:
      return `catchret from ${operands.value()} to ${operands.successor()}`;
    case BodyCode.CleanupReturn:
      return `cleanupret from ${operands.value()} ${unwinding()}`;
    default:
      return operands.fail("an instruction is of no known kind");
  }
}
