import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { CLI, scratchFolder } from "./fixtures/command.ts";

const folder = scratchFolder();
symlinkSync(resolve("public"), join(folder, "public"));
copyFileSync("public/examples/orbits.bc", join(folder, "app.bc"));

const PAGES = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []))];

// The pages whose commands need a compiler are run with the real tools.
test.each(["docs/command-line.md", "docs/questions.md", "docs/sizes.md", "docs/changes.md"])(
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

function anchorsOf(page: string): string[] {
  const headings = Array.from(readFileSync(page, "utf8").matchAll(/^#+ (.*)/gm), ([, heading]) => heading);
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

test.each(PAGES)("the links of %s lead to files and headings", (page) => {
  const links = Array.from(readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)]+)/g), ([, link]) => link);
  const broken = links.filter((link) => {
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});
