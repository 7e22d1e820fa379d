import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inTemporaryFolder, outputOf, POST_LINK, SPLITSCOPE } from "../real-tools.ts";

const splitscope = (...words) => outputOf(process.execPath, [SPLITSCOPE, ...words]);
const rowsOf = (table) =>
  readFileSync(table, "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split("|"));

/** What the runtime is told of each image, and whether a built-in that needs lowering is left. */
function outcome(table) {
  const lines = (path) => readFileSync(path, "utf8").split("\n").sort();
  return rowsOf(table).map(([code, properties, symbols]) => ({
    properties: lines(properties),
    symbols: lines(symbols),
    unlowered: splitscope("print", code).match(/^declare .*@_Z\d+__(?:sycl_get|esimd_).*/gm),
  }));
}

test.each(["spec-constant", "esimd"])("the command in the finding finishes the images of %s", (example) => {
  inTemporaryFolder((folder) => {
    const input = `public/examples/${example}.bc`;
    const { findings } = JSON.parse(splitscope("report", input, "--no-split-esimd", "--json"));
    const { remedy } = findings.find(({ kind }) => kind === "needs-lowering");
    const flags = /sycl-post-link (.*) IMAGE/.exec(remedy)[1].split(" ");
    const lower = (file, stem, ...more) => {
      outputOf(POST_LINK, [...flags, ...more, file, "-o", join(folder, `${stem}.table`)]);
      return outcome(join(folder, `${stem}.table`));
    };

    splitscope("split", input, "--no-split-esimd", "-o", join(folder, "own.table"));
    const finished = rowsOf(join(folder, "own.table")).flatMap(([code], index) => lower(code, `lowered${index}`));
    expect(finished).toEqual(lower(input, "real", "-split=auto"));
    expect(finished.flatMap(({ unlowered }) => unlowered ?? [])).toEqual([]);
  });
});
