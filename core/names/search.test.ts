import { expect, test } from "vitest";
import { moduleOf, RECORDED } from "./fixtures/modules.ts";
import { namesOf } from "./names.ts";
import { searchSymbols } from "./search.ts";

const extra = ["_Z12square_rootsv", "_ZN4math6squareEf", "_Z9do_squarev", "error", "_ZZ4mainENKUlT_E0_clIiEEDaS_"];
const module = moduleOf([...extra, ...RECORDED.kernels.map(([name]) => name)]);

function search(query) {
  const { kind, symbols } = searchSymbols(module, query);
  return { kind, labels: symbols.map((id) => namesOf(module).short(id)) };
}

test("ranks exact matches, then labels, then the rest", () => {
  const labels = ["math::square", "square", "square_roots", "do_square", "convert λ <32, float, &square>"];
  expect(search("SQUARE")).toEqual({ kind: "words", labels });
});

test.each([
  ["_Z9incrementi", ["increment(int)"]],
  ["scaled 4 float", ["scaled<float, 4>"]],
  ["math float", ["math::square"]],
  ["main::Grayscale", ["Grayscale", "Grayscale (twin)"]],
  ["scaled 5", []],
  [" ", []],
])("finds %j", (query, labels) => expect(search(query).labels).toEqual(labels));

test("puts a symbol first when given its full name", () => {
  for (const [id, [, text]] of RECORDED.kernels.entries()) {
    expect(searchSymbols(module, text).symbols[0], text).toBe(extra.length + id);
  }
});

test.each([
  ["what():  No kernel named _ZTSZ4mainE9Grayscale was found -46 (PI_ERROR_INVALID_KERNEL_NAME)", ["Grayscale"]],
  ["main.cpp:(.text+0x1c): undefined reference to `increment(int)'", ["increment(int)"]],
  ["ld.lld: error: undefined symbol: math::square(float)\n>>> referenced by _Z6squaref.", ["math::square", "square"]],
  ["multiple definition of `auto main::{lambda(auto:1)#2}::operator()<int>(auto:1) const'", ["main λ"]],
  ["error: undefined reference to `error'", ["error"]],
  ["error: undefined reference to `increment(long)'", []],
  ["No kernel named _ZTSZ4mainE4Blur was found", []],
])("reads the message %j", (message, labels) => {
  expect(search(message)).toEqual({ kind: "message", labels });
});
