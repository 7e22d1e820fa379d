import { expect, test } from "./app.ts";

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("the site works offline after one visit, even parts that the visit did not use", async ({
    app,
    page,
    context,
  }) => {
    await app.visit();
    await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
    await context.setOffline(true);
    await page.goto("about:blank");
    await app.visit("example=virtual-functions");
    await app.images.first().click();
    await page.getByRole("tab", { name: "Code" }).click();
    await expect(app.code.first()).toContainText("define");
  });
});

test("the site works under any base path, within its content policy, and asks no other host", async ({
  app,
  page,
  context,
  baseURL,
}) => {
  const base = `${baseURL}some/folder/`;
  const strays = [];
  await context.route("**/*", async (route) => {
    const url = route.request().url();
    if (url.startsWith(base))
      return route.fulfill({ response: await route.fetch({ url: url.replace(base, baseURL) }) });
    strays.push(url);
    return route.abort();
  });
  page.on("console", (message) => message.text().includes("Content Security Policy") && strays.push(message.text()));
  await page.goto(base);
  await app.expectImages(5);
  await app.select("distance");
  for (const tab of await page.getByRole("tab").all()) await tab.click();
  await expect(app.code.first()).toContainText("define");
  await app.downloadZip();
  expect(strays).toEqual([]);
  await context.unrouteAll({ behavior: "ignoreErrors" });
});

test("the content policy stops a request to another origin", async ({ app, page, baseURL }) => {
  await app.visit();
  const blocked = await page.evaluate(
    (url) =>
      new Promise((resolve) => {
        document.addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        fetch(url, { mode: "no-cors" }).then(
          () => resolve("sent"),
          () => {},
        );
      }),
    baseURL.replace("127.0.0.1", "localhost"),
  );
  expect(blocked).toBe("connect-src");
});
