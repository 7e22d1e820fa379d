import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import type { Page } from "puppeteer-core";
import { findFirefox, launchFirefox } from "../../.ci/firefox.ts";
import { BASE, NEXT } from "../fixtures/builds.ts";
import { expect } from "./app.ts";
import { test as base } from "./command.ts";

const test = base.extend<{ firefox: Page }>({
  async firefox({ command }, give) {
    const browser = await launchFirefox(command.folder);
    const [page, errors] = [await browser.newPage(), [] as unknown[]];
    page.on("pageerror", (error) => errors.push(error));
    await give(page);
    await browser.close();
    expect(errors).toEqual([]);
  },
});

test.skip(!findFirefox(), "There is no Firefox.");
test.slow();

/** What a user does and sees, by the accessible names. */
function userOf(page: Page) {
  const textOf = (selector: string) =>
    page.$$eval(selector, (found) => found.map((it) => `${it.ariaLabel} ${it.textContent}`).join("\n"));
  const sees = (selector: string, text: string) => expect.poll(() => textOf(selector)).toContain(text);
  const press = (role: string, name: string) => page.locator(`::-p-aria([name="${name}"][role="${role}"])`).click();
  return {
    press,
    sees,
    seesImages: (count: number) => sees("[aria-label=Summary]", `${count} image`),
    async seesTabs(texts: Record<string, string>) {
      for (const [tab, text] of Object.entries(texts)) {
        await press("tab", tab);
        await sees("[role=tabpanel], [role=tabpanel] [role=option]", text);
      }
    },
    async selects(name: string) {
      await page.type("[aria-label=Search]", name);
      await sees("[aria-label=Matches]", name);
      await page.keyboard.press("Enter");
      await sees("[aria-label=Inspector] h2", name);
    },
  };
}

test("Firefox opens a file, switches modes, shows each tab, searches and downloads", async ({
  firefox,
  command,
  baseURL,
}) => {
  const user = userOf(firefox);
  await firefox.goto(`${baseURL}#example=esimd`);
  await user.sees(".input-title", "esimd");
  await (await firefox.$("input#open"))!.uploadFile(resolve("public/examples/orbits.bc"));
  await user.sees(".input-title", "orbits.bc");
  await user.press("radio", "None");
  await user.seesImages(1);
  await user.press("radio", "Per kernel");
  await user.seesImages(11);
  await user.seesTabs({
    Modules: "DrawSky",
    Size: "Image overhead",
    Duplicates: "gravity",
    Compare: "Per source",
    Graph: "gravity",
  });
  await user.selects("gravity");
  await user.seesTabs({ Code: "define" });

  await user.press("button", "Download all");
  const imagesSaved = () =>
    Object.keys(unzipSync(readFileSync(join(command.folder, "orbits.zip")))).filter((name) => name.endsWith(".bc"));
  await expect(() => expect(imagesSaved()).toHaveLength(11)).toPass({ timeout: 15_000 });
});

test("Firefox opens a report from disk, with the network off", async ({ firefox, command }) => {
  writeFileSync(join(command.folder, "base.ll"), BASE);
  writeFileSync(join(command.folder, "next.ll"), NEXT);
  command.run("diff", "base.ll", "next.ll", "--mode", "kernel", "--html", "changes.html");
  const [user, requests] = [userOf(firefox), [] as string[]];
  firefox.on("request", (request) => requests.push(request.url()));
  await firefox.setOfflineMode(true);
  await firefox.goto(pathToFileURL(join(command.folder, "changes.html")).href);
  expect(await firefox.evaluate(() => navigator.onLine)).toBe(false);

  await user.sees("[role=tabpanel]", "math.hpp:3");
  await user.seesImages(9);
  await user.press("radio", "None");
  await user.seesImages(1);
  await user.seesTabs({
    Modules: "attend",
    Size: "Image overhead",
    Duplicates: "dentical",
    Compare: "Per source",
    Graph: "attend",
    Code: "holds no code",
  });
  await user.selects("alibi");
  expect(requests.filter((url) => !/^(?:blob:|data:|file:.*changes\.html)/.test(url))).toEqual([]);
});
