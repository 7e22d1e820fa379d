import { readdirSync, readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { cards, expect, expectNoViolations, test } from "./app.ts";

const LESSONS = readdirSync("lessons")
  .filter((folder) => /^\d/.test(folder))
  .sort()
  .map((folder) => JSON.parse(readFileSync(`lessons/${folder}/lesson.json`, "utf8")));

const panelOf = (page: Page) => page.getByRole("region", { name: "Lesson", exact: true });
const addressOf = (page: Page) => Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));

test("takes every lesson to its end by keyboard, with wrong and right answers", async ({ app, page }) => {
  test.slow();
  const panel = panelOf(page);
  const press = (name: string) => panel.getByRole("button", { name, exact: true }).press("Enter");

  /** A wrong answer differs in its last box alone. */
  async function predict(answer: string[], isRight: boolean) {
    const boxes = await panel.getByRole("checkbox").all();
    for (const box of boxes) {
      const label = await box.evaluate((input) => input.parentElement.textContent.replace(/^\d+ /, "").trim());
      if (answer.includes(label) !== (!isRight && box === boxes.at(-1))) await box.press("Space");
    }
    await press("Check");
    await expect(panel).toContainText(isRight ? "Right." : "Not quite");
    await expect(panel.getByText(/^You (left it out|ticked it)/)).toHaveCount(isRight ? 0 : 1);
  }

  await page.emulateMedia({ reducedMotion: "reduce" });
  await app.visit();
  await app.button("Learn").press("Enter");
  const links = page.getByRole("list", { name: "Lessons" }).getByRole("link");
  await expect(links).toHaveCount(LESSONS.length);
  await links.first().press("Enter");
  await expect(panel.getByRole("heading").first()).toBeFocused();

  for (const lesson of LESSONS) {
    await expect(panel.getByRole("heading", { name: lesson.title })).toBeVisible();
    for (const [index, { source, code, question }] of lesson.steps.entries()) {
      await expect(panel).toContainText(`Step ${index + 1} of`);
      for (const [pane, { mark }] of [source, code].entries())
        if (mark) await expect(panel.getByRole("textbox").nth(pane).getByRole("mark").first()).toBeInViewport();
      // Each size and number of images in the text is on the screen too.
      const text = await panel.getByRole("paragraph").first().textContent();
      for (const figure of text.match(/~[\d.]+\s[kM]?B|\d+ images?/g) ?? [])
        await expect(app.summary.or(app.images).filter({ hasText: figure }).first(), figure).toBeVisible();
      if (question) {
        await predict(question.answer, false);
        await press("Try again");
        await predict(question.answer, true);
      }
      const isLast = index === lesson.steps.length - 1;
      await press(!isLast ? "Next" : lesson === LESSONS.at(-1) ? "Finish" : "Next lesson");
    }
  }
  await expect(panel).toBeHidden();
  await expect(app.alert).toBeHidden();
});

test("a step sets the page, and an answer is explained by the engine's chain", async ({ app, page }) => {
  const panel = panelOf(page);
  await app.visit("lesson=helpers&step=2");
  await expect(app.mode("None")).toBeChecked();
  await expect(panel.getByRole("textbox", { name: "SYCL source" })).toContainText("limit(*t * 4)");
  await expect(panel.getByRole("textbox", { name: "IR of Draw" })).toContainText("@_Z5limitf");
  await expectNoViolations(page);

  // The question stays about its own split.
  await app.mode("Per source").check();
  await app.expectImages(2);
  await panel.getByRole("checkbox", { name: "Reset" }).check();
  await app.button("Check").click();
  await expect(app.mode("Per kernel")).toBeChecked();
  await expect(app.inspector.getByRole("heading").first()).toHaveText("limit");
  await expect(panel.getByRole("listitem")).toHaveText([
    /Convert.*Yes.*You left it out.*Convert calls celsius, which calls limit/,
    /Reset.*No.*You ticked it. No chain of uses leads from Reset to limit/,
    /Draw.*Yes.*Draw calls limit/,
  ]);
  await expectNoViolations(page);

  await app.button("Next").click();
  await expect(panel).toContainText("there are 2 copies");
  await expect(page.getByRole("tab", { name: "Modules" })).toHaveAttribute("aria-selected", "true");
});

