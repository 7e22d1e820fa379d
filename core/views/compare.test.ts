import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openFiles } from "../files/open.ts";
import { defaultSettings, withSwitch } from "../split/tools.ts";
import { modeComparison } from "./compare.ts";
import { sessionOf } from "./session.ts";

const orbits = openFiles([{ path: "orbits.bc", bytes: readFileSync("public/examples/orbits.bc") }], {});

const ir = (lines, triple = "spir64") =>
  openFiles([{ path: "a.ll", bytes: new TextEncoder().encode([`target triple = "${triple}"`, ...lines].join("\n")) }]);
const define = (convention, name, source, body = "", more = "") =>
  `define ${convention} void @${name}() "sycl-module-id"="${source}.cpp" ${more} { ${body} ret void }`;

function compare(opened, launched = [], changes = {}) {
  return modeComparison(sessionOf(opened, { ...defaultSettings(), ...changes }), { launched, missing: [] });
}
const byLabel = ({ columns }, value) => Object.fromEntries(columns.map((column) => [column.label, value(column)]));
const loadedCounts = (comparison) => byLabel(comparison, ({ loaded }) => loaded.length);

test("modes that make the same images are one column", () => {
  expect(byLabel(compare(orbits), ({ modes, imageCount }) => [modes, imageCount])).toEqual({
    None: [["none"], 1],
    Auto: [["auto", "source"], 5],
    "Per kernel": [["kernel"], 11],
  });
  expect(compare(orbits, [], { categorize: () => "all" }).columns.map(({ modes }) => modes.length)).toEqual([4]);
});

test("a launch runs a kernel or its rounding twin, never both", () => {
  const [plain, twin] = ["_ZTS4Blur", "_ZTSN4sycl3_V16detail19__pf_kernel_wrapperI4BlurEE"];
  const opened = ir([define("spir_kernel", plain, "a"), define("spir_kernel", twin, "a")]);
  for (const launched of [plain, twin]) expect(loadedCounts(compare(opened, [launched]))["Per kernel"]).toBe(1);
  const bytes = (launched) => byLabel(compare(opened, launched), ({ launchBytes }) => launchBytes)["Per kernel"];
  expect(bytes([])).toBe(bytes([plain]));
});

test("imported functions count, through any number of images", () => {
  const opened = ir([
    define("spir_kernel", "k", "a", "call spir_func void @f()"),
    define("spir_kernel", "idle", "a"),
    define("spir_func", "f", "b", "call spir_func void @g()"),
    define("spir_func", "g", "c"),
    define("spir_func", "unused", "d"),
  ]);
  const switches = withSwitch(defaultSettings(), "imageDependencies", true);
  expect(loadedCounts(compare(opened, ["k"], { switches }))).toMatchObject({ Auto: 3, "Launched apart": 1 });
  expect(loadedCounts(compare(opened, ["k"])).Auto).toBe(1);
});

test("one bfloat16 library counts, where a loaded image converts", () => {
  const convert = "__devicelib_ConvertFToBF16INTEL";
  const opened = ir([
    `declare spir_func void @${convert}()`,
    define("spir_kernel", "converts", "a", `call spir_func void @${convert}()`),
    define("spir_kernel", "plain", "b"),
  ]);
  expect(loadedCounts(compare(opened, ["converts"])).Auto).toBe(2);
  expect(loadedCounts(compare(opened, ["plain"])).Auto).toBe(1);
});

test.each([
  ["spir64_gen", {}],
  ["spir64_x86_64", {}],
  ["spir64", { device: "intel_gpu_pvc" }],
])("%s %j is compiled ahead of time, so a launch compiles nothing", (triple, changes) => {
  const opened = ir([define("spir_kernel", "k", "a"), define("spir_kernel", "idle", "a")], triple);
  const { columns, advice } = compare(opened, ["k"], changes);
  expect(new Set(columns.map(({ launchBytes }) => launchBytes))).toEqual(new Set([0]));
  expect(advice).toEqual({ text: expect.stringContaining("a launch compiles nothing") });
});

test("the command that builds launched apart quotes the log's path", () => {
  const trial = { launched: ["k"], missing: [], logPath: "it's $(a).log" };
  const { columns } = modeComparison(sessionOf(ir([define("spir_kernel", "k", "a")]), defaultSettings()), trial);
  expect(columns.at(-1).build.command).toBe(
    `SPLITSCOPE_LAUNCHED='it'\\''s $(a).log' icpx -fsycl -B "$(splitscope prefix)"`,
  );
});
