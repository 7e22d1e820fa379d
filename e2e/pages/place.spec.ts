import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BASE, NEXT } from "../fixtures/builds.ts";
import { RECORDED } from "../fixtures/files/recorded.ts";
import { App, cards, expect, expectNoViolations, kernelsSharingHelper, templateInstances, test } from "./app.ts";

const tab = ({ page }: App, name: string) => page.getByRole("tab", { name });
const crumbs = ({ page }: App) => page.getByRole("navigation", { name: "Breadcrumbs" });
const heading = ({ inspector }: App) => inspector.getByRole("heading").first();

function onDisk(name: string, contents: string | Uint8Array): string {
  const { outputDir } = test.info();
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(join(outputDir, name), contents);
  return join(outputDir, name);
}

async function addRule({ page }: App, kind: string, pattern: string): Promise<void> {
  await page.getByRole("button", { name: "Options" }).click();
  await page.getByRole("button", { name: "Add a rule" }).click();
  await page.getByRole("combobox", { name: "Kind" }).selectOption({ label: kind });
  await page.getByRole("textbox", { name: "Pattern" }).fill(pattern);
  await page.keyboard.press("Escape");
}

async function openShared(app: App): Promise<App> {
  await app.button(/^Share$/).click();
  const link = await app.page.getByRole("textbox", { name: "Link" }).inputValue();
  const other = new App(await app.page.context().newPage());
  await other.page.goto(link);
  return other;
}

test.describe("the user's own files", () => {
  const KERNELS = ["secret1", "secret2", "hidden", "private"];

  test("are asked for after a reload, and come back with rules, what-if and place, also once rebuilt", async ({
    app,
    page,
  }) => {
    const path = onDisk("mine.ll", kernelsSharingHelper(KERNELS));
    await app.visit("mode=kernel");
    await app.open([path]);
    await app.expectImages(4);
    await addRule(app, "Name starts with", "secret");
    await app.expectImages(3);
    await app.select("hidden");
    await app.button("Leave it out").click();
    await app.expectImages(2);
    await app.select("helper");
    await app.button("Focus in graph").click();
    await expect(crumbs(app)).toContainText("helper");
    expect(page.url()).not.toMatch(/secret|hidden|helper|mine/);

    await page.reload();
    await expect(page.getByRole("heading", { name: "Open mine.ll again" })).toBeVisible();
    await expect(app.summary).toBeEmpty();
    await expectNoViolations(page);
    await app.open([path]);
    await app.expectImages(2);
    await expect(crumbs(app)).toContainText("helper");
    await page.goBack();
    await expect(crumbs(app)).toBeHidden();
    await expect(heading(app)).toHaveText("helper");

    onDisk("mine.ll", kernelsSharingHelper(["added", ...KERNELS]));
    await app.open([path]);
    await app.expectImages(3);
    await expect(heading(app)).toHaveText("helper");
    await expect(app.section("What-if")).toContainText("hidden was left out");
    // The file has changed, but the page still has what it read.
    await page.goBack();
    await app.expectImages(2);

    await app.open({ "other.ll": kernelsSharingHelper(KERNELS) });
    await app.expectImages(4);
    await page.goBack();
    await expect(page).toHaveTitle(/mine\.ll/);
    await app.expectImages(2);
  });

  test("keep 'each input on its own' through a reload and a reopening", async ({ app, page }) => {
    const files = { "a.ll": kernelsSharingHelper(["a"]), "b.ll": kernelsSharingHelper(["b"]) };
    await app.visit("mode=none");
    await app.open(files);
    await page.getByRole("switch", { name: "Split each input on its own" }).click();
    await app.expectImages(2);
    await page.reload();
    await expect(page.getByRole("heading", { name: "Open a.ll and b.ll again" })).toBeVisible();
    await app.open(files);
    await app.expectImages(2);
    await app.open({ ...files, "b.ll": kernelsSharingHelper(["b", "c"]) });
    await expect(page.getByRole("banner")).toContainText("3 kernels");
    await app.expectImages(2);
  });

  test("keep their target through a reload, and open without it once it is gone", async ({ app, page }) => {
    const forGpu = kernelsSharingHelper(["g", "h"], "nvptx64-nvidia-cuda");
    const files = { "a.ll": kernelsSharingHelper(["a"]), "b.ll": forGpu };
    await app.visit();
    await app.open(files);
    await app.choose(/^Target/, /nvptx/);
    await expect(page.getByRole("banner")).toContainText("2 kernels");
    await page.reload();
    await app.open(files);
    await expect(app.button(/^Target/)).toContainText("nvptx");
    await app.open({ ...files, "b.ll": kernelsSharingHelper(["b", "c"]) });
    await expect(page.getByRole("banner")).toContainText("3 kernels");
    await expect(app.alert).toBeHidden();
  });

  for (const [name, contents] of [
    ["slow.ll", kernelsSharingHelper(["slow"])],
    ["kernels.o", RECORDED["kernels.o"]],
  ] as const) {
    test(`come back after Cancel, though ${name} was overwritten`, async ({ app, page }) => {
      await app.visit();
      await app.open([onDisk(name, contents)]);
      await expect(page).toHaveTitle(new RegExp(name));
      const before = await app.summary.innerText();
      onDisk(name, "half written");
      await addRule(app, "Name matches", "(.?|.?){60}!");
      await app.button("Cancel").click();
      await tab(app, "Code").click();
      await expect(app.code).toContainText("target triple");
      await expect(app.summary).toHaveText(before, { useInnerText: true });
      await expect(app.alert).toBeHidden();
    });
  }
});

