import { expect, test } from "vitest";
import { defaultSettings } from "../../core/split/tools.ts";
import { readLink, writeLink } from "./link.ts";

test("a link reads back as it was written", () => {
  const rules = [{ kind: "regex", text: "a&b=#(.+)", category: "ü +" }];
  const settings = { ...defaultSettings(), mode: "kernel", switches: ["symbols", "kernelNames"], parts: 7, rules };
  const link = { example: "esimd", settings, view: "modules", symbol: "a b&c", image: "esimd_3" };
  expect(readLink(writeLink(link))).toEqual(link);
});

test.each(["tool=constructor", "mode=x", "view=toString", "parts=1e9", "rules={", "rules=7", "toggle=x"])(
  "%s takes its default",
  (field) => {
    expect(readLink(`#${field}`)).toEqual({ settings: defaultSettings(), view: "graph" });
  },
);

test("rules of an unknown shape are left out", () => {
  expect(readLink('#rules=[null,{"kind":"x","text":"a"},{"kind":"name","text":1}]').settings.rules).toEqual([]);
});
