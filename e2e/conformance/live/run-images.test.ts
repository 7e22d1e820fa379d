import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ICPX, outputOf, run, SPLITSCOPE } from "../real-tools.ts";
import { compile, deviceLibraries, runOnDevice } from "./programs.ts";
import { ONEAPI, prefixIn } from "./stand-in.ts";

// By hand: a level is 2 * height + 10 - 1 + 100, the first is then multiplied by 2 * 3, and hypot(16, 12) is 20.
const EXPECTED = "690 111 117 111 119 127 113 121 mean 188.625 diagonal 20.000\n";

const hasIcpx = existsSync(ICPX);
if (!hasIcpx) console.warn(`Skipped running the images: there is no icpx at ${ICPX}.`);

const root = mkdtempSync(join(tmpdir(), "splitscope-"));
afterAll(() => rmSync(root, { recursive: true }));
const prefix = prefixIn(join(root, "a cache"));

const splitscope = (...args) => run(process.execPath, [SPLITSCOPE, ...args]);
const imagesOf = (program) => JSON.parse(splitscope("report", program, "--json").stdout).images;
const buildFromImages = (...args) =>
  outputOf("env", [`ICPX=${ICPX}`, resolve("scripts/build-from-images.sh"), ...args]);

function newFolder(name) {
  mkdirSync(join(root, name));
  return join(root, name);
}

/** Per source is left out, since the real tool makes it as it makes auto. */
const WAYS = ["off", "auto", "per_kernel", "launched"];

/** Links through the stand-in, which has to find the real tool by itself, and must not hand it the whole split. */
function link(way, log, output, ...args) {
  const variables = ["-u", "SPLITSCOPE_POST_LINK", `SPLITSCOPE_LAUNCHED=${way === "launched" ? log : ""}`];
  const mode = `-fsycl-device-code-split=${way === "launched" ? "auto" : way}`;
  const driver = [ICPX, "-fsycl", "-B", prefix, mode, `-Wl,-rpath-link,${ONEAPI}/lib`];
  const { status, stderr } = run("env", [...variables, ...driver, ...args, "-o", output]);
  expect(status, stderr).toBe(0);
  expect(stderr).not.toContain("the real sycl-post-link");
  if (way === "launched") expect(stderr).toMatch(/^splitscope: .* names \d+ kernels? of this build/m);
  return output;
}

/** Runs a program under the runtime's trace, and holds the images that it loads against those that `compare` predicts. */
function expectPredicted(way, program, objects) {
  const trace = runOnDevice(program, "SYCL_UR_TRACE=2");
  writeFileSync(`${program}.trace`, trace);
  const { modes, log } = JSON.parse(
    splitscope("compare", ...objects, "--launched", `${program}.trace`, "--json").stdout,
  );
  const predicted = modes.find(({ mode }) => mode === ({ off: "none", per_kernel: "kernel" }[way] ?? way));
  expect(predicted.launchImages).toBe(trace.match(/---> urProgramCreateWithIL/g).length);
  expect(log).toMatchObject({ notFound: [], agrees: true });
  return trace;
}

describe.skipIf(!hasIcpx)("a library of templates with bfloat16", () => {
  let folder, objects;
  const RIGHT = /\nright\n$/;

  beforeAll(() => {
    folder = newFolder("infer");
    const sources = join(import.meta.dirname, "infer");
    objects = readdirSync(sources, { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".cpp"))
      .map((name) => compile(`infer/${name}`, folder, `-I${sources}/include`));
  }, 600_000);

  test.each(["off", "per_kernel"])("runs when it is linked through the stand-in: %s", (way) => {
    expect(expectPredicted(way, link(way, "", `${folder}/${way}`, ...objects), objects)).toMatch(/^right$/m);
  });

  test("launched apart, it compiles a fifth of what it does in auto, and ships at most 2% more", () => {
    const log = `${folder}/launches.log`;
    const [auto, apart] = ["auto", "launched"].map((way) => {
      const program = link(way, log, `${folder}/${way}`, ...objects);
      const trace = expectPredicted(way, program, objects);
      expect(trace).toMatch(/^right$/m);
      writeFileSync(log, trace);
      const loaded = new Map(
        Array.from(trace.matchAll(/\.pIL = (\w+), \.length = (\d+)/g), ([, at, size]) => [at, size]),
      );
      const sum = (sizes) => sizes.reduce((total, size) => total + Number(size), 0);
      return { loaded: sum([...loaded.values()]), shipped: sum(imagesOf(program).map(({ bytes }) => bytes)) };
    });
    expect(apart.loaded).toBeLessThan(auto.loaded / 5);
    expect(apart.shipped).toBeLessThan(auto.shipped * 1.02);
  });

  test("runs from a table that lacks the bfloat16 libraries", () => {
    expect(splitscope("split", ...objects, "-o", `${folder}/x.table`).stderr).toContain("lacks the two bfloat16");
    buildFromImages(`${folder}/x.table`, `${folder}/from-images`, ...objects);
    expect(runOnDevice(`${folder}/from-images`)).toMatch(RIGHT);
  });
});

describe.skipIf(!hasIcpx)("a program with a virtual function", () => {
  let folder, object;

  beforeAll(() => {
    folder = newFolder("shapes");
    object = compile("shapes.cpp", folder);
    writeFileSync(`${folder}/log`, "Measure\n");
  }, 600_000);

  test.each(WAYS)("runs when it is linked through the stand-in: %s", (way) => {
    expect(runOnDevice(link(way, `${folder}/log`, `${folder}/${way}`, object))).toBe("49\n");
    if (way !== "launched") expectPredicted(way, `${folder}/${way}`, [object]);
  });
});

describe.skipIf(!hasIcpx)("a program of three sources, with a constant and a device global", () => {
  let folder, objects, libraries;

  beforeAll(() => {
    folder = newFolder("tides");
    libraries = deviceLibraries();
    objects = ["table", "forecast", "main"].map((name) => compile(`tides/${name}.cpp`, folder));
    writeFileSync(`${folder}/log`, "Scale\nMean\n");
  }, 600_000);

  test.each(WAYS)("runs when it and its shared library are linked through the stand-in: %s", (way) => {
    const [table, forecast, main] = objects;
    const library = link(way, `${folder}/log`, `${folder}/lib${way}.so`, "-shared", table, forecast);
    expect(runOnDevice(link(way, `${folder}/log`, `${folder}/tides-${way}`, main, table, library))).toBe(EXPECTED);
  });

  test.each([
    { mode: "auto", images: 2 },
    { mode: "kernel", images: 5 },
  ])("runs from Splitscope's images in mode $mode", ({ mode, images }) => {
    const [table, program] = [`${folder}/${mode}/tides.table`, `${folder}/${mode}/tides`];
    expect(splitscope("split", ...objects, ...libraries, "--mode", mode, "-o", table).status).toBe(0);
    expect(readFileSync(table, "utf8").trim().split("\n")).toHaveLength(1 + images);
    buildFromImages(table, program, ...objects);
    expect(runOnDevice(program)).toBe(EXPECTED);
    expect(imagesOf(program)).toHaveLength(images);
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
