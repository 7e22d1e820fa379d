import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { contents, PER_KERNEL, RECORDED, recorded, recordedUnder } from "../../e2e/fixtures/files/recorded.ts";
import { Random } from "../../e2e/fixtures/random.ts";
import { InputError } from "../module/input-error.ts";
import { checkImages } from "./finished/check.ts";
import { unpack } from "./inputs/unpack.ts";
import { openFiles, splitOf } from "./open.ts";

/** For a long run, set MUTATIONS and SEED. */
const MUTATIONS = Number(process.env.MUTATIONS ?? 150);
const FIRST = Number(process.env.SEED ?? 0) * MUTATIONS;

function mutated(original, random) {
  const bytes = original.slice(0, random.chance(0.1) ? random.between(0, original.length) : undefined);
  random.several(1, 4, () => {
    // Headers and tables lie at the two ends of a file.
    const distance = random.between(0, random.pick([64, 400, bytes.length]));
    const offset = Math.max(0, random.chance(0.6) ? distance : bytes.length - distance);
    bytes.fill(random.pick([0, 1, 127, 255, random.between(0, 255)]), offset, offset + random.pick([1, 1, 1, 2, 4, 8]));
  });
  return bytes;
}

function useFully(files) {
  const opened = openFiles(files);
  for (const image of splitOf(opened, PER_KERNEL).images) {
    image.trace();
    for (const symbol of image.definitions) image.code(symbol);
  }
  if (opened.finished && opened.kind !== "finished") checkImages(opened, PER_KERNEL);
}

const alone = Object.keys(RECORDED).filter((path) => !/\/|\.(?:bc|ll)$|^(?:h|thin)/.test(path));
const table = [...recordedUnder("temps/app"), ...recorded("temps/linked.bc")];
const cases = [
  ...alone.map((path) => [path, recorded(path)]),
  ...["temps/app.table", "temps/app_1.prop", "temps/app_1.sym"].map((path) => [path, table]),
  [
    "zip",
    [
      {
        path: "zip",
        bytes: zipSync({ a: RECORDED["kernels.o"], b: [RECORDED["helper.ll"], { level: 0 }] }, { mtime: 1e12 }),
      },
    ],
  ],
];

/** The same files with other bytes for one. */
const withBytes = (files, path, change) =>
  files.map((file) => (file.path === path ? { path, bytes: change(file.bytes) } : file));

const codeIn = (files) => unpack(files).pieces.map(({ bytes }) => Buffer.from(bytes).toString("latin1"));

test.each(cases)("a mutated %s opens or is refused", { timeout: 60_000 + 100 * MUTATIONS }, (path, files) => {
  useFully(files);
  const code = codeIn(files);
  const hasChecksum = /^(?:zip|compressed-bundle)/.test(path);
  let [opened, refused] = [0, 0];
  for (let seed = FIRST; seed < FIRST + MUTATIONS; seed++) {
    const changed = withBytes(files, path, (bytes) => mutated(bytes, new Random(seed)));
    try {
      useFully(changed);
      opened++;
      if (hasChecksum) expect(code, `seed ${seed}`).toEqual(expect.arrayContaining(codeIn(changed)));
    } catch (error) {
      if (!(error instanceof InputError)) throw new Error(`Seed ${seed} failed.`, { cause: error });
      expect(error.hint).not.toBe("");
      refused++;
    }
  }
  // Any text is a symbol file. All other files have bytes that matter, and all but compressed ones have some that do not.
  if (!path.endsWith(".sym")) expect(refused).toBeGreaterThan(0);
  if (!path.startsWith("compressed-bundle")) expect(opened).toBeGreaterThan(0);
});

test.each(["kernels.o", "new-driver.o", "gnu.a", "bundle"])(
  "a change to the host code in %s changes nothing",
  (path) => {
    const files = recorded(path);
    const changed = withBytes(files, path, (bytes) =>
      Buffer.from(Buffer.from(bytes).toString("latin1").replaceAll("clang version", "other version"), "latin1"),
    );
    expect(changed[0].bytes.equals(files[0].bytes)).toBe(false);
    expect(contents(openFiles(changed))).toEqual(contents(openFiles(files)));
  },
);