test.describe("a shared link", () => {
  test("has the what-if, and the flags that were not applied", async ({ app, page }) => {
    await app.visit("example=orbits");
    await app.button("Options").click();
    await page
      .getByLabel("Paste a command line")
      .fill("sycl-post-link -split=kernel -O3 -lower-esimd -spec-const=native in.bc");
    await app.button("Apply").click();
    await app.expectImages(13);
    await page.keyboard.press("Escape");
    await app.select("Collide");
    await app.button("Leave it out").click();
    await app.expectImages(12);
    const notice = await page
      .getByRole("main")
      .getByText(/^Not applied/)
      .innerText();
    expect(page.url()).not.toContain("O3");
    const other = await openShared(app);
    await expect(other.summary).toHaveText(await app.summary.innerText(), { useInnerText: true });
    await expect(other.page.getByText(notice)).toBeVisible();
  });

  test("says that it lacks a real tool's images", async ({ app, page }) => {
    const tables = "e2e/pages/tables";
    const images = readdirSync(tables).filter((name) => name.startsWith("real_"));
    await app.visit();
    await app.open(["public/examples/fp64-leak.bc", ...["code.table", ...images].map((name) => join(tables, name))]);
    await page.getByRole("radio", { name: "The real tool's" }).click();
    await expect(page.getByRole("radio", { name: "The real tool's" })).toBeChecked();
    await app.button(/^Share$/).click();
    await expect(page.getByRole("dialog")).toContainText("opens on Splitscope's own split");
  });

  test("has the grouping of Size", async ({ app, page }) => {
    await app.visit("example=templates&view=size");
    await page.getByRole("radio", { name: "Source", exact: true }).check();
    const other = await openShared(app);
    await expect(other.page.getByRole("radio", { name: "Source", exact: true })).toBeChecked();
  });
});

test("ticks in Compare and the kind in Duplicates outlast other tabs, Back and a reload", async ({ app, page }) => {
  const [tick, kind] = [page.getByRole("checkbox", { name: "Move" }), app.button(/^Copied by the split/).first()];
  await app.visit("example=orbits&view=compare");
  await tick.check();
  await tab(app, "Duplicates").click();
  await kind.click();
  await tab(app, "Compare").click();
  await page.reload();
  await expect(tick).toBeChecked();
  await page.goBack();
  await expect(kind).toHaveAttribute("aria-pressed", "true");
  await page.goBack();
  await expect(kind).toHaveAttribute("aria-pressed", "false");
  await page.goBack();
  await expect(tick).toBeChecked();
  await page.goBack();
  await expect(tick).not.toBeChecked();
});

