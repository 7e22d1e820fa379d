import { readFileSync } from "node:fs";
import { bitcodeFormat } from "../../core/bitcode/format.ts";
import { type App, expect, kernelsSharingHelper, templateInstances, test } from "./app.ts";

const recorded = (name: string) => readFileSync(`e2e/pages/tables/${name}`);

function definitionsIn(bytes: Uint8Array) {
  const { symbols } = bitcodeFormat.read("image", new Uint8Array(bytes));
  return symbols.filter(({ isDefined }) => isDefined).map(({ name, linkage }) => `${linkage} ${name}`);
}

test("the zip holds what the real tool writes", async ({ app }) => {
  await app.visit("example=function-pointers");
  const zip = await app.downloadZip();
  const table = String(recorded("code-properties-symbols.table")).replaceAll("real", "function-pointers");
  expect(String(zip["function-pointers.table"])).toBe(table);
  expect(Object.keys(zip)).toHaveLength(8);
  expect(String(zip["README.txt"])).toContain("build-from-images.sh function-pointers.table app ");
  for (const image of [0, 1]) {
    const [ours, theirs] = [`function-pointers_${image}`, `real_${image}`];
    const lines = (bytes: Buffer) => String(bytes).split("\n").sort();
    expect(zip[`${ours}.sym`]).toEqual(recorded(`${theirs}.sym`));
    expect(lines(zip[`${ours}.prop`])).toEqual(lines(recorded(`${theirs}.prop`)));
    expect(definitionsIn(zip[`${ours}.bc`])).toEqual(definitionsIn(recorded(`${theirs}.bc`)));
  }
});

test("downloads bitcode as text, and one image's files", async ({ app }) => {
  await app.visit();
  const zip = await app.downloadZip(() => app.choose("Download format", "Zip of text (.ll)"));
  expect(String(zip["orbits.table"])).toContain("orbits_4.ll|orbits_4.prop|orbits_4.sym");
  expect(String(zip["orbits_4.ll"])).toMatch(/^define internal .*@_Z8distanceRK4BodyS1_/m);

  await app.images.nth(4).click();
  const text = await app.download(() => app.button("Download orbits_4.ll").click());
  expect(text).toEqual({ name: "orbits_4.ll", bytes: zip["orbits_4.ll"] });
  const symbols = await app.download(() => app.button("Download orbits_4.sym").click());
  expect(String(symbols.bytes)).toBe("_ZTSZ7measureRN4sycl3_V15queueEPK4BodymPdPfE6Radius\n");
});

test("names from files stay text, on the page and in the zip", async ({ app }) => {
  const name = "<img src=x onerror=alert(1)>";
  await app.visit("mode=kernel");
  await app.open({ "..|a <b>.ll": kernelsSharingHelper([name]) });
  await expect(app.images).toHaveText([/<img src=x .*\(1\)>/]);
  for (const entry of Object.keys(await app.downloadZip())) expect(entry).toMatch(/^[\w-]+\.\w+$/);
});

test("writes straight into a folder", async ({ app, page }) => {
  // The browser's private folder stands in for the one that a user would pick.
  await page.addInitScript("showDirectoryPicker = () => navigator.storage.getDirectory()");
  await app.visit();
  await app.choose("Download format", "Into a folder…");
  const table = () =>
    page.evaluate(async () =>
      (await (await (await navigator.storage.getDirectory()).getFileHandle("orbits.table")).getFile()).text(),
    );
  await expect(async () => expect(await table()).toContain("orbits_4.bc|orbits_4.prop|orbits_4.sym")).toPass();

  await app.choose("Download format", "Into a folder…");
  await expect(app.alert).toContainText("That folder already holds orbits");
});

test("refuses to download all of a split that the real tool refuses", async ({ app }) => {
  await app.visit("example=image-scope");
  await app.button("Download all").click();
  await expect(app.alert.filter({ hasText: "The real tool refuses this too" })).toContainText("device_image_scope");
});

async function startLongDownload(app: App) {
  await app.visit("mode=kernel");
  const inEveryImage = `@table = constant [2000000 x i8] c"${"ab".repeat(1_000_000)}"\n`;
  await app.open({ "big.ll": kernelsSharingHelper(templateInstances(2000)) + inEveryImage });
  await app.expectImages(2000);
  await app.button("Download all").click();
  await expect(app.page.getByRole("progressbar", { name: "Writing the images" })).toHaveAttribute("value", /^0\./);
}

test("a long download shows its progress, and can be cancelled", async ({ app, page }) => {
  const downloads: string[] = [];
  page.on("download", (download) => downloads.push(download.suggestedFilename()));
  await startLongDownload(app);
  await app.button("Cancel").click();
  await app.mode("None").check();
  expect(Object.keys(await app.downloadZip())).toHaveLength(5);
  expect(downloads).toEqual(["big.zip"]);
});

test("says so when other files cut a download short", async ({ app }) => {
  await startLongDownload(app);
  await app.open(["public/examples/esimd.bc"]);
  await expect(app.alert).toContainText("The download was cut short");
});

test("says so when the browser refuses a copy", async ({ app, page }) => {
  await page.addInitScript("navigator.clipboard.writeText = () => Promise.reject(new Error('Denied'))");
  await app.visit("symbol=_ZL6softenf");
  await app.button("Copy the raw name").click();
  await expect(app.alert).toContainText("does not let this page copy");
});

test("absent bfloat16 libraries are shown but not downloaded, and the zip opens again", async ({ app }) => {
  await app.visit("mode=auto");
  await app.open(["e2e/fixtures/lowering/targets.ll"]);
  const library = app.images.filter({ hasText: "(fallback)" });
  await library.click();
  await expect(app.inspector).toContainText("7.3 kB");
  await expect(app.inspector).toContainText("open oneAPI's lib/libsycl-*.bc");
  const { bytes } = await app.download(() => app.button("Download all").click());
  await app.open({ "images.zip": bytes });
  await app.expectImages(6);
  await expect(library).toHaveCount(0);
});
