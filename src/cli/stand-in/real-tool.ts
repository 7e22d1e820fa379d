import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { InputError } from "../../../core/module/input-error.ts";
import { decodeName } from "../../../core/module/name-bytes.ts";

/** The files that the real tool wrote under one number, by their names with `#` for it, such as `_esimd_#.bc`. */
export type NumberedFiles = ReadonlyMap<string, Uint8Array>;

interface Lowered {
  /** In the order of their numbers. */
  readonly groups: readonly NumberedFiles[];
  readonly messages: string;
}

export const numberless = (nameAfterStem: string): string => nameAfterStem.replace(/_\d+(\.\w+)$/, "_#$1");

/** Runs `sycl-post-link` on a module, with a table for each of `devices`. Its messages call the input `name`. */
export function runRealTool(
  program: string,
  flags: readonly string[],
  { name, bytes }: { readonly name: string; readonly bytes: Uint8Array },
  devices: readonly string[] = [""],
): Lowered {
  if (program === "") {
    throw new InputError("Some images need lowering, and the real sycl-post-link was not found.", {
      hint: "Name it in SPLITSCOPE_POST_LINK.",
    });
  }
  const input = "splitscope-input";
  const cwd = mkdtempSync(join(tmpdir(), "splitscope-"));
  try {
    writeFileSync(join(cwd, input), bytes);
    // The paths are relative, since -o cannot take one with a comma.
    const tables = devices.flatMap((device, index) => ["-o", `${device && `${device},`}x.table${index}`]);
    const { status, stderr, error } = spawnSync(resolve(program), [...flags, ...tables, input], {
      cwd,
      maxBuffer: Infinity,
    });
    if (error) throw error;
    const messages = decodeName(stderr).replaceAll(input, () => name);
    if (status !== 0) throw new InputError(`${program} could not lower ${name}.`, { hint: messages.trim() });

    const groups: Map<string, Uint8Array>[] = [];
    for (const file of readdirSync(cwd)) {
      const number = /_(\d+)\.\w+$/.exec(file)?.[1];
      if (number) (groups[Number(number)] ??= new Map()).set(numberless(file.slice(1)), readFileSync(join(cwd, file)));
    }
    return { groups, messages };
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
