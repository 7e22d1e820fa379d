import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SHIPPED } from "../../e2e/fixtures/shipped/recorded.ts";
import { openFiles } from "../files/open.ts";
import { defaultSettings } from "../split/tools.ts";
import { sessionOf } from "../views/session.ts";
import { countedSizesOf, sizesOf } from "./sizes.ts";

const KERNELS = readFileSync("e2e/fixtures/shipped/kernels.ll", "utf8");
const REAL = [0, 1, 2, 3].map((number) => SHIPPED[`app_${number}.spv`].length);

const shipped = (path, more = {}) => ({ path, bytes: SHIPPED[path], ...more });
const input = (text = KERNELS, more = {}) => ({ path: "kernels.ll", bytes: new TextEncoder().encode(text), ...more });
const sessionFor = (...files) => sessionOf(openFiles(files), defaultSettings());
const sizesFor = (...files) => sizesOf(sessionFor(...files).split);
const totals = ({ images }) => images.map(({ total }) => total);

test("a SPIR-V file and a shipped program have the sizes of their images", () => {
  expect(sizesFor(shipped("app_1.spv"))).toMatchObject({ unit: "spirv", exact: true, total: REAL[1] });
  expect(totals(sizesFor(shipped("lld.so")))).toEqual(REAL);
  expect(sizesFor(shipped("ahead.so"))).toMatchObject({ unit: "machine-code", exact: true, isRough: false });
});

test.each([[[]], [[input()]]])("a compressed program has the size in the file beside that", (inputs) => {
  const sizes = sizesFor(shipped("compressed.so"), ...inputs);
  expect([sizes.exact, totals(sizes)]).toEqual([true, REAL]);
  expect(sizes.stored).toBeLessThan(sizes.total);
});

test("a program makes the sizes of its own inputs exact, in its own mode only", () => {
  const session = sessionFor(input(), shipped("lld.so"));
  expect([session.split.kind, totals(sizesOf(session.split))]).toEqual(["own", REAL]);
  expect(sizesOf(session.splitWith({ mode: "none" })).exact).toBe(false);
  expect(countedSizesOf(session.split)).toEqual(sizesFor(input()));
});

test("the count is close to what was shipped", () => {
  totals(sizesFor(input())).forEach((total, index) => expect(Math.abs(total / REAL[index] - 1)).toBeLessThan(0.1));
});

test.each([
  ["an added instruction", "store float 1.0,", "%sum = fadd float 1.0, 2.0\n store float %sum,"],
  ["a removed instruction", "store float 2.0, ptr addrspace(1) %out", ""],
  [
    "a changed helper",
    "%third = fdiv double %wide, 3.0",
    "%a = fmul double %wide, %wide\n %third = fdiv double %a, 3.0",
  ],
  ["a renamed kernel", "@plain", "@simple"],
  ["another grouping", " !reqd_work_group_size !4 !intel_reqd_sub_group_size !5", ""],
])("a program from before %s gives no sizes", (_, before, after) => {
  const changed = input(KERNELS.replace(before, after));
  expect(sizesFor(changed, shipped("lld.so"))).toEqual(sizesFor(changed));
});

test("a program that is older than its inputs gives no sizes", () => {
  const isExact = (modified) => sizesFor(input(KERNELS, { modified: 60_000 }), shipped("lld.so", { modified })).exact;
  expect([10_000, 59_000, 90_000].map(isExact)).toEqual([false, true, true]);
});
