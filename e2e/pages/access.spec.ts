import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { gzipSync } from "fflate";
import { expect, test } from "./app.ts";

async function expectNoViolations(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`has no axe violations in the ${colorScheme} theme`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await app.visit("symbol=_Z8distanceRK4BodyS1_");
    await expect(page.locator("html")).toHaveCSS("color-scheme", colorScheme);
    await expect(app.code).toContainText("define");
    await app.search.fill("r");
    await expect(page.getByRole("listbox", { name: "Matches" })).toBeVisible();
    await expectNoViolations(page);

    await app.images.first().click();
    await page.getByRole("tab", { name: "Code" }).click();
    await app.open({ "empty.bc": "" });
    await app.button("Options").click();
    await app.button("Add a rule").click();
    await expect(app.alert).toBeVisible();
    await expectNoViolations(page);
  });
}

test("works by keys, which ? lists", async ({ app, page }) => {
  await app.visit();
  await page.keyboard.press("4");
  await app.expectImages(11);
  await page.keyboard.press("d");
  await expect(page.getByRole("tab", { name: "Duplicates" })).toHaveAttribute("aria-selected", "true");
  await page.keyboard.type("/wrap\n");
  await expect(app.inspector).toContainText("wrap(float)");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  await expect(app.inspector).not.toContainText("wrap(float)");

  await page.keyboard.press("t");
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await app.expectImages(11);
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keys" })).toContainText("Per kernel 4");
  await expectNoViolations(page);
});

test("following a link keeps the keyboard in the Inspector", async ({ app, page }) => {
  await app.visit("symbol=_ZL6softenf");
  await app.section("Used by").getByRole("link", { name: "gravity" }).press("Enter");
  await expect(app.inspector.getByRole("heading", { name: "gravity" })).toBeVisible();
  await page.keyboard.press("Tab");
  await expect(app.button("Select nothing")).toBeFocused();
});

test("fits a phone", async ({ app, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await app.visit();
  await app.section("Copied").getByRole("button", { name: "wrap" }).click();
  await expect(app.inspector.getByRole("heading", { name: "wrap" })).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("loads little script before the first graph, and nothing from another host", async ({ page, baseURL }) => {
  await page.goto("./");
  await expect(page.getByRole("option", { name: /distance/ }).first()).toBeAttached();
  const urls = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  expect(urls.filter((url) => !url.startsWith(baseURL!))).toEqual([]);
  let compressed = 0;
  for (const url of new Set(urls.filter((url) => /(?<!worker.*)\.js$/.test(url)))) {
    compressed += gzipSync(await (await page.request.get(url)).body()).length;
  }
  expect(compressed).toBeGreaterThan(100_000);
  expect(compressed).toBeLessThan(450_000);
});
