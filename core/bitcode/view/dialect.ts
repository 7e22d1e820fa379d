import type { Bitcode } from "../bitcode.ts";
import { ModuleCode, TypeCode } from "../codes.ts";
import { Space } from "../schema.ts";

/** What the text depends on that no single record says. */
export interface Dialect {
  /** The release of LLVM whose spelling the producer reads. */
  readonly version: number;
  readonly hasTypedPointers: boolean;
  /** The address spaces that the data layout gives to functions and to the stack. */
  readonly programSpace: number;
  readonly stackSpace: number;
}

/** The releases of oneAPI from which on it builds on each release of LLVM, latest first. */
const ONEAPI_RELEASES = [
  [2026, 22],
  [2025.2, 21],
  [2025.1, 20],
  [2024.2, 19],
  [2023, 16],
  [0, 14],
];

/** From this release on, a vector of one repeated number is spelled as a splat. */
export const SPLATS_SINCE = 20;

/** Every later release still reads the spelling of this one. */
const UNKNOWN_PRODUCER = 19;

function versionOf(producer: string): number {
  const llvm = /^LLVM(\d+)/.exec(producer);
  if (llvm) return Number(llvm[1]);
  const oneApi = /oneAPI.*_(\d{4}\.\d)/.exec(producer);
  return ONEAPI_RELEASES.find(([release]) => Number(oneApi?.[1]) >= release)?.[1] ?? UNKNOWN_PRODUCER;
}

export function dialectOf(bitcode: Bitcode): Dialect {
  const { records, tables, hasTypedPointers } = bitcode;
  const version = versionOf(records.producer);
  const layout = bitcode.headerText(ModuleCode.Layout).split("-");
  const space = (letter: string): number => parseInt(layout.findLast((part) => part[0] === letter)?.slice(1) ?? "0");
  const isOpaquePointer = (type: number): boolean => records.code(type) === TypeCode.Pointer;
  return {
    version,
    // An image need not list the pointer types that its symbols and instructions only imply.
    hasTypedPointers: hasTypedPointers || (version < 15 && !tables[Space.Type].some(isOpaquePointer)),
    programSpace: space("P"),
    stackSpace: space("A"),
  };
}
