import type { Page } from "@playwright/test";
import { expect, expectNoViolations, test } from "./app.ts";

const tableOf = (page: Page) => page.getByRole("table", { name: "Duplicates" });
const rowOf = (page: Page, name: RegExp) => tableOf(page).getByRole("row", { name });

test("one list has all four kinds, adds up to the summary, and is filtered by kind", async ({ app, page }) => {
  await app.visit("example=duplicates&view=duplicates");
  await expect(tableOf(page).getByRole("rowheader")).toHaveText([
    /blur λ2.*Identical bodies.*Move it to a plain function/,
    /weight blur\.hpp:\d+ Inlined.*noinline/,
    /decode.*Once per source.*SYCL_EXTERNAL/,
    /mirror.*Copied by the split/,
    "Duplicated",
  ]);
  const extra = await rowOf(page, /^Duplicated/)
    .getByRole("cell")
    .nth(2)
    .innerText();
  await expect(app.summary).toContainText(`${extra} duplicated`);
  await expectNoViolations(page);

  await page
    .getByRole("group", { name: "Kinds" })
    .getByRole("button", { name: /^Once per source/ })
    .click();
  await expect(tableOf(page).getByRole("rowheader")).toHaveText([/decode/, "Once per source"]);
});

test("a row says why and what to do, and outlasts a change of mode and a reload", async ({ app, page }) => {
  await app.visit("example=duplicates&view=duplicates");
  await rowOf(page, /blur λ2/).click();
  await expect(app.section("Why is it duplicated?").getByRole("listitem")).toHaveText([
    /Argument 1.*changes nothing/,
    /Argument 2 8, 16, 32, 64 changes nothing/,
  ]);
  await expectNoViolations(page);

  await rowOf(page, /^decode/).click();
  await expect(app.section("Compiled in").getByRole("listitem")).toHaveText(["bytes.cpp", "floats.cpp", "words.cpp"]);
  await expect(app.section("What to do")).not.toContainText("inline");
  await app.mode("None").check();
  await expect(app.section("What to do")).toContainText("Make it inline in place of static.");
  await expect.poll(() => page.url()).toMatch(/mode=none.*duplicate=/);
  await page.reload();
  await expect(rowOf(page, /^decode/)).toHaveAttribute("aria-current", "true");
});

test("search finds a static function once, and an inlined one that has no symbol", async ({ app, page }) => {
  await app.visit("example=duplicates");
  await app.search.fill("decode");
  await expect(page.getByRole("option", { name: /^decode.*Function/ })).toHaveText([/3 images · once per source/]);
  await app.select("decode");
  await expect(app.inspector).toContainText("3 of 3 images");
  await expect(app.section("How is it duplicated?")).toContainText("Once per source");

  await app.select("weight");
  await expect(app.section("Call sites")).toContainText(/blur\.hpp:\d+ in 12 bodies/);
});

test("without debug info, inlined code is unknown", async ({ app, page }) => {
  await app.visit("example=orbits&view=duplicates");
  await expect(page.getByRole("button", { name: /^Inlined Unknown/ })).toBeDisabled();
  await expect(rowOf(page, /^distance/)).toContainText("4 → 1");
  await rowOf(page, /^distance/).click();
  await expect(app.section("Why is it in each image?")).toBeVisible();
});
