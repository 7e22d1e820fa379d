import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test, vi } from "vitest";
import { sumOf } from "../../../core/module/sum.ts";
import { ICPX, inTemporaryFolder, outputOf, POST_LINK, SPLITSCOPE } from "../real-tools.ts";
import { realSizes } from "./real-sizes.ts";

const SOURCES = "e2e/conformance/live/size-sources";

function ownSizes(input, ...options) {
  const words = [SPLITSCOPE, "report", input, "--mode", "kernel", "--json", ...options];
  const { images } = JSON.parse(outputOf(process.execPath, words));
  return Object.fromEntries(images.map(({ entryPoints: [kernel], bytes }) => [kernel, bytes]));
}

function expectClose(own, real) {
  expect(Object.keys(own).sort()).toEqual(Object.keys(real).sort());
  for (const kernel in real) expect(Math.abs(own[kernel] / real[kernel] - 1), kernel).toBeLessThan(0.1);
  const [ownTotal, realTotal] = [own, real].map((sizes) => sumOf(Object.values<number>(sizes), Number));
  expect(Math.abs(ownTotal / realTotal - 1)).toBeLessThan(0.03);
}

test.each(["features.cpp", "operations.ll"])("the sizes of %s are close, and with --exact equal", (name) => {
  inTemporaryFolder((folder) => {
    const source = join(SOURCES, name);
    const input = name.endsWith(".cpp") ? join(folder, "features.bc") : source;
    if (input !== source) outputOf(ICPX, ["-fsycl", "-fsycl-device-only", "-O2", source, "-o", input]);
    const real = realSizes([input], folder);
    expectClose(ownSizes(input), real);
    vi.stubEnv("PATH", `${dirname(POST_LINK)}:${process.env.PATH}`);
    expect(ownSizes(input, "--exact")).toEqual(real);
  });
});

test("--exact has an image lowered, even in a temporary folder with a comma in its path", () => {
  inTemporaryFolder((folder) => {
    const input = "public/examples/spec-constant.bc";
    const real = realSizes([input], folder);
    mkdirSync(join(folder, "a,b"));
    vi.stubEnv("PATH", `${dirname(POST_LINK)}:${process.env.PATH}`);
    vi.stubEnv("TMPDIR", join(folder, "a,b"));
    expect(ownSizes(input, "--exact")).toEqual(real);
    vi.unstubAllEnvs();
  });
});

test("the sizes of debug info are close", () => {
  const input = "public/examples/debug-info.bc";
  inTemporaryFolder((folder) => expectClose(ownSizes(input), realSizes([input], folder)));
});
