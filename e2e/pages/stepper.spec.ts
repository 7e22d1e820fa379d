import { type App, cards, expect, expectNoViolations, test } from "./app.ts";

function stepperOf({ page }: App) {
  const panel = page.getByRole("region", { name: "Step through" });
  return {
    panel,
    sentence: panel.getByRole("status", { name: "This step" }),
    slider: panel.getByRole("slider", { name: "Step" }),
    phase: (name: string) => panel.getByRole("button", { name, exact: true }),
    cards: (name: RegExp) => cards(page, name),
  };
}

async function start(app: App) {
  await app.button("Step through how it is made").click();
  await expect(stepperOf(app).sentence).toContainText(/starts/);
  return stepperOf(app);
}

const PROGRAM = `target triple = "spir64-unknown-unknown"
@spare = internal addrspace(1) global i32 0
define linkonce_odr spir_func void @leaf() { ret void }
define linkonce_odr spir_func void @branch() {
  call spir_func void @leaf()
  ret void
}
define spir_kernel void @tree() "sycl-module-id"="a.cpp" {
  call spir_func void @branch()
  ret void
}
define spir_kernel void @rock() "sycl-module-id"="b.cpp" { ret void }`;

async function openProgram(app: App, fragment: string) {
  await app.visit(fragment);
  await app.open({ "garden.ll": PROGRAM });
  await app.expectImages(2);
  await app.images
    .filter({ hasText: /tree|a\.cpp/ })
    .first()
    .click();
  return start(app);
}

test("steps through an image to what its file defines", async ({ app }) => {
  const { panel, sentence, cards } = await openProgram(app, "mode=kernel");
  for (const [words, card] of [
    ["tree is a kernel, so it is a root", /^tree.*current/],
    ["tree calls branch, so branch is needed too.", /^branch.*current/],
    ["branch calls leaf, so leaf is needed too.", /^leaf.*current/],
    ["the 3 definitions reached are copied", /^leaf.*reached/],
    ["branch becomes internal", /^branch.*current/],
    ["leaf becomes internal", /^leaf.*current/],
    ["is finished", /^rock.*waiting/],
  ] as const) {
    await app.button("Step forward").click();
    await expect(sentence).toContainText(words);
    await expect(cards(card)).toHaveCount(1);
  }

  const { bytes } = await app.download(() => app.button(/^Download .*\.ll$/).click());
  const written = [...bytes.toString().matchAll(/^define .*@(\w+)\(/gm)].map(([, name]) => String(name)).sort();
  expect((await sentence.getByRole("link").allTextContents()).slice(1).sort()).toEqual(written);
  await expect(cards(/reached/)).toHaveCount(written.length);
  await expect(panel).toContainText(`holds ${written.length} definitions`);

  await sentence.getByRole("link", { name: "leaf" }).click();
  await expect(app.inspector.getByRole("heading", { name: "leaf" })).toBeVisible();
  await app.button("Step back").click();
  await expect(sentence).toContainText("leaf becomes internal");
  await app.button("Stop stepping").click();
  await expect(cards(/waiting|reached|current/)).toHaveCount(0);
});

test("works by keys and with reduced motion, and shows a deletion", async ({ app, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const { panel, sentence, slider, phase, cards } = await openProgram(app, "tool=igc");
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await expect(sentence).toContainText("spare is deleted: nothing that stays uses it");
  await expect(cards(/^spare.*deleted/)).toHaveCount(1);
  await page.keyboard.press("PageUp");
  await expect(phase("Copy")).toHaveAttribute("aria-current", "step");
  await expect(cards(/^spare.*reached/)).toHaveCount(1);

  await page.keyboard.press("p");
  await expect(sentence).toContainText("is finished");
  await expect(panel.getByRole("button", { name: "Play" })).toBeVisible();
  await page.keyboard.press("Home");
  await page.keyboard.press("p");
  await panel.getByRole("button", { name: "Pause" }).click();
  const paused = await slider.inputValue();
  await page.waitForTimeout(2000);
  await expect(slider).toHaveValue(paused);

  await page.keyboard.press("Escape");
  await expect(panel).toBeHidden();
  await expect(app.button("Step through how it is made")).toBeFocused();
});

test("shows ESIMD code parted and joined, and follows a change of mode", async ({ app, page }) => {
  await app.visit("example=esimd&mode=none&toggle=splitEsimd&image=0");
  const { sentence, phase } = await start(app);
  await expect(sentence).toContainText("a copy of all of it");
  await phase("ESIMD half").click();
  await expect(sentence).toContainText("the image is parted");
  await phase("Join").click();
  await expect(sentence).toContainText("linked into one image again");
  await app.button("Step forward").click();
  await expect(sentence).toContainText("gains the suffix .esimd");
  await expectNoViolations(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await expectNoViolations(page);

  await app.mode("Per kernel").click();
  await expect(sentence).toContainText("starts empty");
});

test("scrubs through 100,000 steps, drawing only the symbols at hand", async ({ app }) => {
  const link = (i: number) => `define void @f${i}() {\n  call void @f${i + 1}()\n  ret void\n}\n`;
  const kernel = 'define spir_kernel void @k() "sycl-module-id"="a.cpp" {\n  call void @f0()\n  ret void\n}\n';
  const chain = Array.from({ length: 50_000 }, (_, i) => link(i)).join("");
  await app.visit("mode=kernel");
  await app.open({ "chain.ll": `${kernel}${chain}declare void @f50000()` });
  await app.expectImages(1);
  await app.images.first().click();
  const { panel, sentence, slider, cards } = await start(app);
  await expect(panel).toContainText("of 100,003");
  await slider.fill("30002");
  await expect(sentence).toContainText("f29999 calls f30000");
  await expect(cards(/^f30000.*current/)).toHaveCount(1);
  expect(await cards(/./).count()).toBeLessThanOrEqual(16);
  await slider.press("End");
  await expect(panel).toContainText("holds 50,001 definitions");
  await expect(cards(/^k\b/)).toHaveCount(1);
  await expect(cards(/waiting|not in the selected image/)).toHaveCount(0);
});
