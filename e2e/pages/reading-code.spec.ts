import { expect, test } from "./app.ts";

test("follows a link in the code, and shows a symbol as an image holds it", async ({ app }) => {
  await app.visit();
  await app.select("gravity");
  await app.code.getByText("@_Z8distanceRK4BodyS1_").click();
  await expect(app.code).toContainText(/define linkonce_odr .*@_Z8distance/);
  await app.choose("As in the input", /Image 4/);
  await expect(app.code).toContainText(/define internal .*@_Z8distance/);
});

test("a use opens at its instruction", async ({ app }) => {
  await app.visit();
  await app.select("soften");
  await app.section("Used by").getByRole("link", { name: "call" }).click();
  await expect(app.code.locator("[aria-current]")).toContainText(/call .*@_ZL6softenf/);
  await expect(app.code.locator("[aria-current]")).toBeInViewport();
});

test("shows a whole image, with find and copy", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.visit("image=3&view=code");
  await expect(app.code).toContainText("target triple");
  await app.button(/^Find$/).click();
  await page.keyboard.type("fpext");
  await page.keyboard.press("Enter");
  await expect(app.code.getByText("fpext").last()).toBeInViewport();
  await app.button("Copy the code").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/TotalForce[^]*fpext[^]*^attributes #0/m);
});

test("numbered symbols are links too, though an image renumbers them", async ({ app, page }) => {
  await app.visit("mode=kernel&view=code");
  await app.open(["e2e/cases/syntax-numbered-globals.ll"]);
  await app.images.filter({ hasText: "uses_high_numbers" }).click();
  await expect(app.code).not.toContainText("uses_low_numbers");
  await app.code.getByText("@1", { exact: true }).last().click();
  await expect(app.code).toHaveText(/^@\d = private constant ptr @\d$/);
  await app.code.getByText(/^@\d$/).last().click();
  await expect(app.code).toContainText("{ i32 3, i64 4 }");
  await expect(page.getByRole("navigation", { name: "Code shown" })).toContainText("uses_high_numbers");
});

test("shows source lines, and where inlined code came from", async ({ app }) => {
  await app.visit("example=debug-info&view=code");
  await app.select("PayInterest");
  await expect(app.code).toContainText(/money.hpp:4, inlined at savings.cpp:4\s*%4 = fmul/);
});

test("a use says where it is in the source, and that stays in sight when it is followed", async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await app.visit("example=debug-info");
  await app.select("PayInterest");
  const call = app
    .section("Uses")
    .getByRole("link", { name: /^call at \w+\.[ch]pp:\d+$/ })
    .first();
  const line = (await call.textContent())!.replace("call at ", "");
  await call.click();
  await expect(app.code.locator("[aria-current]")).toContainText("call");
  const note = app.code.locator(".ir-source:has(+ [aria-current])");
  await expect(note).toContainText(line);
  await expect(note).toBeInViewport({ ratio: 1 });
});

test("searches symbols, sources and images", async ({ app, page }) => {
  await app.visit();
  const matches = page.getByRole("listbox", { name: "Matches" }).getByRole("option");
  await page.keyboard.press("/");
  await page.keyboard.type("render.cpp");
  await expect(matches.filter({ hasText: "Source" })).toHaveCount(1);
  await matches.filter({ hasText: /Image$/ }).click();
  await expect(app.section("Entry points")).toContainText("DrawSky");
});

test("a pasted error finds the symbols that it names, or says that none is here", async ({ app, page }) => {
  await app.visit();
  await app.search.fill(
    "terminate called after throwing: No kernel named _ZTSZ7measureRN4sycl3_V15queueEPK4BodymPdPfE6Radius was found",
  );
  await expect(page.getByRole("listbox", { name: "Matches" }).getByRole("option")).toHaveText([/^Radius/]);
  await app.search.fill("error: undefined reference to `_Z9elsewherei'");
  await expect(page.getByText("No name in this message was found in this module")).toBeVisible();
});
