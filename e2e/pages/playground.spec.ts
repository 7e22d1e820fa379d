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
    ["br label %nowhere next:", "%nowhere", "label"],
  ]) {
    await typeAtTop(app, `define spir_kernel void @k(ptr %p) "sycl-module-id"="c.cpp" {\n${line}\nret void }\n`);
    await expect(app.alert).toContainText(`Line 2 ${marked}`);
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
