import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { BASE, NEXT } from "../fixtures/builds.ts";
import { type App, cards, expect, expectNoViolations, kernelsSharingHelper } from "./app.ts";
import { test } from "./command.ts";

/** Opens it with the network off. Gives all that it asks for besides itself, and all that it complains of. */
async function openFromDisk(page: Page, path: string): Promise<string[]> {
  const [url, faults] = [pathToFileURL(path).href, [] as string[]];
  await page.context().setOffline(true);
  page.on("request", (it) => it.url().startsWith(url) || /^(?:blob|data):/.test(it.url()) || faults.push(it.url()));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.goto(url);
  return faults;
}

async function saveReport(app: App, path: string): Promise<void> {
  writeFileSync(path, (await app.download(() => app.choose("Download format", "Report (.html)"))).bytes);
}

const tab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true });

test("a report opens from disk on the sender's screen, and every tab equals the original's", async ({
  app,
  page,
  command,
}) => {
  const path = join(command.folder, "sent.html");
  async function screens(): Promise<string[]> {
    const texts = [];
    for (const [name, sign] of Object.entries({
      Modules: /blur.*kernels/,
      Duplicates: /Inlined/,
      Compare: /Per source/,
      Size: /Image overhead/,
    })) {
      await tab(page, name).click();
      await expect(page.getByRole("tabpanel")).toContainText(sign);
      await expect(page.locator(".asking")).toHaveCount(0);
      texts.push((await page.getByRole("tabpanel").textContent())!);
    }
    return [...texts, (await app.summary.textContent())!];
  }
  await app.visit("example=duplicates&mode=kernel");
  const original = await screens();
  await saveReport(app, path);

  const faults = await openFromDisk(page, path);
  await expect(tab(page, "Size")).toHaveAttribute("aria-selected", "true");
  await expect(app.mode("Per kernel")).toBeChecked();
  await expect(page.getByText("but no IR and no source text")).toBeVisible();
  await expect(app.button(/Learn|Examples/)).toHaveCount(0);
  expect(await screens()).toEqual(original);
  await expectNoViolations(page);

  await app.mode("None").click();
  await app.expectImages(1);
  await tab(page, "Graph").click();
  await expect(cards(page).first()).toBeAttached();
  await tab(page, "Code").click();
  await expect(page.getByRole("tabpanel")).toContainText("A saved report holds no code");
  await app.button("Download all").click();
  await expect(app.alert).toContainText("open the files that the report was made from");

  // The recipient passes it on, as they see it.
  await saveReport(app, join(command.folder, "again.html"));
  expect(faults).toEqual([]);
  await page.goto(pathToFileURL(join(command.folder, "again.html")).href);
  await app.expectImages(1);
});

test("a report keeps the sender's what-if, launch log and selection, and a reload the reader's mode", async ({
  app,
  page,
  command,
}) => {
  const path = join(command.folder, "sent.html");
  await app.visit("example=orbits&mode=kernel");
  await app.open({ "a.ll": kernelsSharingHelper(["first", "second", "third"]) });
  await app.expectImages(3);
  await app.open({ "run.log": "first\n" });
  await expect(page.getByRole("tabpanel")).toContainText("run.log");
  await app.select("third");
  await app.button("Leave it out").click();
  await app.expectImages(2);
  await app.select("second");
  await saveReport(app, path);

  await openFromDisk(page, path);
  await app.expectImages(2);
  await expect(page.getByRole("tabpanel")).toContainText("run.log");
  await expect(app.inspector.getByRole("heading").first()).toContainText("second");
  await app.mode("None").click();
  await app.expectImages(1);
  await page.reload();
  await app.expectImages(1);
});

test("names stay text in a report", async ({ app, page, command }) => {
  const name = "</script><img src=x onerror=alert(1)><!--$&";
  writeFileSync(join(command.folder, "<b>.ll"), kernelsSharingHelper([name, "plain"]));
  command.run("report", "<b>.ll", "--mode", "kernel", "--html", "a.html");
  const faults = await openFromDisk(page, join(command.folder, "a.html"));
  await app.select(name);
  await expect(page).toHaveTitle(/^<b>\.ll/);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
  expect(faults).toEqual([]);
});

test("a report of two builds opens on their changes, from disk and in the app", async ({ app, page, command }) => {
  writeFileSync(join(command.folder, "base.ll"), BASE);
  writeFileSync(join(command.folder, "next.ll"), NEXT);
  command.run("report", "base.ll", "--html", "base.html");
  command.run("diff", "base.html", "next.ll", "--html", "changes.html");
  const path = join(command.folder, "changes.html");
  for (const open of [() => app.visit().then(() => app.open([path])), () => openFromDisk(page, path)]) {
    await open();
    await expect(tab(page, "Changes")).toHaveAttribute("aria-selected", "true");
    await expect(page.getByRole("tabpanel")).toContainText("math.hpp:3");
    await expect(page.getByText("against base.ll")).toBeVisible();
  }
});

test("the server opens a report, and Share offers one where a link cannot hold the code", async ({
  app,
  page,
  command,
}) => {
  command.run("report", resolve("public/examples/orbits.bc"), "--mode", "kernel", "--html", "a.html");
  await page.goto(await command.serve("a.html"));
  await app.expectImages(11);

  const names = Array.from({ length: 6000 }, () => crypto.randomUUID());
  await app.mode("None").click();
  await app.open({ "large.ll": kernelsSharingHelper(names) });
  await expect(page).toHaveTitle(/large\.ll/);
  await app.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("too large for a link");
  expect((await app.download(() => app.button("Save report").click())).name).toBe("large-report.html");
});
