import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI, scratchFolder } from "../fixtures/command.ts";

const scratch = scratchFolder();

const contentsOf = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "latin1")]));

// The larger one is written by a thread, in more batches than may wait, and one image is larger than a batch.
describe.each([3, 1400])("%i images", (count) => {
  const padding = (index) => `; ${"x".repeat(index === 1 ? 400_000 : 4_500)}\n`;
  const kernel = (index) => `define spir_kernel void @k${1000 + index}() {\n${padding(index)}  ret void\n}\n`;
  const input = join(scratch, `${count}.ll`);
  writeFileSync(input, Array.from({ length: count }, (_, index) => kernel(index)).join(""));
  const words = (folder, mode) => [CLI, "split", input, "--mode", mode, "-o", join(folder, "x.table")];
  const splitInto = (folder, mode = "kernel") => spawnSync(process.execPath, words(folder, mode), { encoding: "utf8" });

  test("each file gets its own content", () => {
    const folder = join(scratch, `whole-${count}`);
    expect(splitInto(folder).status).toBe(0);
    expect(readdirSync(folder)).toHaveLength(3 * count + 1);
    const read = (name) => readFileSync(join(folder, name), "utf8");
    for (let index = 0; index < count; index++) {
      const stem = `x_${count - 1 - index}`;
      expect(read(`${stem}.sym`)).toBe(`k${1000 + index}\n`);
      expect(read(`${stem}.ll`).includes(`${padding(index)}  ret void\n}\n`)).toBe(true);
    }
  });

  test.each(["x_1.prop", "x_2.ll"])("none stays if %s cannot be written", (name) => {
    const folder = join(scratch, `${name}-${count}`);
    mkdirSync(join(folder, name), { recursive: true });
    const { status, stderr } = splitInto(folder);
    expect(status).toBe(1);
    expect(stderr).toContain(`error: Cannot write ${join(folder, name)}: it is not a plain file.\n`);
    expect(readdirSync(folder)).toEqual([name]);
  });

  test("a write that fails leaves the earlier split as it was", () => {
    const folder = join(scratch, `failed-${count}`);
    splitInto(folder, "none");
    const earlier = contentsOf(folder);
    const limited = ["-c", 'ulimit -f 200 && exec "$@"', "bash", process.execPath, ...words(folder, "kernel")];
    const { status, stderr } = spawnSync("bash", limited, { encoding: "utf8" });
    expect(status).toBe(1);
    expect(stderr).toContain("file too large");
    expect(contentsOf(folder)).toEqual(earlier);
  });

  test("a new split replaces the earlier one", () => {
    const folder = join(scratch, `replaced-${count}`);
    splitInto(folder, "none");
    expect(splitInto(folder).status).toBe(0);
    expect(readdirSync(folder)).toHaveLength(3 * count + 1);
    expect(readFileSync(join(folder, "x_0.sym"), "utf8")).toBe(`k${999 + count}\n`);
  });

  // Three images are written before a signal can arrive.
  test.each(count > 3 ? ["SIGINT", "SIGTERM"] : [])("%s leaves the earlier split as it was", async (signal) => {
    const folder = join(scratch, signal);
    splitInto(folder, "none");
    const earlier = contentsOf(folder);
    const child = spawn(process.execPath, words(folder, "kernel"));
    const watcher = watch(folder, (_, name) => name.startsWith("x_") && child.kill(signal) && watcher.close());
    expect(await once(child, "exit")).toEqual([null, signal]);
    expect(contentsOf(folder)).toEqual(earlier);
  });
});
