import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inTemporaryFolder } from "../../../e2e/conformance/real-tools.ts";
import { SHIPPED } from "../../../e2e/fixtures/shipped/recorded.ts";
import { runCli } from "../fixtures/command.ts";

const ORBITS = "public/examples/orbits.bc";

/** With no program on the path but an `llvm-spirv` of this script, if there is one. */
function report(words, script?) {
  return inTemporaryFolder((folder) => {
    const PATH = join(folder, "bin");
    mkdirSync(PATH);
    writeFileSync(join(folder, "image.spv"), SHIPPED["app_0.spv"]);
    if (script) writeFileSync(join(PATH, "llvm-spirv"), `#!/bin/sh\ncd ${folder}\n${script}`, { mode: 0o755 });
    const { status, stdout, stderr } = runCli(["report", "--json", ...words], { env: { PATH } });
    return { status, stderr, ...JSON.parse(stdout) };
  });
}

test("--exact takes each image's size from the translator", () => {
  const { size, images, stderr } = report([ORBITS, "--exact"], "/bin/cat >/dev/null; /bin/cat image.spv");
  const { length } = SHIPPED["app_0.spv"];
  expect(images.map(({ bytes }) => bytes)).toEqual(images.map(() => length));
  expect([size.exact, size.total, stderr]).toEqual([true, images.length * length, ""]);
});

test.each([
  ["is absent", undefined, "found no llvm-spirv"],
  ["fails", "echo 'Unknown attribute kind' >&2; exit 1", "Unknown attribute kind"],
  ["writes something else", "echo nonsense", "could not read"],
])("--exact says so and counts if the translator %s", (_, script, reason) => {
  const { status, size, stderr } = report([ORBITS, "--exact"], script);
  expect([status, size]).toEqual([0, report([ORBITS]).size]);
  expect(stderr).toMatch(new RegExp(`^note: --exact .*${reason}.*counted from the IR.\n$`));
});

test("--exact leaves machine code a rough guide", () => {
  const { size, stderr } = report(["public/examples/cuda-counter.bc", "--exact"], "/bin/cat image.spv");
  expect(size).toMatchObject({ exact: false, isRough: true });
  expect(stderr).toContain("Open the built program");
});
