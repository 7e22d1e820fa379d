import type { Locator, Page } from "@playwright/test";
import { cards, expect, kernelsSharingHelper, templateInstances, test, uses } from "./app.ts";

const BLUE = [0x00, 0x72, 0xb2];
const GREEN = [0x00, 0x9e, 0x73];

const card = (page: Page, name: string) => cards(page, new RegExp(`^${name}:`));
const crumbs = (page: Page) => page.getByRole("navigation", { name: "Breadcrumbs" });

/** Where an option lies on the canvas, once that is drawn. */
async function middleOf(option: Locator): Promise<[number, number]> {
  await option.waitFor();
  await expect(option.page().getByRole("tabpanel").locator("[aria-busy=true]")).toHaveCount(0);
  const { x, y, width, height } = (await option.boundingBox())!;
  return [x + width / 2, y + height / 2];
}

const click = async (option: Locator) => option.page().mouse.click(...(await middleOf(option)));
const doubleClick = async (option: Locator) => option.page().mouse.dblclick(...(await middleOf(option)));

/** The painted colour of a kernel's tab. */
async function tabColour(option: Locator): Promise<number[]> {
  const { x, y, height } = (await option.boundingBox())!;
  const png = await option.page().screenshot({ clip: { x: x + 3, y: y + height / 2, width: 1, height: 1 } });
  return option.page().evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d")!;
      context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return [...context.getImageData(0, 0, 1, 1).data].slice(0, 3);
    },
    [...png],
  );
}

test("a change of mode recolours the cards and moves none", async ({ app, page }) => {
  await app.visit();
  await expect(card(page, "wrap")).toHaveAccessibleName(/2 copies.*image 1 \(orange\), image 2 \(green\)$/);
  await expect.poll(() => tabColour(card(page, "DrawSky"))).toEqual(GREEN);
  const places = () => Promise.all(["DrawSky", "shade", "distance"].map((name) => middleOf(card(page, name))));
  const before = await places();

  await app.mode("None").click();
  await expect(card(page, "wrap")).toHaveAccessibleName("wrap: function, image 0 (blue)");
  await expect.poll(() => tabColour(card(page, "DrawSky"))).toEqual(BLUE);
  expect(await places()).toEqual(before);

  await app.mode("Per kernel").click();
  await expect(card(page, "wrap")).toHaveAccessibleName(/6 copies/);
  expect(await places()).toEqual(before);
});

test("a click on a card lights its chain in each image's colour", async ({ app, page }) => {
  await app.visit();
  await click(card(page, "wrap"));
  await expect(app.inspector.getByRole("heading").first()).toHaveText("wrap");
  await expect(uses(page, /^Move calls wrap/)).toHaveAccessibleName(/lit in orange$/);
  await expect(uses(page, /^shade calls wrap/)).toHaveAccessibleName(/lit in green$/);
  await expect(uses(page, /lit in/)).toHaveCount(3);
});

test("a click on a use opens its user's code at the instruction", async ({ app, page }) => {
  await app.visit();
  const use = uses(page, /^gravity calls soften/);
  await click(use);
  await expect(use).toHaveAttribute("aria-selected", "true");
  await expect(app.inspector.getByRole("heading").first()).toHaveText("gravity");
  await expect(app.inspector.getByText(/@\w*soften/)).toBeInViewport();
});

test("the keyboard selects, opens and goes back", async ({ app, page }) => {
  await app.visit();
  await cards(page).first().focus();
  await page.keyboard.press("End");
  await expect(cards(page).last()).toBeFocused();
  await card(page, "gravity").press("Enter");
  await expect(card(page, "gravity")).toHaveAttribute("aria-selected", "true");
  await page.keyboard.press("Enter");
  await expect(crumbs(page)).toHaveText(/Whole module\s*gravity/);
  await expect(card(page, "wrap")).toHaveCount(0);
  await expect(card(page, "gravity")).toBeFocused();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  await expect(card(page, "wrap")).toHaveCount(1);
});

