import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { canonical, canonicalProperties, difference } from "../canonical.ts";
import { inTemporaryFolder, llvm, outputOf, POST_LINK, run, SPLITSCOPE } from "../real-tools.ts";

export const ONEAPI = resolve(dirname(POST_LINK), "../..");

/** What `icpx -fsycl` passes for a mode's flag. */
export const driverLine = (split: string): string =>
  `-O2 -device-globals --device-lib-dir=${ONEAPI}/lib -properties -spec-const=native ${split} -emit-only-kernels-as-entry-points -emit-param-info -symbols -emit-exported-symbols -emit-imported-symbols -split-esimd -lower-esimd`;

export const prefixIn = (cache: string): string =>
  outputOf("env", [`XDG_CACHE_HOME=${cache}`, process.execPath, SPLITSCOPE, "prefix"]).trim();

/** The stand-in takes only oneAPI's own bitcode. Its `llvm-link` would drop what nothing uses. */
export function assemble(text: string, bitcode: string): string {
  const triple = /^target triple = "(.*)"/m.exec(readFileSync(text, "utf8"))?.[1] ?? "spir64-unknown-unknown";
  const flags = ["-cc1", "-triple", triple, "-w", "-disable-llvm-passes", "-disable-llvm-verifier", "-emit-llvm-bc"];
  outputOf(join(dirname(POST_LINK), "clang"), [...flags, "-x", "ir", text, "-o", bitcode]);
  return bitcode;
}

/** How the files, messages or exit code of the stand-in differ. The code of about `sample` images is compared. */
export function differenceFromRealTool(prefix: string, flags: string, input: string, sample = 8): string | undefined {
  const words = [...`${flags}${flags.includes("-o ") ? "" : " -o x.table"}`.split(" ").filter(Boolean), resolve(input)];
  return inTemporaryFolder((folder) => {
    const [real, own] = [POST_LINK, join(prefix, "sycl-post-link")].map((program, side) => {
      const cwd = join(folder, String(side));
      mkdirSync(cwd);
      const finished = run("env", ["-C", cwd, `SPLITSCOPE_POST_LINK=${POST_LINK}`, program, ...words], 600);
      return { ...finished, cwd, files: readdirSync(cwd).sort() };
    });
    const [expected, actual] = [real, own].map(({ status, stdout, stderr, files }) =>
      [`exit ${status}`, stdout, stderr, files.join(" ")].join("\n"),
    );
    if (expected !== actual) return `expected ${expected.slice(0, 2000)}\nactual ${actual.slice(0, 2000)}`;

    const code = real.files.filter((name) => name.endsWith(".bc"));
    for (const name of real.files.filter((each) => !each.endsWith(".bc"))) {
      const [theirs, ours] = [real, own].map(({ cwd }) => canonicalProperties(readFileSync(join(cwd, name), "latin1")));
      if (theirs !== ours) return `${name}: expected ${theirs}\nactual ${ours}`;
    }
    for (const name of code.filter((_, index) => index % Math.ceil(code.length / sample) === 0)) {
      const [theirs, ours] = [real, own].map(({ cwd }) => run(llvm("llvm-dis"), [join(cwd, name), "-o", "-"]));
      if (theirs.status !== ours.status) return `${name} is readable on one side only: ${theirs.stderr}${ours.stderr}`;
      const found = difference(canonical(theirs.stdout), canonical(ours.stdout));
      if (found) return `${name} ${found}`;
    }
    return undefined;
  });
}
