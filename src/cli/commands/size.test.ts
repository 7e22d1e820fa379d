import { expect, test } from "vitest";
import { sumOf } from "../../../core/module/sum.ts";
import { runCli } from "../fixtures/command.ts";

const run = (...words) => runCli(words);
const json = (...words) => JSON.parse(run(...words, "--json").stdout);
const ORBITS = "public/examples/orbits.bc";
const PARAMETERS = "core/names/fixtures/parameters-O2.ll";

test("all rows add up to the report's total, and kernels and images have its names", () => {
  const { size, images } = json("report", ORBITS, "--mode", "kernel");
  const rowsBy = (by) => {
    const { rows, ...head } = json("size", ORBITS, "--mode", "kernel", "--by", by, "--top", "1");
    expect(head).toMatchObject({ unit: "spirv", exact: false, total: size.total });
    expect(sumOf(rows, ({ bytes }) => bytes)).toBe(size.total);
    return Object.fromEntries(rows.map(({ name, bytes }) => [name, bytes]));
  };
  expect(rowsBy("image")).toEqual(Object.fromEntries(images.map(({ name, bytes }) => [name, bytes])));
  expect(new Set(Object.keys(rowsBy("kernel")))).toEqual(
    new Set([...images.flatMap(({ entryPoints }) => entryPoints), "Image overhead"]),
  );
  expect(Object.keys(rowsBy("source")).sort()).toEqual(["measure.cpp", "render.cpp", "simulate.cpp"]);
});

test("the text ends a cut list with its remainder, and opens a family", () => {
  const { stdout } = run("size", PARAMETERS, "--top", "1", "--family", "smooth");
  expect(stdout).toMatch(/ 4 {2}smooth\n.* 2 {2}1 more.*\n.*Image overhead\n.*100%.* 6 {2}Shipped\n/);
  expect(stdout).toMatch(/smooth: Radius \(code ×2\)\n.*2 kernels {2}1\n.*2 kernels {2}2\n/);
});

test("a family may be named by one of its kernels", () => {
  const kernel = JSON.parse(run("size", PARAMETERS, "--by", "kernel", "--json").stdout).rows[0].name;
  const argumentsOf = (name) => JSON.parse(run("size", PARAMETERS, "--family", name, "--json").stdout).arguments;
  expect(kernel).toMatch(/^_Z.*smooth/);
  expect(argumentsOf(kernel)).toEqual(argumentsOf("smooth"));
});

test.each([
  [["--family", "rough"], "No family of kernels is named rough."],
  [["--by", "colour"], "family, kernel, source, directory, image"],
])("size %j fails with one message", (words, message) => {
  expect(run("size", PARAMETERS, ...words)).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test("a large input with debug info is told what it would ship without", () => {
  expect(run("size", "public/examples/duplicates.bc").stdout).toMatch(/change a flag\n(.*\n)*.*kB {2}Without -g/);
  expect(run("size", ORBITS).stdout).not.toContain("change a flag");
});
