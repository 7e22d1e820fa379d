import type { SymbolCode, SymbolId } from "../../module/module.ts";
import type { Bitcode } from "../bitcode.ts";

export function printModule(bitcode: Bitcode): Iterable<Uint8Array> {
  throw new Error(`Cannot print ${bitcode.records.fileName}: printing bitcode is not written yet.`);
}

export function printSymbol(bitcode: Bitcode, symbol: SymbolId): SymbolCode {
  throw new Error(`Cannot print symbol ${symbol} of ${bitcode.records.fileName}: printing bitcode is not written yet.`);
}
