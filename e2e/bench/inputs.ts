// The inputs that the benchmark makes, each only if a row needs it.

import { closeSync, mkdirSync, openSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { remembered } from "../../core/module/cached.ts";
import { ICPX, llvm, outputOf, SPLITSCOPE } from "../conformance/real-tools.ts";
import { SHAPES } from "../fixtures/shapes.ts";
import { DIALECTS, type DialectName, ONEAPI_LINK } from "./dialects.ts";
import type { Input } from "./work.ts";

export interface Made extends Input {
  /** Writes its files. It may be called again. */
  readonly prepare: () => void;
  /** A tenth of it, which shows how a cost grows. */
  readonly tenth?: Input;
}

function once(action: () => unknown): () => void {
  const run = remembered<void, true>(() => (action(), true));
  return () => void run();
}

const LIBRARY = "e2e/bench/library.cpp";
const FIRST_PART = 7000;

/** Real compiler output. One source of about 300 kernels is compiled, and the others are copies of it under other names. */
function sources(folder: string, name: string, count: number, ...flags: string[]): Made {
  const paths = Array.from({ length: Math.ceil(count) }, (_, part) => join(folder, `${name}-${part}.bc`));
  const prepare = once(() => {
    const options = ["-fsycl", "-fsycl-device-only", "-O2", "-DOPS=10", `-DPART=${FIRST_PART}`, ...flags];
    outputOf(ICPX, [...options, LIBRARY, "-o", paths[0]]);
    // oneAPI's own tools print no text, and cannot read that of a newer LLVM.
    const text = outputOf(process.execPath, [SPLITSCOPE, "print", paths[0]]);
    paths.forEach((path, part) => {
      const renamed = text.replaceAll(`Li${FIRST_PART}E`, `Li${FIRST_PART + part}E`);
      writeFileSync(`${path}.ll`, renamed.replaceAll("library.cpp", `library${part}.cpp`), "latin1");
      outputOf(ONEAPI_LINK, [`${path}.ll`, "-o", path]);
    });
  });
  return { name: `${name}, ${paths.length} files`, paths, prepare };
}

function linked(folder: string, name: string, parts: Made, count = parts.paths.length): Made {
  const path = join(folder, `${name}.bc`);
  const prepare = once(() => {
    parts.prepare();
    outputOf(ONEAPI_LINK, [...parts.paths.slice(0, Math.ceil(count)), "--suppress-warnings", "-o", path]);
  });
  return { name, paths: [path], prepare };
}

export function asText(folder: string, { name, paths, prepare }: Made): Made {
  const path = join(folder, `${name}.ll`);
  const print = once(() => (prepare(), outputOf(llvm("llvm-dis"), [paths[0], "-o", path])));
  return { name: `${name} as text`, paths: [path], prepare: print };
}

/** Where a 64-bit ELF header has the offset of the section table, which ends an object file. */
const SECTION_TABLE = 0x28;

/** A build folder with one small source of device code. The other objects are sparse files of 1 MB. */
function hostObjects(folder: string, count: number): Made {
  const build = join(folder, "build");
  const prepare = once(() => {
    mkdirSync(build);
    outputOf(ICPX, ["-fsycl", "-c", "-DOPS=1", "-DPART=0", LIBRARY, "-o", join(build, "device.o")]);
    const object = Buffer.from(outputOf(ICPX, ["-c", "-x", "c++", "/dev/null", "-o", "-"]), "latin1");
    const table = object.subarray(Number(object.readBigUInt64LE(SECTION_TABLE)));
    object.writeBigUInt64LE(1_000_000n, SECTION_TABLE);
    for (let index = 0; index < count; index++) {
      const file = openSync(join(build, `host${index}.o`), "w");
      writeSync(file, object);
      writeSync(file, table, 0, table.length, 1_000_000);
      closeSync(file);
    }
  });
  return { name: `${count / 1000} GB of host objects`, paths: [build], prepare };
}

function shape(folder: string, name: string, dialect: DialectName, size: number): Made[] {
  const { linker, respell } = DIALECTS[dialect];
  const isText = name.endsWith("text");
  if (isText && dialect !== "spir") return [];
  const [whole, tenth] = [1, 0.1].map((part) => {
    const count = name === "500-files" ? Math.ceil(500 * part * size) : 1;
    const stems = Array.from({ length: count }, (_, index) => join(folder, `${name}-${dialect}-${part}-${index}`));
    const write = (text: string, index: number): void => {
      writeFileSync(`${stems[index]}.ll`, respell(text));
      if (!isText) outputOf(linker, [`${stems[index]}.ll`, "-o", `${stems[index]}.bc`]);
    };
    const paths = stems.map((stem) => `${stem}.${isText ? "ll" : "bc"}`);
    return { name, dialect, paths, write: () => SHAPES[name](part * size).forEach(write) };
  });
  return [{ ...whole, tenth, prepare: once(() => [whole.write(), tenth.write()]) }];
}

export function generatedInputs(folder: string, size: number): Made[] {
  const files = sources(folder, "library", 44 * size);
  const large = linked(folder, "library-large", files);
  const dialects = Object.keys(DIALECTS) as DialectName[];
  return [
    linked(folder, "library-small", files, 10 * size),
    large,
    asText(folder, large),
    files,
    linked(folder, "library-debug", sources(folder, "debug", size, "-g")),
    hostObjects(folder, 3000 * size),
    ...Object.keys(SHAPES).flatMap((name) => dialects.flatMap((dialect) => shape(folder, name, dialect, size))),
  ];
}