test("zooming enlarges the cards, and 0 fits them again", async ({ app, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await app.visit();
  await middleOf(card(page, "wrap"));
  const width = async () => (await card(page, "wrap").boundingBox())!.width;
  const fitted = await width();
  await app.button("Zoom in").click();
  expect(await width()).toBeCloseTo(1.3 * fitted, 0);
  await page.keyboard.press("0");
  expect(await width()).toBe(fitted);
});

test("colours can stand for source, copies or kind", async ({ app, page }) => {
  await app.visit();
  await app.choose(/Colour by/, "Source");
  await expect(card(page, "wrap")).toHaveAccessibleName(/simulate\.cpp \(blue\), render\.cpp \(orange\)$/);
  await expect(page.getByRole("list", { name: "Legend" })).toContainText("render.cpp");
  await app.choose(/Colour by/, "Copies");
  await expect(card(page, "distance")).toHaveAccessibleName(/3 or 4 copies \(yellow\)$/);
  await app.choose(/Colour by/, "Kind");
  await expect(card(page, "palette")).toHaveAccessibleName(/Variable \(orange\)$/);
});

test("twins and built-ins are drawn on request, and the first line can be dismissed", async ({ app, page }) => {
  await app.visit();
  await expect(cards(page, /: kernel/)).toHaveCount(7);
  await app.button("Unfold all").click();
  await expect(cards(page, /: kernel/)).toHaveCount(11);
  await app.button(/Show \d+ built-ins/).click();
  await expect(card(page, "__spirv_ocl_floor")).toHaveAccessibleName(/declaration/);
  await app.button("Dismiss").click();
  await expect(page.getByRole("tabpanel").getByText("Each image must stand alone")).toHaveCount(0);
});

test("ESIMD code, indirect calls and what no image holds are told apart", async ({ app, page }) => {
  await app.visit("example=esimd");
  await expect(card(page, "attenuate")).toHaveAccessibleName(/ESIMD function/);
  await expect(uses(page, /may call indirectly attenuate/)).toHaveCount(1);
  await app.open({ "a.ll": `${kernelsSharingHelper(["k"])}\ndefine internal spir_func void @idle() {\n  ret void\n}` });
  await expect(card(page, "idle")).toHaveAccessibleName("idle: function, in no image");
});

test("a large module is summed up beside its picture, with the flag that shrinks it", async ({ app, page }) => {
  await app.visit();
  await app.open({ "many.ll": kernelsSharingHelper(templateInstances(400)) });
  await expect(app.inspector).toContainText(/400 kernels\s*1 body\s*1 family/);
  await expect(app.section("What can one launch cost?")).toContainText(/up to ~[\d.]+ kB/);
  await expect(page.getByRole("group", { name: "Or change a flag" })).toContainText(/--offload-compress ~.*rough/);
  await expect(app.section("How sycl-post-link splits")).toBeHidden();
  await app.inspector.getByText("How sycl-post-link splits").click();
  await expect(app.section("How sycl-post-link splits")).toContainText("Per kernel.");
});

test("a large module opens on its bytes, and its families have pages and a filter", async ({ app, page }) => {
  await app.visit();
  await app.open({ "many.ll": kernelsSharingHelper(templateInstances(400)) });
  await app.expectImages(1);
  await app.mode("Per kernel").click();
  await expect(card(page, "helper")).toHaveAccessibleName(/In 400 images.*duplicated, split/);
  await expect(card(page, "grind")).toHaveAccessibleName(/400 kernels, all identical.*grind \(blue\)$/);
  await expect(page.getByText(/^1 kernel family makes \d+% of the/)).toBeVisible();
  await expect(app.section("Worth doing").getByRole("button").first()).toContainText("Merge identical kernels");
  await app.button("Show calls").click();
  await expect(card(page, "helper")).toHaveAccessibleName(/400 copies.*grind \(blue\)$/);
  await expect(page.getByText("These 2 cards hold 100% of the bytes that the split copies.")).toBeVisible();
  await app.button("Show bytes").click();
  await expect(card(page, "Image overhead")).toHaveCount(1);

  await click(card(page, "grind"));
  await expect(app.inspector.getByRole("heading").first()).toHaveText("grind");
  await expect(crumbs(page)).toHaveCount(0);
  await card(page, "grind").press("Enter");
  await expect(cards(page).first()).toBeFocused();
  await expect(page.getByText("Page 1 of 50")).toBeVisible();
  await expect(card(page, "grind<0>")).toHaveCount(1);
  await app.button("Next page").click();
  await expect(card(page, "grind<8>")).toHaveCount(1);
  await page.getByRole("tabpanel", { name: "Graph" }).getByRole("textbox", { name: "Filter 400 symbols" }).fill("77");
  await expect(page.getByText("1 of 400", { exact: true })).toBeVisible();
  await expect(cards(page, /: kernel/)).toHaveAccessibleName(/^grind<77>/);
  await crumbs(page).getByRole("button", { name: "Whole module" }).click();
  await expect(cards(page)).toHaveCount(3);
  await doubleClick(card(page, "helper"));
  await expect(crumbs(page)).toContainText("helper");

  await app.select("grind<321>");
  await expect(card(page, "grind<321>")).toHaveAttribute("aria-selected", "true");
});

test("an opened kernel says which helpers it leaves out", async ({ app, page }) => {
  await app.visit();
  await doubleClick(card(page, "TotalForce"));
  await app.button("2 helpers not drawn").click();
  await expect(cards(page, /^(soften|distance):/)).toHaveCount(2);
});

for (const viewport of [
  { width: 1280, height: 720 },
  { width: 390, height: 800 },
]) {
  test(`no label is under 11 px in a window ${viewport.width} wide`, async ({ app, page }) => {
    await page.setViewportSize(viewport);
    await page.addInitScript(() => {
      const { prototype } = OffscreenCanvasRenderingContext2D;
      // oxlint-disable-next-line typescript/unbound-method -- It is applied to its context below.
      const { fillText } = prototype;
      prototype.fillText = function (...values) {
        const { dataset } = document.documentElement;
        dataset.leastFont = `${Math.min(Number(dataset.leastFont ?? 99), Number(/(\d+)px/.exec(this.font)![1]))}`;
        fillText.apply(this, values);
      };
    });
    const expectLegible = async () => {
      await middleOf(cards(page).first());
      const least = Number(await page.locator("html").getAttribute("data-least-font"));
      const zoom = await cards(page)
        .first()
        .evaluate((option: HTMLElement) => option.getBoundingClientRect().height / option.offsetHeight);
      expect(least * zoom).toBeGreaterThanOrEqual(11);
    };
    await app.visit("mode=kernel");
    await expectLegible();
    await app.button("Unfold all").click();
    await expect(cards(page, /: kernel/)).toHaveCount(11);
    await expectLegible();
    await app.open(["public/examples/esimd.bc"]);
    await expect(card(page, "attenuate")).toHaveCount(1);
    await expectLegible();
    await app.open({ "many.ll": kernelsSharingHelper(templateInstances(40)) });
    await expect(card(page, "Image overhead")).toHaveCount(1);
    await expectLegible();
  });
}

test("a finding lights its evidence", async ({ app, page }) => {
  await app.visit("example=undefined-function");
  await expect(card(page, "checksum")).toHaveAccessibleName(/has a finding$/);
  await app.section("Findings").getByRole("button").first().click();
  await expect(uses(page, /^Verify calls is_intact/)).toHaveAccessibleName(/lit in/);
  await expect(card(page, "BackOff")).not.toHaveAccessibleName(/lit/);
});

test("the picture is exported as PNG and as DOT", async ({ app, page }) => {
  await app.visit();
  await middleOf(card(page, "wrap"));
  const png = await app.download(() => app.choose("Export graph", "PNG picture"));
  expect([png.name, png.bytes.toString("latin1", 1, 4)]).toEqual(["orbits-graph.png", "PNG"]);
  expect(png.bytes.readUInt32BE(16)).toBeGreaterThan(1200);
  const bluePixels = await page.evaluate(
    async ([bytes, blue]) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d")!;
      context.drawImage(image, 0, 0);
      const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
      return pixels.filter((pixel) => blue.every((value, byte) => ((pixel >> (8 * byte)) & 0xff) === value)).length;
    },
    [[...png.bytes], BLUE],
  );
  expect(bluePixels, "a kernel's tab").toBeGreaterThan(1000);
  const dot = await app.download(() => app.choose("Export graph", "DOT for Graphviz"));
  expect(dot.bytes.toString()).toContain('label="wrap ×2\\nimage 1, image 2"');
});

