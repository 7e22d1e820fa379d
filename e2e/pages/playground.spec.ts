import { App, cards, expect, expectNoViolations, kernelsSharingHelper, test } from "./app.ts";

const editorOf = ({ page }: App) => page.getByRole("textbox", { name: "IR", exact: true });

const KERNEL = 'define spir_kernel void @secret(ptr %p) "sycl-module-id"="c.cpp" { ret void }\n';

async function openStarter(app: App) {
  await app.visit();
  await app.choose(/^Playground/, "Start with a small module");
  await expect(editorOf(app)).toContainText("@glow");
  await app.expectImages(2);
}

async function typeAtTop(app: App, text: string) {
  await editorOf(app).press("ControlOrMeta+Home");
  await app.page.keyboard.insertText(text);
}

test("the split follows the text, and the mode, selection and canvas stay", async ({ app, page }) => {
  await openStarter(app);
  await app.mode("Per kernel").click();
  await app.expectImages(3);
  await app.select("square");
  const canvas = await page.getByRole("group", { name: "Picture" }).elementHandle();
  const steps = await page.evaluate(() => history.length);

  await editorOf(app).press("ControlOrMeta+Home");
  await page.keyboard.type("define spir_kernel void @extra(ptr %p) #1 {\ncall void @square(ptr %p)\nret void\n}\n");
  await app.expectImages(4);
  await expect(cards(page, /^extra/)).toHaveCount(1);
  await expect(app.inspector.getByRole("heading").first()).toContainText("square");
  await expect(app.section("Used by")).toContainText("extra");
  await expect(editorOf(app)).toBeFocused();
  expect(await canvas!.evaluate((element) => element.isConnected)).toBe(true);
  expect(await page.evaluate(() => history.length)).toBe(steps);
  expect(page.url()).not.toMatch(/ir=|extra|square/);
});