test("the earlier build is part of the step, and is asked for after a reload", async ({ app, page }) => {
  await app.visit();
  await app.open({ "next.ll": NEXT });
  await expect(page).toHaveTitle(/next\.ll/);
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    app.choose("Second build", "Files of the earlier build…"),
  ]);
  await chooser.setFiles(onDisk("base.ll", BASE));
  const counts = page.getByRole("status", { name: "Kernels" });
  await expect(counts).toBeVisible();
  await page.goBack();
  await expect(tab(app, "Changes")).toBeHidden();
  await page.goForward();
  await expect(counts).toBeVisible();
  await page.reload();
  await app.open({ "next.ll": NEXT });
  await expect(app.alert).toContainText("The earlier build, base.ll, was closed");
});

test("the graph stays where it is for a click on empty canvas and a visit to Code, and Back retraces it", async ({
  app,
  page,
}) => {
  await app.visit("mode=kernel");
  await app.open({ "many.ll": kernelsSharingHelper(templateInstances(300)) });
  await app.expectImages(300);
  await app.select("grind<7>");
  await expect(crumbs(app)).toContainText("grind<7>");
  await app.button("Zoom in").click();
  const layer = page.locator(".graph-options");
  await expect(layer).toHaveAttribute("style", /scale\(1\.(3|625)\)/);
  await page.getByRole("group", { name: "Picture" }).click({ position: { x: 30, y: 12 } });
  await expect(heading(app)).not.toContainText("grind<7>");
  await expect(crumbs(app)).toContainText("grind<7>");
  const viewport = await layer.getAttribute("style");
  await tab(app, "Code").click();
  await tab(app, "Graph").click();
  await expect(crumbs(app)).toContainText("grind<7>");
  await expect(layer).toHaveAttribute("style", viewport);
  for (let step = 0; step < 3; step++) await page.goBack();
  await expect(heading(app)).toContainText("grind<7>");
  await page.goBack();
  await expect(crumbs(app)).toBeHidden();
  await expect(cards(page, /grind/).first()).toBeAttached();
});

test("Back from a callee returns to the call", async ({ app, page }) => {
  await app.visit("example=orbits&symbol=gravity&view=code");
  await app.code.getByText("@_Z8distanceRK4BodyS1_").click();
  await expect(heading(app)).toContainText("distance");
  await page.goBack();
  await expect(app.code.locator("[aria-current]")).toContainText(/call .*@_Z8distance/);
  await expect(app.code.locator("[aria-current]")).toBeInViewport();
});

test("long lists and menus say how long they are, and can be narrowed", async ({ app, page }) => {
  await app.visit("mode=kernel");
  await app.open({ "many.ll": kernelsSharingHelper(templateInstances(300)) });
  await app.expectImages(300);
  await app.select("helper");
  const users = app.section("Used by");
  await users.getByRole("textbox", { name: "Filter 300 users" }).fill("Kernel: _Z5grindILi277EEvv");
  await expect(users).toContainText("1 of 300");
  await users.getByRole("link", { name: "grind<277>" }).click();

  await app.button("Move to").click();
  await expect(page.getByRole("textbox", { name: "Filter 301 choices" })).toBeFocused();
  await expect(app.button("251 more")).toBeAttached();
  await page.keyboard.type("grind<123>");
  await expect(page.getByRole("menuitem")).toHaveCount(1);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await app.expectImages(299);
});

test("after a change of mode, a function is shown only as in an image that has it", async ({ app }) => {
  await app.visit("example=orbits&mode=none&symbol=soften&image=0");
  for (const mode of ["Per kernel", "Per source", "Auto"]) {
    const before = await app.summary.innerText();
    await app.mode(mode).check();
    if (mode !== "Auto") await expect(app.summary).not.toHaveText(before, { useInnerText: true });
    await expect(app.button(/^As in image/)).toBeVisible();
    await expect(app.code).toContainText(/define .*@_ZL6softenf/);
  }
});
