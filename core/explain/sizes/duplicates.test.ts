import { expect, test } from "vitest";
import { symbolNamed } from "../../module/symbols.ts";
import { totalOf } from "../../size/bytes.ts";
import { sizesOf, symbolBytes } from "../../size/sizes.ts";
import { splitModule } from "../../split/split-module.ts";
import { defaultSettings } from "../../split/tools.ts";
import { textFormat } from "../../text/format.ts";
import { compareSplits } from "../compare/compare.ts";
import { duplicatesOf } from "./duplicates.ts";

const [OUTER, INNER] = ["_Z4stepILi1EEvv", "_Z4stepILi2EEvv"];
const define = (head, name, ...callees) =>
  `define ${head} void @${name}() {\n${callees.map((callee) => `  call void @${callee}()\n`).join("")}  ret void\n}\n`;

/** Every kernel calls OUTER, which alone leads to INNER and leaf; the first also calls `common` itself. */
function splitOf(kernelCount, mode = "kernel") {
  const text = [
    define("linkonce_odr", OUTER, INNER, "common"),
    define("linkonce_odr", INNER, "leaf"),
    define("linkonce_odr", "leaf"),
    define("linkonce_odr", "common"),
    ...Array.from({ length: kernelCount }, (_, index) =>
      define("spir_kernel", `k${index}`, OUTER, ...(index ? [] : ["common"])),
    ),
  ].join("");
  const module = textFormat.read("test.ll", new TextEncoder().encode(text));
  const split = splitModule(module, { ...defaultSettings(), mode });
  const sizeOf = (...names) =>
    names.reduce((sum, name) => sum + totalOf(symbolBytes(split, symbolNamed(module, name))), 0);
  return { split, sizeOf };
}

test("a symbol retains what is reached only through it", () => {
  const { split, sizeOf } = splitOf(3);
  const retained = sizeOf(OUTER, INNER, "leaf");
  expect(duplicatesOf(split, "symbol")[0]).toMatchObject({
    copies: 3,
    own: sizeOf(OUTER),
    extra: 2 * sizeOf(OUTER),
    retained,
    retainedExtra: 2 * retained,
  });
});

test("a template does not count an instance twice when another retains it", () => {
  const { split, sizeOf } = splitOf(3);
  expect(duplicatesOf(split, "template")[0]).toMatchObject({
    label: "step<…>",
    copies: 6,
    own: sizeOf(OUTER, INNER),
    retained: sizeOf(OUTER, INNER, "leaf"),
  });
});

test("launching a kernel compiles its whole image", () => {
  const [whole, parted] = [splitOf(3, "none").split, splitOf(3).split];
  const k1 = symbolNamed(whole.module, "k1");
  const home = parted.images.findIndex(({ entryPoints }) => entryPoints.includes(k1));
  const figures = compareSplits([whole, parted], { launched: [k1], missing: [] });
  expect(figures.map(({ launchBytes }) => launchBytes)).toEqual([
    sizesOf(whole).total,
    sizesOf(parted).images[home].total,
  ]);
});
