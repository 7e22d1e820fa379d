import { expect, kernelsSharingHelper, templateInstances, test } from "./app.ts";

test("each image has its own copies, in one column, and pointing at one lights the others", async ({ app, page }) => {
  await app.visit();
  await page.getByRole("tab", { name: "Modules" }).click();
  await expect(app.section("Image 0").getByRole("option")).toHaveText([/Collide/, /distance/]);

  const copies = page.getByRole("option", { name: /^distance:/ });
  await expect(copies).toHaveCount(4);
  const lefts = await Promise.all((await copies.all()).map(async (copy) => (await copy.boundingBox())!.x));
  expect(new Set(lefts).size).toBe(1);

  await copies.first().hover();
  await expect(page.getByRole("option", { name: /, lit$/ })).toHaveText(Array(4).fill(/distance/));
  await copies.first().click();
  await expect(app.inspector.getByRole("heading").first()).toHaveText("distance");
});

test("the lanes follow the mode, and a lane's heading selects its image", async ({ app, page }) => {
  await app.visit();
  await page.getByRole("tab", { name: "Modules" }).click();
  await app.mode("Per kernel").click();
  await expect(page.getByRole("listbox", { name: /^Contents of Image/ })).toHaveCount(11);
  await app.section("Image 0").getByRole("button").click();
  await expect(app.inspector.getByRole("heading").first()).toContainText("Collide");
});

test("lanes fit a laptop's pane, and an ESIMD half keeps its letter", async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await app.visit("example=esimd&view=modules");
  const lane = page.getByRole("region", { name: /^Image \d+e$/ }).first();
  const [inner, pane] = [(await lane.boundingBox())!, (await page.getByRole("tabpanel").boundingBox())!];
  expect(inner.x + inner.width).toBeLessThanOrEqual(pane.x + pane.width);
});

test("a card's tooltip counts images as the Inspector does", async ({ app, page }) => {
  await app.visit("mode=kernel&view=modules");
  const card = page.getByRole("option", { name: /^DrawSky/ }).first();
  await expect(card).toHaveAttribute("title", /is in 1 of 11 images$/);
  await card.click();
  await expect(app.inspector).toContainText("1 of 11 images");
});

test("many images become a tree that opens down to each, and can be narrowed", async ({ app, page }) => {
  await app.visit("mode=kernel&view=modules");
  await app.open({ "many.ll": kernelsSharingHelper(templateInstances(600)) });
  await app.expectImages(600);
  await page.getByRole("tab", { name: "Modules" }).click();
  const view = page.getByRole("tabpanel");
  const rows = view.getByRole("treeitem");
  await expect(rows.first()).toHaveText(/grind 600 images/);
  await rows.filter({ hasText: "588 more images" }).click();
  await expect(rows.nth(20)).toHaveAttribute("aria-setsize", "600");

  await view.getByRole("textbox", { name: "Filter 600 images" }).fill("grind<77>");
  await expect(view.getByText("1 of 600")).toBeVisible();
  await rows.click();
  await expect(rows).toHaveAttribute("aria-selected", "true");
  await expect(app.inspector.getByRole("heading").first()).toContainText("grind<77>");
  await expect(app.images.and(page.locator("[aria-selected=true]"))).toContainText("<77>");
});
