import { BASE, buildWith, MATH_HPP, NEXT } from "../fixtures/builds.ts";
import { type App, expect, expectNoViolations, test } from "./app.ts";

const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const tab = (app: App) => app.page.getByRole("tab", { name: "Changes" });
const counts = (app: App) => app.page.getByRole("status", { name: "Kernels" });

async function pickBase(app: App, menu: string | RegExp, name: string, text: string): Promise<void> {
  const [chooser] = await Promise.all([
    app.page.waitForEvent("filechooser"),
    app.choose(menu, "Files of the earlier build…"),
  ]);
  await chooser.setFiles(file(name, text));
}

async function openHead(app: App, files: Record<string, string>): Promise<void> {
  await app.visit();
  await app.open(files);
  await expect(app.page.getByRole("banner")).toContainText(Object.keys(files)[0]);
}

test("a second build gives the Changes tab, which leads with the new requirement at its line", async ({
  app,
  page,
  context,
}) => {
  await openHead(app, { "next.ll": NEXT, "math.hpp": MATH_HPP });
  await expect(tab(app)).toBeHidden();
  await pickBase(app, "Second build", "base.ll", BASE);
  await expect(counts(app)).toHaveText("Kernels: 2 added, 1 removed, 3 changed, 4 the same");

  const need = app.section("2 kernels newly need fp64");
  await expect(need).toContainText(
    /math\.hpp:3\s*return std::pow\(base, head\);\s*in slope.*promoted float.*biased.*alibi/,
  );
  await expect(app.section("Findings")).toContainText("2 kernels newly need fp64: math.hpp:3.");
  const table = page.getByRole("table", { name: "Changes" });
  await expect(table.getByRole("row", { name: /Argument 1 = 96 new/ })).toContainText("+2");
  await expect(table.getByRole("row", { name: /centre removed/ })).toContainText("−1");
  await need.getByRole("button", { name: "math.hpp:3" }).click();
  await expect(app.inspector.getByRole("list", { name: "Chain of inlining" })).toContainText(
    /cmath:1084.*math\.hpp:3.*main\.cpp:27/,
  );
  await expectNoViolations(page);

  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.button("Copy as Markdown").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /`include\/lib\/math.hpp:3`[^]*2 added, 1 removed, 3 changed/,
  );

  // Both builds follow the mode, and without a split every kernel needs what one does.
  await app.mode("None").check();
  await expect(app.section("9 kernels newly need fp64")).toContainText("Other code in the image");
});

test("the builds can be swapped and the earlier one closed, and a bad file changes nothing", async ({ app, page }) => {
  await openHead(app, { "next.ll": NEXT });
  await pickBase(app, "Second build", "base.ll", BASE);
  await app.button("Swap the builds").click();
  await expect(counts(app)).toContainText("1 added, 2 removed, 3 changed");
  await expect(page.getByRole("tabpanel")).toContainText("2 kernels no longer need fp64.");

  await pickBase(app, "next.ll, the earlier build", "notes.ll", "define oops");
  await expect(app.alert).toContainText("notes.ll");
  await expect(counts(app)).toContainText("1 added, 2 removed, 3 changed");

  await page.goBack();
  await expect(counts(app)).toContainText("2 added, 1 removed, 3 changed");

  await app.button("Close the earlier build").click();
  await expect(tab(app)).toBeHidden();
  await page.keyboard.press("h");
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Graph");
});

test("one source in two folders shows no change, and names stay text", async ({ app, page }) => {
  const kernels = { "<img src=x>": 2, biased: "pow" } as const;
  await openHead(app, { "here.ll": buildWith(kernels) });
  await pickBase(app, "Second build", "there.ll", buildWith(kernels, { folder: "/builds/1234/checkout" }));
  await expect(page.getByRole("tabpanel")).toContainText("No change in device code.");
  await app.button("2 unchanged families").click();
  await expect(page.getByRole("row", { name: "<img src=x>" })).toBeVisible();
});

test("a feature lists its kernels by cause, and quotes the line once its source is added", async ({ app }) => {
  await openHead(app, { "next.ll": NEXT });
  await app.section("Device features").getByRole("button", { name: "fp64" }).click();
  await expect(app.inspector.getByRole("button", { name: "math.hpp:3 in slope 2 kernels" })).toBeVisible();
  await expect(app.inspector.getByRole("list", { name: "Kernels" })).toHaveText(/biased\s*alibi/);
  await app.inspector.getByLabel("Add its source file").setInputFiles(file("math.hpp", MATH_HPP));
  await expect(app.inspector).toContainText("return std::pow(base, head);");
});
