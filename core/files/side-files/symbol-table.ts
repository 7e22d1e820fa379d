import { concatBytes } from "../../module/bytes.ts";
import { encodeName } from "../../module/name-bytes.ts";

/** A run of bytes in a symbol table, and what it says. */
export interface SymbolTableField {
  readonly offset: number;
  readonly bytes: Uint8Array;
  readonly meaning: string;
}

const u32s = (...values: number[]): Uint8Array => new Uint8Array(new Uint32Array(values).buffer);

/** `clang-sycl-linker`'s table of an image's kernels: their count, an offset and length for each, then the names. */
export function symbolTableFields(names: readonly string[]): SymbolTableField[] {
  let end = 4 + 8 * names.length;
  const strings = names.map((name): SymbolTableField => {
    const bytes = encodeName(`${name}\0`);
    const offset = end;
    end += bytes.length;
    return { offset, bytes, meaning: name };
  });
  const entries = strings.map(({ offset, bytes }, i) => ({
    offset: 4 + 8 * i,
    bytes: u32s(offset, bytes.length - 1),
    meaning: `name ${i} is at offset ${offset}, length ${bytes.length - 1}`,
  }));
  return [{ offset: 0, bytes: u32s(names.length), meaning: `count: ${names.length}` }, ...entries, ...strings];
}

export function writeSymbolTable(names: readonly string[]): Uint8Array {
  return concatBytes(symbolTableFields(names).map(({ bytes }) => bytes));
}
