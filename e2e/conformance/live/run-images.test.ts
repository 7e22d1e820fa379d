import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ICPX, outputOf, run, SPLITSCOPE } from "../real-tools.ts";

// By hand: a level is 2 * height + 10 - 1 + 100, the first is then multiplied by 2 * 3, and hypot(16, 12) is 20.
const EXPECTED = "690 111 117 111 119 127 113 121 mean 188.625 diagonal 20.000\n";
const SOURCES = ["table", "forecast", "main"];

const hasIcpx = existsSync(ICPX);
if (!hasIcpx) console.warn(`Skipped running the images: there is no icpx at ${ICPX}.`);

describe.skipIf(!hasIcpx)("a program of three sources, compiled by icpx", () => {
  let folder, objects, libraries, oneapi;

  const splitscope = (...args) => run(process.execPath, [SPLITSCOPE, ...args]);
  const runOnDevice = (program) =>
    outputOf("micromamba", ["run", "-p", oneapi, "env", `LD_LIBRARY_PATH=${oneapi}/lib`, program]);

  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), "splitscope-"));
    oneapi = resolve(dirname(outputOf(ICPX, ["--print-prog-name=sycl-post-link"]).trim()), "../..");
    libraries = readdirSync(`${oneapi}/lib`)
      .filter((name) => /^libsycl-.*\.bc$/.test(name))
      .map((name) => `${oneapi}/lib/${name}`);
    objects = SOURCES.map((name) => {
      outputOf(ICPX, ["-fsycl", "-O2", "-c", `${import.meta.dirname}/tides/${name}.cpp`, "-o", `${folder}/${name}.o`]);
      return `${folder}/${name}.o`;
    });
  }, 600_000);

  afterAll(() => rmSync(folder, { recursive: true }));

  test.each([
    { mode: "auto", images: 2 },
    { mode: "kernel", images: 5 },
  ])("runs from Splitscope's images in mode $mode", ({ mode, images }) => {
    const [table, program] = [`${folder}/${mode}/tides.table`, `${folder}/${mode}/tides`];
    expect(splitscope("split", ...objects, ...libraries, "--mode", mode, "-o", table).status).toBe(0);
    expect(readFileSync(table, "utf8").trim().split("\n")).toHaveLength(1 + images);
    outputOf("env", [`ICPX=${ICPX}`, resolve("scripts/build-from-images.sh"), table, program, ...objects]);
    expect(runOnDevice(program)).toBe(EXPECTED);
    expect(JSON.parse(splitscope("report", program, "--json").stdout).images).toHaveLength(images);
  });

  test("gives the images of the driver's own link, from the objects and from the -save-temps folder", () => {
    const temps = `${folder}/temps`;
    mkdirSync(temps);
    outputOf("env", ["-C", temps, ICPX, "-fsycl", "-save-temps", ...objects, "-o", "tides"]);
    expect(runOnDevice(`${temps}/tides`)).toBe(EXPECTED);

    const table = `${temps}/table-sycl-spir64-unknown-unknown.table`;
    const equal = { status: 0, stdout: expect.stringContaining(`${table} equals Splitscope's split: 2 images`) };
    expect(splitscope("check", ...objects, ...libraries, "--table", table)).toMatchObject(equal);
    expect(splitscope("check", temps)).toMatchObject(equal);
    expect(splitscope("check", temps, "--mode", "kernel").status).toBe(1);
    expect(splitscope("check", ...objects, "--table", table).stdout).toContain("only the real image defines hypot");
  });
});