test("Back and Forward retrace the way through the graph", async ({ app, page }) => {
  await app.visit();
  await doubleClick(card(page, "gravity"));
  await expect(crumbs(page)).toHaveText(/Whole module\s*gravity$/);
  await app.select("wrap");
  await expect(crumbs(page)).toHaveText(/Whole module\s*gravity\s*wrap$/);

  await page.goBack();
  await expect(crumbs(page)).toHaveText(/Whole module\s*gravity$/);
  await page.goBack();
  await expect(crumbs(page)).toBeHidden();
  await expect(card(page, "gravity")).toHaveAttribute("aria-selected", "true");
  await page.goBack();
  await expect(card(page, "gravity")).toHaveAttribute("aria-selected", "false");
  for (let step = 0; step < 3; step++) await page.goForward();
  await expect(crumbs(page)).toHaveText(/Whole module\s*gravity\s*wrap$/);
  await expect(card(page, "wrap")).toHaveAttribute("aria-selected", "true");
});

test("one press of Escape undoes one thing", async ({ app, page }) => {
  await app.visit("symbol=_ZL6softenf");
  await app.button("Focus in graph").click();
  await app.button("Select nothing").click();
  await app.open({ "empty.ll": "" });
  await expect(app.alert).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(app.alert).toBeHidden();
  // The worker answers in order, so a picture asked for by that press has come before this one.
  await app.mode("None").check();
  await expect(card(page, "soften")).toHaveAccessibleName(/image 0 \(blue\)$/);
  await expect(crumbs(page)).toContainText("soften");
  await page.keyboard.press("Escape");
  await expect(crumbs(page)).toBeHidden();
});
