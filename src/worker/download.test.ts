import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { writeZips } from "./download.ts";

const files = ["a.bc", "b.ll", "c.bc", "d.sym", "x.table"].map((path, index) => ({
  path,
  chunks: () => [new Uint8Array(600).fill(index), new Uint8Array(400).fill(index)],
}));

async function zipsOf(limits, progress = () => true) {
  const zips = {};
  const save = async (name, blob) => void (zips[name] = unzipSync(new Uint8Array(await blob.arrayBuffer())));
  await writeZips("x", files, "Notes", { progress, save }, limits);
  return zips;
}

test("what fits makes one zip", async () => {
  const zips = await zipsOf();
  expect(Object.keys(zips)).toEqual(["x.zip"]);
  expect(Buffer.from(zips["x.zip"]["README.txt"]).toString()).toBe("Notes");
  files.forEach(({ path }, index) => expect(zips["x.zip"][path]).toEqual(new Uint8Array(1000).fill(index)));
});

test.each([
  [{ files: 2, bytes: Infinity }, [["a.bc", "b.ll"], ["c.bc", "d.sym"], ["x.table"]]],
  [
    { files: Infinity, bytes: 2000 },
    [
      ["a.bc", "b.ll", "c.bc"],
      ["d.sym", "x.table"],
    ],
  ],
])("past %o, each file is in one of several zips", async (limits, parts) => {
  const zips = await zipsOf(limits);
  expect(Object.keys(zips)).toEqual(parts.map((_, index) => `x-part${index + 1}.zip`));
  expect(Object.values(zips).map(Object.keys)).toEqual(
    parts.map((paths, index) => [...paths, `README-part${index + 1}.txt`]),
  );
  expect(Buffer.from(zips["x-part2.zip"]["README-part2.txt"]).toString()).toMatch(/Unpack them all.*\n\nNotes$/);
});

test("a file larger than the spool arrives whole", async () => {
  const bytes = new Uint8Array(17_000_000).map((_, index) => index % 251);
  let zip;
  await writeZips("x", [{ path: "a.bc", chunks: () => [bytes] }], "Notes", {
    progress: () => true,
    save: (_, blob) => void (zip = blob),
  });
  expect(Buffer.compare(unzipSync(new Uint8Array(await zip.arrayBuffer()))["a.bc"], bytes)).toBe(0);
});

test("a cancelled download saves nothing", async () => {
  expect(await zipsOf(undefined, () => false)).toEqual({});
});
