import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openFiles } from "../files/open.ts";
import { defaultSettings } from "../split/tools.ts";
import { search } from "./search.ts";
import { sessionOf } from "./session.ts";
import { editableText } from "./whole-code.ts";

const sessionFor = (path, bytes) => sessionOf(openFiles([{ path, bytes }]), defaultSettings());

test("a search for a number lists all that it counts", () => {
  // The compiler inlined every call of `weight`.
  const text = editableText(sessionFor("a.bc", readFileSync("public/examples/duplicates.bc")), Infinity);
  const { hits, total } = search(sessionFor("a.ll", Buffer.from(text.replaceAll("weight", "tap777"))), "777", 100);
  expect(hits.map(({ name }) => name.label)).toEqual(["tap777"]);
  expect(total).toBe(1);
});
