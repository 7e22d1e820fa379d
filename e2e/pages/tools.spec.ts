import { type App, expect, kernelsSharingHelper, test } from "./app.ts";

async function addRule(app: App, kind: string, pattern: string, category = "") {
  await app.button("Add a rule").click();
  const rule = app.page.getByRole("group", { name: /^Rule/ }).last();
  await rule.getByLabel("Kind").selectOption(kind);
  await rule.getByLabel("Category").fill(category);
  await rule.getByLabel("Pattern").fill(pattern);
}

test("another tool brings its own rules and modes", async ({ app, page }) => {
  await app.visit();
  await app.open(["e2e/cases/splitters-indirect-call.ll"]);
  await app.expectImages(2);
  await app.choose(/^Tool/, /^sycl-post-link.*2022/);
  await app.expectImages(1);
  await app.choose(/^Tool/, "AMDGPU");
  await expect(app.mode("Per kernel")).toBeDisabled();
  const parts = page.getByRole("spinbutton", { name: "Parts" });
  const remedy = page.getByText("Give a whole number from 1 to");
  await parts.fill("3");
  await app.expectImages(3);
  await expect(remedy).toBeHidden();
  for (const invalid of ["0", "2.5", "", "1000000"]) {
    await parts.fill(invalid);
    await expect(remedy).toBeVisible();
  }
  await app.expectImages(3);
});

test("Options leaves its own error in sight", async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 600 });
  await app.visit();
  await app.button("Options").click();
  await page.getByLabel("Paste a command line").fill("sycl-post-link -split=banana in.bc");
  await app.button("Apply").click();
  await expect(app.alert).toContainText("banana");
  const gap = async () => {
    const [options, error] = [await page.locator("#options").boundingBox(), await app.alert.boundingBox()];
    return error!.y - options!.y - options!.height;
  };
  await expect.poll(gap).toBeGreaterThan(0);
});

test("makes categories by rule and by hand", async ({ app, page }) => {
  await app.visit();
  await app.button("Options").click();
  await addRule(app, "Name starts with", "DrawSky", "sky");
  await expect(app.images.filter({ hasText: "sky" })).toContainText("2 kernels");
  await addRule(app, "Name matches", "(Radius");
  await expect(app.alert).toContainText("Invalid regular expression");
  await app.expectImages(6);
  await page.keyboard.press("Escape");

  await app.select("Radius");
  await app.choose("Move to", /· sky/);
  await app.expectImages(5);
  await expect(app.images.filter({ hasText: "sky" })).toContainText("3 kernels");
});

test("a kernel that was moved to another's image stays when that one moves on", async ({ app }) => {
  await app.visit("example=orbits");
  await app.select("TotalForce");
  await app.choose("Move to", /measure\.cpp$/);
  await app.expectImages(4);
  await app.select("Radius");
  await app.choose("Move to", "A category of its own");
  await app.expectImages(5);
  await app.choose("Move to", "Not an entry point");
  await app.expectImages(4);
  await app.select("TotalForce");
  await expect(app.inspector).toContainText("1 of 4 images");
});

test("a slow expression can be cancelled", async ({ app }) => {
  await app.visit("mode=kernel");
  await app.open({ "slow.ll": kernelsSharingHelper([`${"a".repeat(60)}b`, "c"]) });
  await app.expectImages(2);
  await app.button("Options").click();
  await addRule(app, "Name matches", "^(a+)+$");
  await app.button("Cancel").click();
  await app.mode("None").check();
  await app.expectImages(1);
});

test("decodes the linker's symbol table beside its bytes", async ({ app }) => {
  await app.visit("tool=sycl-linker&mode=none");
  await app.open({ "two.ll": kernelsSharingHelper(["add", "scale"]) });
  await app.images.filter({ hasText: "2 kernels" }).click();
  await expect(app.section("Symbol table").getByRole("row")).toContainText([
    /02 00 00 00.*count: 2/,
    /14 00 00 00 03 00 00 00.*offset 20, length 3/,
    /61 64 64 00.*add/,
  ]);
  const { bytes } = await app.download(() => app.button(/Download .*symtab/).click());
  expect(bytes.toString("hex")).toBe("0200000014000000030000001800000005000000616464007363616c6500");
});

test("shows what an IGC piece held before and after clean-up", async ({ app }) => {
  await app.visit("tool=igc");
  await app.images.filter({ hasText: "Radius" }).click();
  await expect(app.section("Clean-up")).toContainText("3 definitions before clean-up and 2 after");
  await expect(app.section("Clean-up")).toContainText("palette");
  await expect(app.section("Clean-up")).toContainText("untouched module");
});
