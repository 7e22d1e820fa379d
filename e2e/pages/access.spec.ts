import {
  compressedScriptBytes,
  expect,
  expectNoViolations,
  kernelsSharingHelper,
  requestedUrls,
  templateInstances,
  test,
} from "./app.ts";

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

  test(`has no axe violations in any tab or dialog of the ${colorScheme} theme`, async ({ app, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await app.visit("example=fp64-leak&view=modules");
    const tabs = { Modules: "Each box is one image", Duplicates: "ships more than once", Compare: "Add a launch log" };
    for (const [name, text] of Object.entries(tabs)) {
      await page.getByRole("tab", { name }).click();
      await expect(page.getByRole("tabpanel")).toContainText(text);
      await expectNoViolations(page);
    }
    for (const name of ["Keys", "Share", "How do I get my file?"]) {
      await app.button(name).click();
      await expect(page.getByRole("dialog")).toBeVisible();
      await expectNoViolations(page, "[role=dialog]");
      await app.button("Close").click();
    }

    await app.open({ "many.ll": kernelsSharingHelper(templateInstances(100)) });
    await page.keyboard.press("4");
    await app.expectImages(100);
    await page.keyboard.press("m");
    await expect(page.getByRole("tree", { name: "Modules" })).toBeVisible();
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
  const notices = await page.getByRole("link", { name: "Licences" }).getAttribute("href");
  expect(await (await page.request.get(notices!)).text()).toContain("cytoscape");
});

test("following a link keeps the keyboard in the Inspector", async ({ app, page }) => {
  await app.visit("symbol=_ZL6softenf");
  await app.section("Used by").getByRole("link", { name: "gravity" }).press("Enter");
  await expect(app.inspector.getByRole("heading", { name: "gravity" })).toBeVisible();
  await page.keyboard.press("Tab");
  await expect(app.button("Select nothing")).toBeFocused();
});

test("keeps the page when a dialog's script cannot be loaded", async ({ app, page }) => {
  await app.visit();
  await page.route("**/keys-dialog*", (route) => route.abort());
  await page.keyboard.press("?");
  await expect(app.alert).toContainText("could not be shown");
  await app.expectImages(5);
});

test("fits a phone", async ({ app, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await app.visit();
  expect((await page.getByTitle("orbits.bc", { exact: true }).boundingBox())!.width).toBeGreaterThan(40);
  await app.section("Copied").getByRole("button", { name: "wrap" }).click();
  await expect(app.inspector.getByRole("heading", { name: "wrap" })).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("loads little script before the first graph, and nothing from another host", async ({ page, baseURL }) => {
  await page.goto("./");
  await expect(page.getByRole("option", { name: /distance/ }).first()).toBeAttached();
  expect((await requestedUrls(page)).filter((url) => !url.startsWith(baseURL!))).toEqual([]);
  const compressed = await compressedScriptBytes(page);
  expect(compressed).toBeGreaterThan(100_000);
  expect(compressed).toBeLessThan(450_000);
});
