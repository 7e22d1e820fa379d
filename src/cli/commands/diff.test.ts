import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { attend, BASE, buildWith, MATH_HPP, NEXT } from "../../../e2e/fixtures/builds.ts";
import { objectModule } from "../../../e2e/fixtures/files/linked-module.ts";
import { runCli, scratchFolder } from "../fixtures/command.ts";

const folder = scratchFolder();

const cmakeBuild = (root, programs) =>
  Object.fromEntries(
    Object.entries(programs).flatMap(([name, kernels]) => [
      [`${root}/CMakeFiles/${name}.dir/${name}.o`, objectModule(`${name}.cpp`, kernels, 2)],
      [`${root}/CMakeFiles/${name}.dir/link.txt`, `icpx -fsycl CMakeFiles/${name}.dir/${name}.o -o ${name}\n`],
    ]),
  );

const ODD_NAME = "a|b`<img src=x>@all";
const FILES = {
  "base.ll": BASE,
  "next.ll": NEXT,
  "odd.ll": buildWith({ [ODD_NAME]: "pow" }),
  "app/include/lib/math.hpp": MATH_HPP,
  "both/a.ll": 'target triple = "nvptx64-nvidia-cuda"\ndefine ptx_kernel void @other() { ret void }',
  "both/b.ll": BASE,
  ...cmakeBuild("before", { one: ["a", "b"], two: ["c"] }),
  ...cmakeBuild("after", { one: ["a", "b"], two: ["c", "d", "e"] }),
  ...cmakeBuild("less", { two: ["c"], three: ["f", "g"] }),
};
for (const [path, text] of Object.entries(FILES)) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), text);
}

const splitscope = (line) => runCli(line.split(" "), { cwd: folder });
const json = (line) => JSON.parse(splitscope(`${line} --json`).stdout);

test("diff gives kernels by raw name and requirements with their lines, alike in JSON, Markdown and text", () => {
  const { total, kernels, requirements } = json("diff base.ll next.ll");
  expect(total).toEqual({ base: json("report base.ll").size.total, head: json("report next.ll").size.total });
  expect(kernels).toMatchObject({
    added: [attend(96, true), attend(96, false)],
    removed: ["centre"],
    changed: ["scale", "biased", "alibi"],
  });
  expect(requirements).toMatchObject([
    { feature: "fp64", kernels: ["biased", "alibi"], file: "include/lib/math.hpp", line: 3 },
  ]);
  for (const form of ["--markdown", "--by source"])
    expect(splitscope(`diff base.ll next.ll --sources app ${form}`)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(
        /2 kernels newly need fp64[^]*math\.hpp:3[^]*return std::pow[^]*2 added, 1 removed, 3 changed/,
      ),
    });
});

test("--sources says when it finds nothing to quote", () => {
  expect(splitscope("diff base.ll next.ll --sources base.ll").stderr).toContain("base.ll holds no C++ source");
});

test("names stay text in Markdown", () => {
  const { stdout } = splitscope("diff base.ll odd.ll --markdown");
  expect(stdout).toContain(`Kernels: \`\`${ODD_NAME}\`\``);
  expect(stdout).toContain(`| \`\`${ODD_NAME.replace("|", "\\|")}\`\` · new | +1 |`);
  expect(stdout.replace(/``.*?``/g, "")).not.toMatch(/<img|@all/);
});

test("each gate fails just past its limit, and the comment is printed anyway", () => {
  const { base, head } = json("diff base.ll next.ll").total;
  expect(splitscope(`diff base.ll next.ll --max-growth ${head - base}`).status).toBe(0);
  expect(splitscope(`diff base.ll next.ll --max-growth ${head - base - 1}`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--max-growth"),
  });
  expect(splitscope("diff next.ll base.ll --max-growth 0 --fail-on-new-requirement").status).toBe(0);
  expect(splitscope("diff base.ll next.ll --markdown --fail-on-new-requirement")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("Shipped"),
    stderr: expect.stringContaining("2 kernels newly need fp64: math.hpp:3"),
  });
});

test("why --feature groups kernels by cause, and quotes a source that is given too", () => {
  expect(json("why next.ll --feature fp64").causes).toMatchObject([
    { file: "include/lib/math.hpp", line: 3, symbol: "_Z5slopefi", kernels: ["biased", "alibi"] },
  ]);
  for (const source of ["app", "app/include/lib/math.hpp"])
    expect(splitscope(`why next.ll ${source} --feature fp64`).stdout).toMatch(
      /math\.hpp:3, in slope \(2 kernels\)\n {2}return std::pow[^]*cmath:1084/,
    );
  expect(splitscope("why base.ll --feature fp64")).toMatchObject({ status: 0, stdout: "No kernel needs fp64.\n" });
});

test("report --forbid fails only for a feature that is needed", () => {
  expect(splitscope("report base.ll --forbid fp64").status).toBe(0);
  expect(splitscope("report next.ll --forbid fp16,fp64 --forbid atomic64")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: --forbid: 2 kernels need fp64: include\/lib\/math\.hpp:3\.[^\n]*\n$/),
  });
});

test.each([
  ["diff base.ll", "head"],
  ["diff base.ll absent.ll", "Cannot read absent.ll"],
  ["diff base.ll next.ll --json --markdown", "cannot be used with"],
  ["report next.ll --forbid fp46", "no device feature"],
  ["why next.ll", "--feature"],
  ["why app/include/lib/math.hpp --feature fp64", "math.hpp"],
])("%s is refused, with no output", (line, words) => {
  expect(splitscope(line)).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining(words) });
});

test("of folders with several programs, diff compares the same one", () => {
  expect(json("diff before after").kernels).toMatchObject({ added: [], removed: [] });
  expect(json("diff before after --program two").kernels).toMatchObject({ added: ["d", "e"], removed: [] });
  expect(splitscope("diff less after")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/less\/three and after\/two are different programs.\nGive --program two/),
  });
});

test("of builds for several targets, diff compares the same one", () => {
  expect(json("diff base.ll both").kernels).toMatchObject({ added: [], removed: [], changed: [] });
  expect(splitscope("diff both base.ll")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/no code for nvptx64.*\nGive --target spir64/),
  });
  expect(splitscope("diff both base.ll --target spir64").status).toBe(0);
});

test("a note says which build it is about", () => {
  const { stderr } = splitscope("diff before after");
  expect(stderr).toMatch(/note: base: .*\n(.*\n)*.*note: head: /);
});
