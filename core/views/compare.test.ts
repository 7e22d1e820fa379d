import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openFiles } from "../files/open.ts";
import { defaultSettings } from "../split/tools.ts";
import { modeComparison } from "./compare.ts";
import { sessionOf } from "./session.ts";

const opened = openFiles([{ path: "orbits.bc", bytes: readFileSync("public/examples/orbits.bc") }], {});

function imageCounts(changes) {
  const session = sessionOf(opened, { ...defaultSettings("post-link"), ...changes });
  const { columns } = modeComparison(session, { launched: [], missing: [] });
  return Object.fromEntries(columns.map(({ mode, imageCount }) => [mode, imageCount]));
}

test("a command can compare the modes, with categories of its own too", () => {
  expect(imageCounts({})).toMatchObject({ none: 1, auto: 5, kernel: 11 });
  expect(imageCounts({ categorize: () => "all" })).toMatchObject({ kernel: 1 });
});
