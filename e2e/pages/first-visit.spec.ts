import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { linkedModule } from "../fixtures/files/linked-module.ts";
import { expect, test } from "./app.ts";

test("an error that names only a missing feature finds the kernels and images that need it", async ({ app, page }) => {
  await app.visit("example=orbits");
  await app.search.fill("what():  Required aspect fp64 is not supported on the device");
  await expect(page.getByRole("listbox", { name: "Matches" }).getByRole("option")).toHaveText([
    /TotalForce/,
    /measure\.cpp.*Image/,
  ]);
  await app.search.fill("Required aspect fp16 is not supported on the device");
  await expect(page.getByText("No kernel here needs fp16")).toBeVisible();
});

test("any cell of a duplicate's row selects it", async ({ app, page }) => {
  await app.visit("example=orbits&view=duplicates");
  await page
    .getByRole("row", { name: /^gravity/ })
    .getByRole("cell")
    .first()
    .click();
  await expect(app.inspector.getByRole("heading").first()).toContainText("gravity");
});

test("names that look like markup stay text", async ({ app, page }) => {
  await app.visit("mode=kernel");
  await app.open({ "a.ll": linkedModule('"<img src=x>"') });
  await expect(app.images).toContainText(["<img src=x>"]);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});

test("a folder that was linked twice shows its latest link", async ({ app }, { outputDir }) => {
  const folder = join(outputDir, "build");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "main-111111.bc"), linkedModule("before", "removed"));
  writeFileSync(join(folder, "main-222222.bc"), linkedModule("after"));
  utimesSync(join(folder, "main-111111.bc"), 1000, 1000);
  await app.visit("mode=kernel");
  await app.openFolder(folder);
  await expect(app.images).toContainText(["after"]);
});
