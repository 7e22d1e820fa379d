import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { CLI, scratchFolder } from "./fixtures/command.ts";

const folder = scratchFolder();
symlinkSync(resolve("public"), join(folder, "public"));
copyFileSync("public/examples/orbits.bc", join(folder, "app.bc"));

// The pages whose commands need a compiler are run with the real tools.
test.each(["README.md", "docs/command-line.md", "docs/questions.md", "docs/changes.md"])(
  "the commands of %s succeed",
  (page) => {
    const blocks = Array.from(readFileSync(page, "utf8").matchAll(/```sh\n(.*?)```/gs), ([, block]) => block);
    const script = ['splitscope() { node "$SPLITSCOPE" "$@"; }', ...blocks].join("\n");
    const { status, stderr } = spawnSync("bash", ["-exc", script], {
      cwd: folder,
      encoding: "utf8",
      env: { ...process.env, SPLITSCOPE: CLI },
    });
    expect(blocks).not.toEqual([]);
    expect(status, stderr).toBe(0);
  },
);

test.each([
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
])("the links of %s lead to files", (page) => {
  const targets = Array.from(readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#]+)/g), ([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(dirname(page), target)))).toEqual([]);
});
