import { expect, test } from "vitest";
import { Random } from "../../e2e/fixtures/random.ts";
import gnu from "./fixtures/kernels-gnu.txt?raw";
import { HOSTILE, moduleOf, RECORDED } from "./fixtures/modules.ts";
import { oneCalled, symbolsCalled } from "./look-up.ts";
import { mentionsIn } from "./mentions.ts";
import { namesOf } from "./names.ts";
import { searchSymbols } from "./search.ts";

const HALF = "N4sycl3_V16detail9half_impl4halfE";
const gemv = (type, rows, columns) => `_ZTSN4blas4gemvI${type}Li${rows}ELi${columns}EEE`;
const sizes = [1, 3, 7, 37];
const instances = ["f", "j", "i", HALF].flatMap((type) => sizes.flatMap((a) => sizes.map((b) => gemv(type, a, b))));
const recorded = RECORDED.kernels.map(([name]) => name);
const module = { ...moduleOf([...recorded, ...instances, "_Z5clampf.1", "_Z5clampf.2", "plain_c"]), name: "a.bc" };
const called = (text) => symbolsCalled(module, text).map((symbol) => module.symbols[symbol].name);
const wrapped = (text, width, joint = "\n") => text.match(new RegExp(`.{1,${width}}`, "g")).join(joint);

const WANTED = gemv(HALF, 7, 3);
const FULL = "blas::gemv<sycl::_V1::detail::half_impl::half, 7, 3>";

test.each([
  `Kernel: ${WANTED}`,
  `{"name":"${WANTED}","count":3}`,
  JSON.stringify({ log: `failed:\n${WANTED}\n` }),
  `\x1b[1;31m${WANTED}\x1b[0m`,
  `^[[1m${WANTED}^[[0m`,
  `[01;31m[K${WANTED}[m[K`,
  WANTED.replace("gemv", "\x1b[01;31m\x1b[Kgemv\x1b[m\x1b[K"),
  JSON.stringify(`\x1b[1m${WANTED}\x1b[0m`),
  `@"${WANTED}"`,
  `_${WANTED}`,
  `${WANTED}_with_offset`,
  `${WANTED}.kd`,
  `It was ${WANTED}.`,
  wrapped(WANTED, 20),
  wrapped(WANTED, 20, "\r\n    "),
  wrapped(WANTED, 20, " "),
  wrapped(WANTED, 20, " │\n│ "),
  `${WANTED.slice(0, -2)}...`,
  WANTED.slice(0, -2),
  `${WANTED.slice(0, 16)}…${WANTED.slice(-18)}`,
  `...${WANTED.slice(-24)}`,
  FULL,
  `typeinfo name for ${FULL}`,
  `"${FULL}",12,0.5`,
  FULL.replace("<", "\\u003c").replace(">", "\\u003e"),
  FULL.replace("<", "&lt;").replace(">", "&gt;"),
  wrapped(FULL, 16),
  "gemv<sycl::half, 7, 3>",
  "class blas::gemv<half,7,3>",
  "gemv< sycl::half , 7u, 3 >",
  "Kernel(gemv<half, 7, 3>) took 3 ms",
])("%j names one kernel", (text) => {
  expect(called(text)).toEqual([WANTED]);
  expect(module.symbols[searchSymbols(module, text).symbols[0]].name).toBe(WANTED);
});

test.each([
  ["gemv<int, 1, 1>", [gemv("i", 1, 1)]],
  ["gemv<unsigned, 1, 1>", [gemv("j", 1, 1)]],
  ["gemv<std::uint32_t, 1, 1>", [gemv("j", 1, 1)]],
  ["gemv<float, 3>", sizes.map((columns) => gemv("f", 3, columns))],
  ["blas::gemv<float, 37, …", sizes.map((columns) => gemv("f", 37, columns))],
  ["gemv<float, 3, 4>", []],
  ["other::gemv<float, 3, 3>", []],
  [gemv("f", 3, 4), []],
  ["_Z5clampf", ["_Z5clampf.1", "_Z5clampf.2"]],
  ["clamp(float) [clone .2]", ["_Z5clampf.2"]],
  ["clamp(float) (.1)", ["_Z5clampf.1"]],
  ["JIT session error: Symbols not found: [ plain_c ]", ["plain_c"]],
])("%j", (text, names) => expect(called(text)).toEqual(names));

// Both demanglers' texts are recorded from the real programs.
const TEXTS = { raw: recorded, LLVM: RECORDED.kernels.map(([, text]) => text), GNU: gnu.trimEnd().split("\n") };

test.each(Object.keys(TEXTS))("each recorded name means its symbol: %s, also wrapped and as one list", (form) => {
  const random = new Random(1);
  TEXTS[form].forEach((text, index) => {
    expect(called(text), text).toEqual([recorded[index]]);
    const lines = wrapped(text, random.between(30, 120));
    expect(called(lines), lines).toEqual([recorded[index]]);
  });
  expect(called(TEXTS[form].join("\n"))).toEqual(recorded);
});

test.each(Object.keys(TEXTS))("a name that is cut short is never called absent: %s", (form) => {
  const random = new Random(2);
  TEXTS[form].forEach((text, index) => {
    const least = text.replace(/^typeinfo name for /, "").length;
    for (let round = 0; round < 8; round++) {
      const cut =
        text.slice(0, random.between(text.length - Math.floor(0.4 * least), text.length)) +
        random.pick(["", "…", "..."]);
      const { symbols, nearest } = searchSymbols(module, cut);
      expect([...symbols, ...nearest], cut).toContain(index);
    }
  });
});

test("a function's return type is no name of its own, and a conversion is one name", () => {
  const names = ["_ZN2ns4ItemC2Ev", "_Z4makeIiEN2ns4ItemEv", "_ZNK2ns4ItemcvmEv"];
  const texts = ["ns::Item::Item()", "ns::Item make<int>()", "ns::Item::operator unsigned long() const"];
  expect(texts.map((text) => symbolsCalled(moduleOf(names), text))).toEqual([[0], [1], [2]]);
});

test("every label that the page shows means its symbol", () => {
  for (const symbol of module.symbols.keys())
    expect(symbolsCalled(module, namesOf(module).short(symbol))).toEqual([symbol]);
});

test("a name with an enumerator, which no symbol shows, is offered the nearest instances", () => {
  const { symbols, nearest } = searchSymbols(module, "gemv<float, ROWS, 37>");
  expect(symbols).toEqual([]);
  expect(namesOf(module).short(nearest[0])).toMatch(/^gemv<float, .*37/);
  expect(() => oneCalled(module, "gemv<float, 3, 4>", "kernel")).toThrow(
    "a.bc has no kernel called gemv<float, 3, 4>.",
  );
  expect(() => oneCalled(module, "gemv<float, 3>", "kernel")).toThrow("has 4 kernels called");
});

test("hostile names and unclosed brackets are read without an error", () => {
  const texts = [...Object.values(HOSTILE), "a<".repeat(50_000), "f(".repeat(50_000), "{lambda(".repeat(5_000)];
  for (const text of texts) expect(mentionsIn(module, text).flatMap(({ symbols }) => symbols)).toEqual([]);
});
