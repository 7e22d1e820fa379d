import { test, expect } from "./app.ts";
test("shots", async ({ app, page }) => {
  test.setTimeout(300000);
  const shot = async (n: string) => {
    await page.waitForTimeout(1500);
    await page.screenshot({ path: `/tmp/launch/${n}.png` });
  };
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.emulateMedia({ colorScheme: "dark" });
  await app.visit("example=orbits&view=compare");
  await app.open(["/tmp/real/llama-linked.bc"]);
  await expect(app.summary).toContainText("167 images", { timeout: 100000 });
  await app.open(["/tmp/launch/llama.log"]);
  await expect(app.section("What this run compiles")).toBeVisible({ timeout: 100000 });
  await page.getByRole("button", { name: /^Launched apart/ }).click();
  await expect(app.button("Launched apart: turn off")).toBeVisible();
  await page.waitForTimeout(9000);
  await shot("llama");
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.emulateMedia({ colorScheme: "light" });
  await app.button("Edit").click();
  await shot("llama-light");
});
