import { expect, test } from "vitest";
import { defaultSettings } from "../../core/split/tools.ts";
import { readLink, withoutPrivate, writeLink } from "./link.ts";

test("a link reads back as it was written", () => {
  const rules = [{ kind: "regex", text: "a&b=#(.+)", category: "ü +" }];
  const settings = { ...defaultSettings(), mode: "kernel", switches: ["symbols", "kernelNames"], parts: 7, rules };
  const link = { example: "esimd", settings, view: "modules", symbol: "a b&c", image: "esimd_3" };
  expect(readLink(writeLink(link))).toEqual(link);
});

test.each([
  "tool=constructor",
  "mode=x",
  "view=toString",
  "parts=1e9",
  "rules={",
  "rules=7",
  "toggle=x",
  'line={"notApplied":7,"mode":"none"}',
  "line=null",
  "kind=x",
])("%s takes its default", (field) => {
  expect(readLink(`#${field}`)).toEqual({ settings: defaultSettings(), view: "graph" });
});

test("rules of an unknown shape are left out", () => {
  expect(readLink('#rules=[null,{"kind":"x","text":"a"},{"kind":"name","text":1}]').settings.rules).toEqual([]);
});

test.each([
  { ...defaultSettings(), device: "intel_gpu_pvc" },
  { ...defaultSettings(), device: "" },
  defaultSettings("post-link-2022"),
])("a link keeps the device and today's defaults: %j", (settings) => {
  expect(readLink(writeLink({ settings, view: "graph" })).settings).toEqual(settings);
});

test("a link of version 1 keeps the switches that the 2022 tool had then", () => {
  expect(readLink("#v=1&tool=post-link-2022&mode=auto&toggle=deviceGlobals&view=graph").settings.switches).toEqual([
    "splitEsimd",
    "onlyKernels",
    "symbols",
    "paramInfo",
    "exportedSymbols",
  ]);
});

test("a link has a pasted line's settings but not its folder, and the address has no name of the user's", () => {
  const line = { libraryFolder: "/home/secret/lib", listsConstants: true, notApplied: ["-secret"] };
  const settings = { ...defaultSettings(), ...line, rules: [{ kind: "name", text: "secret" }], launched: ["secret"] };
  const size = { by: "source", family: "secret", picks: [{ argument: "T", value: "secret" }] };
  const link = { settings, view: "size", size, symbol: "secret", whatIf: [{ kind: "entry-point", symbol: "secret" }] };
  expect(readLink(writeLink(link))).toEqual({ ...link, settings: { ...settings, libraryFolder: "lib" } });
  expect(writeLink(withoutPrivate(link))).not.toContain("secret");
});
