import { expect, test } from "vitest";
import { runCli } from "../fixtures/command.ts";

const FILTER = "e2e/fixtures/driver/device-filter.ll";
const splitscope = (...words) => runCli(words);

function report(...words) {
  const { stdout, stderr } = splitscope("report", "--json", ...words);
  const { images, findings } = JSON.parse(stdout);
  return { images: images.map(({ entryPoints }) => entryPoints.join(" ")), findings, stderr };
}

test("--device leaves images out, and `none` undoes the device of a command line", () => {
  expect(report(FILTER, "--device", "intel_gpu_pvc")).toMatchObject({
    images: ["precise", "plain"],
    findings: [{ kind: "dropped-image", symbols: ["wide"] }],
  });
  expect(report(FILTER, "--command", "-split=auto -o intel_gpu_pvc,x.table", "--device", "none").images).toHaveLength(
    3,
  );
  expect(splitscope("report", FILTER, "--device", "pvc").stderr).toMatch(/one of .*intel_gpu_pvc/);
  expect(splitscope("report", FILTER, "--device", "intel_gpu_pvc", "--tool", "igc").stderr).toMatch(/has no --device/);
});

test("a splitter line for each input means that they are not linked", () => {
  const inputs = [FILTER, "e2e/fixtures/driver/default-constants.ll"];
  const text = ["a", "b"].map((name) => `sycl-post-link -split=none -symbols -o ${name}.table ${name}.bc`).join("\n");
  const { images, stderr } = report(...inputs, "--command", text);
  expect(images).toEqual(["plain precise wide", "blur another"]);
  expect(stderr).toContain("-fno-sycl-rdc");
});

test("the input's producer decides what a line without -split means", () => {
  const words = ["public/examples/orbits.bc", "--command", "$ sycl-post-link -symbols"];
  expect(report(...words).stderr).toMatch(/read as None.*made by oneAPI 2025.3/);
  expect(report(...words, "--mode", "auto").stderr).toBe("");
});

test("image dependencies make exported functions entry points, as in the driver", () => {
  const words = ["e2e/cases/post-link-image-dependencies.ll", "--allow-device-image-dependencies"];
  const { images } = report(...words);
  expect(images).toEqual(report(...words, "--no-emit-only-kernels-as-entry-points").images);
  expect(images).not.toEqual(report(...words, "--emit-only-kernels-as-entry-points").images);
});

test("rules that the tool ignores are named", () => {
  const words = ["e2e/cases/splitters-amdgpu-aliases.ll", "--tool", "amdgpu", "--category", "prefix:c"];
  expect(report(...words).stderr).toContain("ignores your rules");
});
