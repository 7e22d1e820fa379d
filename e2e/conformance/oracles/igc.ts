import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { outline, rawName } from "../canonical.ts";
import { llvm, outputOf } from "../real-tools.ts";
import type { Oracle } from "./oracle.ts";

const DISCARDABLE = /\b(?:private|internal|linkonce|linkonce_odr|available_externally)\b/;

/** IGC keeps its pieces in memory, so stock LLVM tools take the same steps: extract by direct calls, then sweep. */
export const igc: Oracle = {
  ask(_flags, input, folder) {
    const text = outputOf(llvm("opt"), ["-S", input]);
    const functions = Array.from(text.matchAll(/^define ([^@]*)@("[^"]*"|[\w.$-]+)/gm), ([, words, name]) => ({
      words,
      name,
    }));
    const variables = Array.from(text.matchAll(/^@("[^"]*"|[\w.$-]+) = ([\w ]*)/gm), ([, name, words]) => ({
      words,
      name,
    }));
    const pinned = [...functions, ...variables]
      .filter(({ words }) => !DISCARDABLE.test(words))
      .map(({ name }) => rawName(name));
    const kernels = functions.filter(({ words }) => words.includes("spir_kernel")).map(({ name }) => rawName(name));
    // The recipe passes symbols by name, through lines and arguments, and treats aliases, ifuncs and comdats in its own way.
    const isBeyondRecipe = /^@\d|^define [^@]*@\d| (alias|ifunc) |blockaddress|dllexport|externally_initialized/m.test(
      text,
    );
    if (isBeyondRecipe || kernels.length === 0 || pinned.concat(kernels).some((name) => /[^ -~]/.test(name)))
      return undefined;

    const list = join(folder, "pinned.txt");
    writeFileSync(list, pinned.map((name) => `${name.replace(/\W/g, "\\$&")}\n`).join(""));
    const images = kernels.reverse().map((kernel, index) => {
      const [piece, code] = [join(folder, "piece.bc"), join(folder, `${index}.bc`)];
      outputOf(llvm("llvm-extract"), [
        `--func=${kernel}`,
        "--recursive",
        ...(variables.length ? ["--rglob=.*"] : []),
        input,
        "-o",
        piece,
      ]);
      const passes = "internalize,globaldce,strip-dead-debug-info,strip-dead-prototypes";
      outputOf(llvm("opt"), [`-passes=${passes}`, `-internalize-public-api-file=${list}`, piece, "-o", code]);
      return { code };
    });
    return { outcome: "split", messages: "", images };
  },

  reduce: outline,
};
