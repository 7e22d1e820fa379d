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

test("many images become a treemap that opens down to each", async ({ app, page }) => {
  await app.visit();
  await app.open({ "many.ll": kernelsSharingHelper(templateInstances(600)) });
  await app.expectImages(1);
  await app.mode("Per kernel").click();
  await page.getByRole("tab", { name: "Modules" }).click();
  const tiles = page.getByRole("listbox", { name: "Sizes" }).getByRole("option");
  await expect(tiles.first()).toHaveAccessibleName(/grind, .*600 images/);

  await tiles.first().press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(tiles.first()).toHaveAccessibleName(/^<\d+>, .*image \d+$/);
  await page.keyboard.press("Enter");
  await expect(tiles.first()).toHaveAttribute("aria-selected", "true");
  await expect(app.inspector.getByRole("heading").first()).toContainText("grind<");
  await page.keyboard.press("Escape");
  await expect(tiles.first()).toHaveAccessibleName(/600 images/);
});
