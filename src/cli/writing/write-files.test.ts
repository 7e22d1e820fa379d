import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";

const scratch = mkdtempSync(join(tmpdir(), "splitscope-"));
afterAll(() => rmSync(scratch, { recursive: true }));

// The larger one is written by a thread, in more batches than may wait, and one image is larger than a batch.
describe.each([3, 500])("%i images", (count) => {
  const padding = (index) => `; ${"x".repeat(index === 1 ? 400_000 : 12_000)}\n`;
  const kernel = (index) => `define spir_kernel void @k${1000 + index}() {\n${padding(index)}  ret void\n}\n`;
  const input = join(scratch, `${count}.ll`);
  writeFileSync(input, Array.from({ length: count }, (_, index) => kernel(index)).join(""));
  const splitInto = (folder) =>
    spawnSync(
      process.execPath,
      ["dist/cli/splitscope.cjs", "split", input, "--mode", "kernel", "-o", join(folder, "x.table")],
      { encoding: "utf8" },
    );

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

  test.each(["x_1.prop", "x.table"])("none stays if %s cannot be written", (name) => {
    const folder = join(scratch, `${name}-${count}`);
    mkdirSync(join(folder, name), { recursive: true });
    const { status, stderr } = splitInto(folder);
    expect(status).toBe(1);
    expect(stderr).toContain(`error: Cannot write ${join(folder, name)}: illegal operation on a directory.\n`);
    expect(readdirSync(folder)).toEqual([name]);
  });
});
