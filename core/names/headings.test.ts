import { expect, test } from "vitest";
import { underHeadings } from "./headings.ts";

const outline = (nodes) => nodes.map(({ label, children }) => (children ? { [label]: outline(children) } : label));
const pairs = (values) => values.flatMap((a) => values.map((b) => `${a}-${b}`));

test("a start that three paths share becomes a heading", () => {
  const instances = pairs(["f32", "q4", "q8"]);
  const paths = [...instances.map((pair) => `instances/attention-instance-${pair}.cpp`), "main.cpp"];
  const tree = underHeadings([...paths, "ops/a.cpp", "ops/b.cpp", "ops/c.cpp", "two/a.cpp", "two/b.cpp"]);
  expect(outline(tree)).toEqual([
    { "instances/attention-instance-*": instances },
    "main.cpp",
    { "ops/*": ["a", "b", "c"] },
    "two/a.cpp",
    "two/b.cpp",
  ]);
  expect(tree[0].children![0].name).toBe(paths[0]);
});

test("a narrow fork of full branches gets a heading for each", () => {
  const [tiles, vectors] = [["1", "2", "3", "4", "5"], pairs(["a", "b", "c", "d", "e"])];
  const paths = [
    ...tiles.map((each) => `t/attn-tile-of-${each}.cpp`),
    ...vectors.map((each) => `t/attn-vec-of-${each}.cpp`),
  ];
  expect(outline(underHeadings(paths))).toEqual([{ "t/attn-tile-of-*": tiles }, { "t/attn-vec-of-*": vectors }]);
});

test("folders nest, and extensions that differ stay", () => {
  const paths = ["src\\x.c", "src\\x.cpp", "src\\deep\\a.cpp", "src\\deep\\b.cpp", "src\\deep\\c.cpp"];
  expect(outline(underHeadings(paths))).toEqual([{ "src\\*": ["x.c", "x.cpp", { "deep\\*": ["a", "b", "c"] }] }]);
});
