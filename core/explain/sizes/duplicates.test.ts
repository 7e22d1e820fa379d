import { expect, test } from "vitest";
import { symbolNamed } from "../../module/symbols.ts";
import { splitModule } from "../../split/split-module.ts";
import { defaultSettings } from "../../split/tools.ts";
import { textFormat } from "../../text/format.ts";
import { compareSplits } from "../compare/compare.ts";
import { duplicatesOf } from "./duplicates.ts";
import { exactSizes, projectedTotal, sumOfSizes } from "./sizes.ts";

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
  const sizeOf = (...names) => names.reduce((sum, name) => sum + module.symbols[symbolNamed(module, name)].size, 0);
  return { split: splitModule(module, { ...defaultSettings(), mode }), sizeOf };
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
  const [{ split: whole, sizeOf }, { split: parted }] = [splitOf(3, "none"), splitOf(3)];
  const helpers = sizeOf(OUTER, INNER, "leaf", "common");
  const figures = compareSplits([whole, parted], { launched: [symbolNamed(whole.module, "k1")], missing: [] });
  expect(figures.map(({ launchBytes }) => launchBytes)).toEqual([
    helpers + sizeOf("k0", "k1", "k2"),
    helpers + sizeOf("k1"),
  ]);
});

test("a total projected from a few images is near that of all files", () => {
  const { split } = splitOf(200);
  const projected = projectedTotal(split);
  expect(projected.isExact).toBe(false);
  expect(projected.total / sumOfSizes(exactSizes(split)).total).toBeCloseTo(1, 1);
});
