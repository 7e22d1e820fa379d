// Counts, names and properties are those that sycl-post-link of oneAPI 2025.3 gives for the examples.
import { expect, kernelsSharingHelper, templateInstances, test } from "./app.ts";

test("opens on the first example, already split", async ({ app }) => {
  await app.visit();
  await expect(app.mode("Auto")).toBeChecked();
  await expect(app.images).toHaveText([
    /^0 simulate.cpp work-group 64 1 kernel/,
    /^1 simulate.cpp +4 kernels/,
    /^2 render.cpp +4 kernels/,
    /^3 measure.cpp fp64 1 kernel/,
    /^4 measure.cpp +1 kernel/,
  ]);
  await expect(app.section("Copied").getByRole("button").first()).toHaveText("distance 0134");
  await expect(app.mode("Auto")).toHaveAccessibleDescription(/the same split as Per source/);
});

test("splits real bitcode in every mode, with and without the ESIMD split", async ({ app, page }) => {
  await app.visit();
  await app.open(["public/examples/esimd.bc"]);
  await expect(page).toHaveTitle(/esimd.bc/);
  for (const [mode, parted, joined] of [
    ["None", 2, 1],
    ["Auto", 4, 3],
    ["Per source", 4, 3],
    ["Per kernel", 4, 3],
  ] as const) {
    await app.mode(mode).check();
    for (const [isOn, count] of [
      [true, parted],
      [false, joined],
    ] as const) {
      await page.getByRole("switch", { name: "Split ESIMD" }).setChecked(isOn);
      await app.expectImages(count);
      await expect(app.images).toHaveCount(count);
    }
  }
});

test("a change of mode keeps the selection, and an image is followed by its kernel", async ({ app }) => {
  await app.visit();
  await app.select("distance");
  await expect(app.inspector).toContainText("4 of 5 images");
  await expect(app.section("Used by")).toContainText("Collide");
  await expect(app.section("Details")).toContainText("linkonce_odr");
  await app.mode("None").check();
  await expect(app.inspector).toContainText("1 of 1 image");

  await app.mode("Auto").check();
  // The one image of None needs fp64 too, and stays listed until the new ones are ready.
  await expect(app.images).toHaveCount(5);
  await app.images.filter({ hasText: "fp64" }).click();
  await expect(app.section("Properties")).toContainText("aspects fp64");
  await app.mode("Per kernel").check();
  await app.expectImages(11);
  await expect(app.inspector.getByRole("heading").first()).toContainText("TotalForce");
});

test("reads a pasted command line, and names what it does not apply", async ({ app, page }) => {
  await app.visit();
  await app.button("Options").click();
  const box = page.getByRole("textbox", { name: "Paste a command line" });
  await box.fill("gcc a.c");
  await app.button("Apply").click();
  await expect(app.alert).toContainText("not the command line of a splitter");

  await box.fill('"/opt/bin/sycl-post-link" -split=kernel -symbols -lower-esimd -o x.table x.bc');
  await box.press("Enter");
  await app.expectImages(13);
  await expect(app.alert).toHaveCount(0);
  await expect(page.getByRole("switch", { name: "Property files" })).not.toBeChecked();
  await expect(page.getByText("Not applied: -lower-esimd")).toBeVisible();
  await page.getByRole("switch", { name: "Only kernels are entry points" }).check();
  await app.expectImages(11);
});

test("draws a split that the real tool refuses, and says so", async ({ app }) => {
  await app.visit("example=image-scope");
  await expect(app.alert).toContainText("sycl-post-link stops with an error");
  await app.mode("None").check();
  await expect(app.alert).toHaveCount(0);
});

test("lists thousands of images by family, a screenful at a time", async ({ app, page }) => {
  await app.visit("mode=kernel");
  await app.open({ "many.ll": kernelsSharingHelper([...templateInstances(2000), "lonely"]) });
  await app.expectImages(2001);
  await expect(app.images).toHaveText([/^\s*grind/, /<\d+>/, /<\d+>/, /<\d+>/, /<\d+>/, /1,996 more images/, /lonely/]);

  await page.getByRole("tree").focus();
  await page.keyboard.press("ArrowLeft");
  await expect(app.images).toHaveCount(2);
  await page.keyboard.press("ArrowRight");
  await expect(app.images.nth(1)).toHaveAttribute("aria-setsize", "2000");
  expect(await app.images.count()).toBeLessThan(100);
  await page.keyboard.press("End");
  await expect(app.images.last()).toContainText("lonely");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await expect(app.inspector.getByRole("heading").first()).toContainText("grind<");
});

test("a named device leaves images out, and Compare tries a device by name", async ({ app, page }) => {
  await app.visit();
  await app.open(["e2e/fixtures/driver/device-filter.ll"]);
  await app.expectImages(3);
  await page.getByRole("tab", { name: "Compare" }).click();
  await page.getByRole("combobox", { name: "Device" }).selectOption("intel_gpu_acm_g10");
  await expect(page.getByRole("checkbox", { name: "fp64" })).not.toBeChecked();
  await expect(page.getByRole("row", { name: /a neighbour needs it/ })).toContainText("plain");

  await app.button("Options").click();
  await page.getByRole("combobox", { name: "Compiled ahead of time for" }).selectOption("intel_gpu_pvc");
  await app.expectImages(2);
  await expect(page.getByRole("row", { name: /Left out/ })).toContainText("wide");
  await expect(page.getByText("-fsycl-device-code-split=auto -fsycl-targets=intel_gpu_pvc")).toBeVisible();
  await page.keyboard.press("Escape");
  await page.getByRole("radio", { name: "None" }).click();
  await app.expectImages(0);
  for (const name of ["Modules", "Duplicates", "Graph"]) await page.getByRole("tab", { name }).click();
  await expect(app.alert).toHaveCount(0);
});

test("the output of a link with -fno-sycl-rdc splits each input on its own", async ({ app, page }) => {
  await app.visit();
  await app.open(["e2e/fixtures/driver/device-filter.ll", "e2e/fixtures/driver/default-constants.ll"]);
  await app.expectImages(4);
  await app.button("Options").click();
  const lines = ["a", "b"].map((name) => `sycl-post-link -symbols -o ${name}.table ${name}.bc`);
  await page.getByRole("textbox", { name: "Paste a command line" }).fill(lines.join("\n"));
  await app.button("Apply").click();
  await app.expectImages(2);
  await expect(page.getByRole("switch", { name: "Split each input on its own" }).first()).toBeChecked();
  await expect(page.getByText("The line has no -split. It is read as None")).toBeVisible();
});
