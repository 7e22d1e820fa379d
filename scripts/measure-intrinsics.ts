// Writes core/size/count/intrinsics.json: the words that llvm-spirv makes of each intrinsic that it has no instruction for.
// Usage: node .ci/run-ts.js scripts/measure-intrinsics.ts, with the variables that .ci/install-real-tools prints.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Bytes, less } from "../core/size/bytes.ts";
import { WORD } from "../core/size/count/shared.ts";
import { measurementOf } from "../core/size/measure.ts";
import { readSpirv } from "../core/spirv/format.ts";
import { intel, inTemporaryFolder, outputOf, translate } from "../e2e/conformance/real-tools.ts";

/** The name, the result and the parameters. */
type Signature = readonly [string, string, ...string[]];

const POINTER = "ptr addrspace(4)";
const WIDTHS = ["i32", "i64", "i16"];
const each = (names: string, types: readonly string[], sign: (name: string, type: string) => Signature): Signature[] =>
  names.split(" ").flatMap((name) => types.map((type) => sign(name, type)));

const SIGNATURES: readonly Signature[] = [
  ["memset.p4.i64", "void", POINTER, "i8", "i64", "i1"],
  ["memmove.p4.p4.i64", "void", POINTER, POINTER, "i64", "i1"],
  ...each("bswap", WIDTHS, (name, type) => [`${name}.${type}`, type, type]),
  ...each("fshl fshr", ["i32"], (name, type) => [`${name}.${type}`, type, type, type, type]),
  ...each("usub.sat uadd.sat ssub.sat sadd.sat", ["i32"], (name, type) => [`${name}.${type}`, type, type, type]),
  ...each("scmp ucmp", ["i32"], (name, type) => [`${name}.${type}.${type}`, type, type, type]),
  ...each("umul sadd uadd usub", ["i32", "i64"], (name, type) => [
    `${name}.with.overflow.${type}`,
    `{ ${type}, i1 }`,
    type,
    type,
  ]),
  ...each("add mul and or xor smax smin umax umin", ["4", "8"], (name, n) => [
    `vector.reduce.${name}.v${n}i32`,
    "i32",
    `<${n} x i32>`,
  ]),
];

/** Of a function that makes this many calls. */
function bytesOf([name, result, ...types]: Signature, calls: number, folder: string): Bytes {
  const values = types.map((type, index) => (type === "i1" ? "i1 false" : `${type} %p${index}`));
  const text = `target triple = "spir64-unknown-unknown"
    declare ${result} @llvm.${name}(${types.join()})
    define spir_func void @f(${values.filter((value) => value.includes("%")).join()}) {
      ${`call ${result} @llvm.${name}(${values.join()})\n`.repeat(calls)} ret void
    }`;
  const [source, bitcode] = [join(folder, "f.ll"), join(folder, "f.bc")];
  writeFileSync(source, text);
  outputOf(intel("llvm-link"), [source, "-o", bitcode]);
  return measurementOf(readSpirv(name, translate(bitcode))).bytes;
}

const wordsOf = ({ code, names }: Bytes): string => `[${code / WORD}, ${names / WORD}]`;

const rows = inTemporaryFolder((folder) =>
  SIGNATURES.map((signature) => {
    const [none, one, two] = [0, 1, 2].map((calls) => bytesOf(signature, calls, folder));
    const call = less(two, one);
    const once = less(less(one, none), call);
    const notBelowZero = { ...once, code: Math.max(0, once.code), names: Math.max(0, once.names) };
    return `  "${signature[0]}": { "each": ${wordsOf(call)}, "once": ${wordsOf(notBelowZero)} }`;
  }),
);
writeFileSync("core/size/count/intrinsics.json", `{\n${rows.join(",\n")}\n}\n`);
