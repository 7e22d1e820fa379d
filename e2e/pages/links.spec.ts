import { randomBytes } from "node:crypto";
import { App, expect, kernelsSharingHelper, test } from "./app.ts";

test("the address holds the state, and Back retraces it", async ({ app, page }) => {
  await app.visit();
  await app.mode("Per kernel").check();
  await expect(page).toHaveURL(/mode=kernel/);
  await page.getByRole("tab", { name: "Code" }).click();
  await expect(page).toHaveURL(/view=code/);
  await app.section("Copied").getByRole("button", { name: "distance" }).click();
  await expect(page).toHaveURL(
    /#v=1&example=orbits&tool=post-link&mode=kernel&view=code&symbol=_Z8distanceRK4BodyS1_$/,
  );
  await app.choose("Examples", "ESIMD and invoke_simd");
  await expect(page).toHaveURL(/example=esimd/);

  await page.goBack();
  await expect(app.inspector).toContainText("of 11 images");
  await page.reload();
  await expect(app.inspector).toContainText("of 11 images");
  await page.goBack();
  await expect(app.inspector).not.toContainText("of 11 images");
  await page.goBack();
  await expect(page.getByRole("tab", { name: "Graph" })).toHaveAttribute("aria-selected", "true");
  await page.goBack();
  await app.expectImages(5);
});

test("the user's code gets into a link only by Share, and opens in a new profile", async ({ app, page, browser }) => {
  await app.visit("mode=kernel");
  await app.open({ "secret.ll": kernelsSharingHelper(["first", "second"]) });
  await app.expectImages(2);
  await app.select("helper");
  await expect(page).toHaveURL(/#v=1&tool=post-link&mode=kernel&view=graph$/);

  await app.button("Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  const other = new App(await browser.newPage());
  await other.page.goto(link);
  await expect(other.inspector).toContainText("2 of 2 images");
  await other.page.goto(link.slice(0, -9));
  await expect(other.alert).toContainText("cut short");
  await other.page.close();
});

test("Share states its limit", async ({ app, page }) => {
  await app.visit("mode=kernel");
  await app.open({
    "large.ll":
      kernelsSharingHelper(["k"]) + `@noise = constant [100000 x i8] c"${randomBytes(50_000).toString("hex")}"\n`,
  });
  await app.expectImages(1);
  await app.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("too large for a link, which holds up to 60,000 characters");
});

test("a link from another version is refused, and leaves a way in", async ({ app, page }) => {
  await page.goto("./#v=99");
  await expect(app.alert).toContainText("another version");
  await app.choose("Examples", "Virtual functions");
  await expect(app.summary).toContainText("images");
});
