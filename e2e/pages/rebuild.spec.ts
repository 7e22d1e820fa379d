import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BASE, NEXT } from "../fixtures/builds.ts";
import { expect, kernelsSharingHelper } from "./app.ts";
import { test } from "./command.ts";

test("a rebuild of a folder is offered, and opens with its changes from the last", async ({ app, page, command }) => {
  const offer = page.getByRole("status", { name: "New build" });
  const rebuild = (text: string) => writeFileSync(join(command.folder, "build/kernels.ll"), text);
  mkdirSync(join(command.folder, "build"));
  rebuild(BASE);
  await page.goto(await command.serve("build"));
  await app.mode("Per kernel").click();
  await app.expectImages(8);

  rebuild(NEXT);
  await expect(offer).toBeVisible();
  await app.expectImages(8);
  await app.button("Open it with its changes").click();
  await expect(page.getByRole("tabpanel")).toContainText("math.hpp:3");
  await app.expectImages(9);
  await expect(offer).toBeHidden();

  rebuild(kernelsSharingHelper(["only"]));
  await app.button("Not now").click();
  await expect(offer).toBeHidden();
  await app.expectImages(9);
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("a reload shows the rebuilt file, also in downloads", async ({ app, page, command }) => {
    const rebuild = (name: string) => writeFileSync(join(command.folder, "app.ll"), kernelsSharingHelper([name]));
    rebuild("before");
    await page.goto(await command.serve("app.ll"));
    await app.select("before");
    await page.evaluate(() => navigator.serviceWorker.ready);

    rebuild("after");
    await page.reload();
    await app.select("after");
    const image = String((await app.downloadZip())["app_0.ll"]);
    expect(image).toContain("after");
    expect(image).not.toContain("before");
  });
});