test("the address holds the step, and Back returns to it", async ({ app, page }) => {
  const panel = panelOf(page);
  await app.visit("lesson=variables&step=4");
  await app.mode("None").check();
  await expect.poll(() => addressOf(page)).toMatchObject({ lesson: "variables", step: "4", mode: "none" });
  await page.reload();
  await expect(panel).toContainText("Step 4 of 4");
  await expect(app.mode("None")).toBeChecked();

  await app.button("Next lesson").click();
  await expect(panel).toContainText("keeping fp64 apart");
  await page.goBack();
  await expect(panel).toContainText("Step 4 of 4");

  await app.choose("Examples", "ESIMD and invoke_simd");
  await expect(panel).toBeHidden();
  await expect.poll(() => addressOf(page).example).toBe("esimd");
  expect(addressOf(page).lesson).toBeUndefined();
  await page.goBack();
  await app.button("Close the lesson").click();
  await expect(app.button("Learn")).toBeFocused();
  await expect.poll(() => addressOf(page).lesson).toBeUndefined();

  await page.goto("./#lesson=knitting");
  await expect(app.alert).toContainText('There is no lesson named "knitting"');
});

test("the step-through and the playground open from a lesson", async ({ app, page }) => {
  const panel = panelOf(page);
  await app.visit("lesson=clean-up&step=4");
  await app.button("Step through how it is made").click();
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
  await panel.getByRole("button", { name: "Next lesson" }).click();
  await expect(panel).toContainText("thermometer_0.sym");
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeHidden();
  await app.choose("Playground", "Edit thermometer.bc");
  await expect(panel).toBeHidden();
  await app.expectImages(3);
});

test("a double click stops at the question, and then at its verdict", async ({ app, page }) => {
  const panel = panelOf(page);
  await app.visit("lesson=helpers");
  await app.button("Next").dblclick({ delay: 150 });
  await panel.getByRole("checkbox", { name: "Draw" }).check();
  await app.button("Check").dblclick({ delay: 150 });
  await expect(panel).toContainText("Not quite");
  await expect(panel).toContainText("Step 2 of");
});

test("Next takes the graph back to the whole module", async ({ app, page }) => {
  await app.visit("lesson=helpers");
  await cards(page, /^Draw/).press("Enter");
  await app.inspector.getByRole("button", { name: /^Focus/ }).click();
  await expect(cards(page, /^Reset/)).toHaveCount(0);
  await app.button("Next").click();
  await expect(cards(page, /^Reset/)).toHaveCount(1);
});

test("a phone shows a step's text together with what it speaks of", async ({ app, page }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  const panel = panelOf(page);
  const expectAboveText = async (subject: Locator) => {
    await expect(subject).toBeInViewport({ ratio: 0.99 });
    const [box, title] = [await subject.boundingBox(), await panel.getByRole("heading").first().boundingBox()];
    expect(box!.y + box!.height).toBeLessThanOrEqual(title!.y);
  };
  await app.visit("lesson=helpers");
  await expect(panel.getByText("The program has grown")).toBeInViewport({ ratio: 1 });
  await expectAboveText(page.getByRole("tabpanel"));
  await app.button("Next").click();
  await app.button("Show the answer").click();
  await expectAboveText(panel.getByRole("group", { name: "Reasons" }));
  await app.button("Next").click();
  await expectAboveText(page.getByRole("tabpanel"));

  await app.visit("lesson=entry-points");
  await expectAboveText(panel.getByRole("mark").last());
});

test("terms are defined in place, also on a phone", async ({ app, page }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await page.emulateMedia({ colorScheme: "dark" });
  await app.visit("lesson=why-split");
  await panelOf(page).getByRole("button", { name: "kernel" }).press("Enter");
  await expect(page.getByRole("dialog", { name: "kernel" })).toContainText("the CPU launches and the GPU runs");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expectNoViolations(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);

  await app.button("All lessons").click();
  await page.getByText("Glossary").click();
  await expectNoViolations(page);
});
