import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { RECORDED } from "../../../e2e/fixtures/files/recorded.ts";
import { BuildWatch } from "./build-watch.ts";

const [ORBITS, ESIMD] = ["orbits", "esimd"].map((name) => new Uint8Array(readFileSync(`public/examples/${name}.bc`)));

/** A folder and a clock of the test's own. */
function watched(first) {
  const files = new Map();
  let [time, writes] = [0, 0];
  const write = (path, bytes) => files.set(path, { path, bytes, isFromFolder: true, modified: ++writes });
  for (const [path, bytes] of Object.entries(first)) write(path, bytes);
  const watch = new BuildWatch(
    () => [...files.values()],
    () => time,
  );
  /** What a page that asks each second is told last. */
  const after = (seconds) => Array.from({ length: seconds }, () => ((time += 1000), watch.settled())).at(-1);
  return { files, write, after, watch, served: watch.serve().id };
}

test("tells of new device code once it has stopped changing", () => {
  const { write, after, watch, served } = watched({ "a.bc": ORBITS, "b.o": RECORDED["kernels.o"] });
  expect(after(3)).toBe(served);
  for (const bytes of [ESIMD, ORBITS, ESIMD]) {
    write("a.bc", bytes);
    expect(after(2)).toBe("");
  }
  const next = after(1);
  expect([served, ""]).not.toContain(next);
  expect(watch.serve().id).toBe(next);
});

test("takes no notice of logs, or of the same code written again", () => {
  const { write, after, served } = watched({ "a.bc": ORBITS });
  after(3);
  write("a.bc", ORBITS.slice());
  write("build.log", new TextEncoder().encode("[1/2] Building"));
  expect(after(1)).toBe(served);
});

test.for([
  ["bitcode", "a.bc", ESIMD],
  ["an object", "b.o", RECORDED["kernels.o"]],
])("waits for %s that is half written, however long", ([, path, bytes]) => {
  const { write, after, served } = watched({ "a.bc": ORBITS, "c.bc": ORBITS });
  for (const length of [0, 3, bytes.length >> 1]) {
    write(path, bytes.subarray(0, length));
    expect(after(30), `${length} bytes`).toBe("");
  }
  write(path, bytes);
  expect([served, ""]).not.toContain(after(3));
});

test("does not wait for a file that was damaged before", () => {
  const { write, after, served } = watched({ "a.bc": ORBITS, "old.bc": ESIMD.subarray(0, 100) });
  write("a.bc", ESIMD);
  expect([served, ""]).not.toContain(after(3));
});

test("waits longer for a file that is gone, and offers no empty folder", () => {
  const { files, after, served } = watched({ "a.bc": ORBITS, "b.bc": ESIMD });
  files.delete("b.bc");
  expect(after(10)).toBe("");
  expect([served, ""]).not.toContain(after(15));
  files.clear();
  expect(after(30)).toBe("");
});
