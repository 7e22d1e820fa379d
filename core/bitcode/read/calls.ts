import { NONE, type SymbolId } from "../../module/module.ts";
import type { Bitcode, Body } from "../bitcode.ts";
import { BodyCode, ConstantCode, FunctionTypeField } from "../codes.ts";
import { Flag, Role } from "../schema.ts";
import { type RecordId, type Records, Word } from "../stream/records.ts";

const HAS_FAST_MATH_FLAGS = 1 << 17;

export function isCall(code: BodyCode): boolean {
  return code === BodyCode.Call || code === BodyCode.Invoke || code === BodyCode.CallBranch;
}

/** Where in `words` a call, invoke or callbr has its function type. The callee follows, then the arguments. */
export function signaturePosition({ words }: Records, call: RecordId): number {
  const first = call + Word.Operands;
  if (words[call] === BodyCode.Call) return first + (words[first + 1] & HAS_FAST_MATH_FLAGS ? 3 : 2);
  return first + 4 + (words[call] === BodyCode.CallBranch ? words[first + 3] >>> 0 : 0);
}

/** See `Module.callArguments`. */
export function callArguments(bitcode: Bitcode, body: Body, callee: SymbolId): SymbolId[][] {
  const { records } = bitcode;
  const { words, roles } = records;
  /** The results of cast instructions, and the symbols that they cast. */
  const casts = new Map<number, SymbolId>();
  const symbolOf = (value: number): SymbolId => {
    for (const seen = new Set<number>(); value >= bitcode.symbolCount && !seen.has(value);) {
      seen.add(value);
      const constant = bitcode.valueRecord(value, body);
      if (constant === NONE) return casts.get(value) ?? NONE;
      if (words[constant] !== ConstantCode.Cast || records.length(constant) < 3) return NONE;
      value = records.operand(constant, 2);
    }
    return value < bitcode.symbolCount ? value : NONE;
  };

  const calls: SymbolId[][] = [];
  let next = body.firstResult;
  for (const record of records.contents(body.block)) {
    if (words[record] === BodyCode.Cast) casts.set(next, symbolOf(next - (records.operand(record, 0) | 0)));
    const signature = isCall(words[record]) ? signaturePosition(records, record) : NONE;
    if (signature !== NONE && next - words[signature + 1] === callee) {
      const fixed = records.length(bitcode.typeRecord(words[signature])) - FunctionTypeField.Parameters;
      const symbols: SymbolId[] = [];
      for (let at = signature + 2; at < records.next(record); at++) {
        const value = next - words[at];
        symbols.push(roles[at] === Role.RelativeMetadata || value < 0 ? NONE : symbolOf(value));
        // A variadic argument that points forward is followed by its type.
        if (symbols.length > fixed && value >= next) at++;
      }
      calls.push(symbols);
    }
    if (roles[record] & Flag.Yields) next++;
  }
  return calls;
}
