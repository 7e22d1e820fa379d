import { expect, test } from "vitest";
import { SHIPPED } from "../../../e2e/fixtures/shipped/recorded.ts";
import { openFiles, splitOf } from "../../files/open.ts";
import { symbolNamed } from "../../module/symbols.ts";
import { defaultSettings } from "../../split/tools.ts";
import { findingsOf } from "../findings/findings.ts";
import { reportOf } from "../../views/report.ts";
import { plainText } from "../words/sentence.ts";
import { demandsOf, needsOf, uncheckedIn } from "./requirements.ts";

const splitOfFiles = (...paths) =>
  splitOf(openFiles(paths.map((path) => ({ path, bytes: SHIPPED[path] }))), defaultSettings());

test("a library's report has its requirements, and the reason names the function that computes with a double", () => {
  const split = splitOfFiles("compressed.so");
  expect(reportOf(split).images[0]).toMatchObject({
    entryPoints: ["precise"],
    requirements: ["fp64"],
    bytes: SHIPPED["app_0.spv"].length,
    exact: true,
  });
  const [{ verdict, evidence }] = needsOf(split, symbolNamed(split.module, "precise"));
  expect(plainText(verdict)).toBe("It uses fp64 itself.");
  expect(plainText(evidence.sentence)).toMatch(/^precise calls third, which/);
});

test("machine code, which shows no use of anything, has no findings", () => {
  const split = splitOfFiles("ahead.so");
  expect([findingsOf(split), uncheckedIn(split)]).toEqual([[], expect.stringContaining("not checked")]);
});

test("a kernel whose SPIR-V shows no use of fp64 is a bystander only in a program that was not split", () => {
  const bystanders = (split) =>
    demandsOf(split)
      .get("fp64")
      .bystanders.map((symbol) => split.module.symbols[symbol].name);
  expect(bystanders(splitOfFiles("unsplit.spv"))).toEqual(["plain", "counting", "sized"]);
  expect(bystanders(splitOfFiles("unsplit.spv", "app_3.spv"))).toEqual([]);
});

test("in a split program, such a kernel gets a note, and one that is kept apart gets none", () => {
  const found = (...paths) =>
    reportOf(splitOfFiles(...paths)).findings.filter(({ message }) => message.includes("fp64"));
  expect(found("unsplit.spv", "bfloat16.so")).toMatchObject([
    { kind: "spread-requirement", severity: "note", symbols: ["plain", "counting", "sized"] },
  ]);
  expect(found("lld.so")).toEqual([]);
});

test("the bfloat16 libraries have titles of their own, and no duplicates", () => {
  const split = splitOfFiles("bfloat16.so");
  const { images, duplicates, findings } = reportOf(split);
  expect(images.map(({ title }) => title)).toEqual([
    "brain",
    "bfloat16 library (fallback)",
    "bfloat16 library (native)",
  ]);
  expect([duplicates, findings]).toEqual([[], []]);
});