test("a typing mistake is marked in place, and the last good picture stays", async ({ app, page }) => {
  await openStarter(app);
  for (const [line, marked, hint] of [
    ["cal void @halve(ptr %p)", "cal", "Did you mean call?"],
    ["call void @havle(ptr %p)", "@havle", "Did you mean @halve?"],
    ["call void @halve(ptr %q)", "%q", "Did you mean %p?"],
    ["store banana", "banana", "store float 0.5, ptr %p"],
    ["store float 0.5f, ptr %p", "0.5f", "no suffix"],
    ["br label %nowhere next:", "%nowhere", "label"],
  ]) {
    await typeAtTop(app, `define spir_kernel void @k(ptr %p) "sycl-module-id"="c.cpp" {\n${line}\nret void }\n`);
    await expect(app.alert).toContainText(new RegExp(`Line 2 .*${marked}`));
    await expect(app.alert).toContainText(hint);
    await expect(page.locator(".cm-lintRange-error")).toHaveText(marked);
    await app.expectImages(2);
    await expect(cards(page, /^glow/)).toHaveCount(1);
    await page.keyboard.press("ControlOrMeta+z");
    await expect(app.alert).toBeHidden();
  }

  await typeAtTop(app, KERNEL.replace("ret void", "rte void"));
  await app.alert.getByRole("button", { name: "Line 1" }).click();
  await expectNoViolations(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await expectNoViolations(page);
  await page.keyboard.type("ret");
  await app.expectImages(3);
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("what was typed outlasts a view, a reload with a mistake, and other files", async ({ app, page }) => {
  await openStarter(app);
  await typeAtTop(app, KERNEL);
  await app.expectImages(3);
  await page.getByRole("tab", { name: "Modules" }).click();
  await typeAtTop(app, "oops\n");
  await page.reload();
  await expect(editorOf(app)).toContainText(/oops.*@secret/);
  await expect(app.alert).toContainText("Line 1");
  await app.expectImages(3);

  await app.open({ "other.ll": kernelsSharingHelper(["other"]) });
  await expect(editorOf(app)).toBeHidden();
  await app.choose(/^Playground/, "Edit other.ll");
  await typeAtTop(app, "; a second draft\n");
  await app.choose(/^Playground/, "Continue starter.ll");
  await expect(editorOf(app)).toContainText(/oops.*@secret/);

  await app.choose("Delete…", "Delete this draft");
  await app.button(/^Playground/).click();
  await expect(page.getByRole("menuitem", { name: /Continue/ })).toHaveText([/other\.ll/]);
});

test("two tabs that edit one draft both keep their text", async ({ app, page, context }) => {
  await openStarter(app);
  await typeAtTop(app, "; both\n");
  const other = new App(await context.newPage());
  await other.visit("playground=1");
  await typeAtTop(other, "; second\n");
  await typeAtTop(app, "; first\n");
  await other.page.close();
  await app.button(/^Playground/).click();
  await expect(page.getByRole("menuitem", { name: /Continue/ })).toHaveCount(2);
  // Which of the two was saved last is a matter of timing.
  const texts = await page.evaluate(() => Object.values(localStorage).join());
  for (const start of ["; first", "; second"]) expect(texts).toContain(`${start}\\n; both`);
});

test("deleting a draft spares the newer version that another tab has saved", async ({ app, page, context }) => {
  await openStarter(app);
  await typeAtTop(app, "; older\n");
  // Each check saves the draft again, until the text is known to be good.
  await expect.poll(() => page.evaluate(() => Object.values(localStorage).join())).not.toContain("lastGood");
  const other = new App(await context.newPage());
  await other.visit("playground=1");
  await typeAtTop(other, "; newer\n");
  await other.page.close();

  await app.choose("Delete…", "Delete this draft");
  await app.choose(/^Playground/, "Continue starter.ll");
  await expect(editorOf(app)).toContainText(/; newer.*; older/);
  await app.choose("Delete…", "Delete this draft");
  await app.button(/^Playground/).click();
  await expect(page.getByRole("menuitem", { name: /Continue/ })).toHaveCount(0);
});

test("a draft that 0.1.0 stored opens whole, though it has a mistake which that version let pass", async ({
  app,
  page,
}) => {
  const text = KERNEL.replace("ret void", "store float 0.5f, ptr %p\nret void");
  await app.visit();
  await page.evaluate((stored) => localStorage.setItem(stored.id, JSON.stringify(stored)), {
    id: "splitscope-draft-k3x9",
    name: "mine.ll",
    text,
    savedAt: 1_790_000_000_000,
  });
  await app.choose(/^Playground/, "Continue mine.ll");
  await expect(app.alert).toContainText("0.5f");
  await app.expectImages(1);
  expect((await app.download(() => app.button("Download the text").click())).bytes.toString()).toBe(text);
});

test("Tab indents, Escape and Tab leave, and typing never reaches the page's keys", async ({ app, page }) => {
  await openStarter(app);
  const firstLine = editorOf(app).locator(".cm-line").first();
  await expect(editorOf(app)).toBeFocused();
  await page.keyboard.press("Tab");
  await page.keyboard.type(";1m");
  await expect.poll(() => firstLine.textContent()).toMatch(/^ {2};1m; Edit/);
  await page.keyboard.press("Shift+Tab");

  for (const beside of [
    page.locator(".cm-lineNumbers").getByText("3", { exact: true }),
    page.getByText("Tab indents"),
  ]) {
    await beside.click();
    await page.keyboard.type("4t");
  }
  await expect.poll(() => firstLine.textContent()).toMatch(/^;1m4t4t; Edit/);
  await expect(app.mode("Auto")).toBeChecked();
  await expect(page.getByRole("tab", { name: "Graph" })).toHaveAttribute("aria-selected", "true");

  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(editorOf(app)).not.toBeFocused();
  await page.keyboard.press("4");
  await expect(app.mode("Per kernel")).toBeChecked();
});

test("the editor keeps the focus while a step-through follows the edits", async ({ app, page }) => {
  await openStarter(app);
  await app.images.first().click();
  await app.button("Step through how it is made").click();
  await expect(page.getByRole("slider", { name: "Step" })).toBeFocused();
  await typeAtTop(app, KERNEL);
  await app.expectImages(3);
  await expect(page.getByRole("status", { name: "This step" })).toContainText("starts");
  await expect(editorOf(app)).toBeFocused();
});

test("a shared link reopens the text in a new profile", async ({ app, page, browser }) => {
  await openStarter(app);
  await app.mode("Per kernel").click();
  await typeAtTop(app, KERNEL);
  await app.expectImages(4);
  await app.select("secret");
  await app.button("Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();

  const profile = await browser.newContext();
  const guest = new App(await profile.newPage());
  await guest.page.goto(link);
  await expect(editorOf(guest)).toContainText(KERNEL.trim());
  await guest.expectImages(4);
  await expect(guest.inspector.getByRole("heading").first()).toContainText("secret");
  await guest.page.reload();
  await expect(editorOf(guest)).toContainText(KERNEL.trim());
  await profile.close();
});

test("opens bitcode as text, survives losing every symbol in each view, and states its limit", async ({
  app,
  page,
}) => {
  await app.visit("example=orbits&symbol=_Z8distanceRK4BodyS1_");
  await app.choose(/^Playground/, "Edit orbits.bc");
  await expect(editorOf(app)).toContainText("target triple");
  await app.expectImages(5);
  await expect(app.inspector.getByRole("heading").first()).toContainText("distance");

  for (const view of ["Graph", "Modules", "Duplicates", "Compare", "Code"]) {
    await page.getByRole("tab", { name: view }).click();
    await app.select("distance");
    await editorOf(app).press("ControlOrMeta+a");
    await page.keyboard.insertText(KERNEL);
    await app.expectImages(1);
    await expect(app.images.first()).toContainText("c.cpp");
    await expect(app.alert).toBeHidden();
    await page.keyboard.press("ControlOrMeta+z");
    await app.expectImages(5);
  }

  await app.open({ "big.ll": kernelsSharingHelper(Array.from({ length: 6000 }, (_, i) => `k${i}`)) });
  await app.expectImages(1);
  await app.choose(/^Playground/, "Edit big.ll");
  await expect(app.alert).toContainText("too long for the playground, which takes 500 kB");
});
