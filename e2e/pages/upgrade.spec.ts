import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, relative } from "node:path";
import { App, expect, kernelsSharingHelper, test as base } from "./app.ts";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

function filesIn(folder: string): Map<string, Buffer> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return new Map(paths.map((path) => [relative(folder, path), readFileSync(path)]));
}

const current = () => filesIn(`node_modules/.cache/site-${process.env.PORT ?? 4317}`);

/** The same build with another name for every script, as any release has. */
function earlier(): Map<string, Buffer> {
  const files = current();
  const scripts = [...files.keys()].flatMap((path) => /^assets\/(.*)\.js$/.exec(path)?.[1] ?? []);
  const mention = new RegExp(`(${scripts.join("|")})\\.js`, "g");
  const renamed = (text: string) => text.replace(mention, "$1-old.js");
  return new Map(
    [...files].map(([path, bytes]) => [
      renamed(path),
      /\.(js|html)$/.test(path) ? Buffer.from(renamed(`${bytes.toString()}`)) : bytes,
    ]),
  );
}

/** A static host whose files the test replaces. */
const test = base.extend<{ site: { url: string; files?: Map<string, Buffer> } }>({
  async site({ baseURL }, run) {
    const { hostname } = new URL(baseURL);
    const site = { url: "", files: undefined };
    const server = createServer(({ url, socket }, response) => {
      if (!site.files) return socket.destroy();
      const path = url.split("?")[0].slice(1) || "index.html";
      const headers = { "content-type": TYPES[extname(path)] ?? "application/octet-stream" };
      response.writeHead(site.files.has(path) ? 200 : 404, headers).end(site.files.get(path));
    });
    await new Promise((resolve) => server.listen(0, hostname, resolve));
    site.url = `http://${hostname}:${server.address().port}/`;
    await run(site);
    server.close().closeAllConnections();
  },
});

const mainScript = (files: Map<string, Buffer>) =>
  /src="(\.\/assets\/.*?)"/.exec(files.get("index.html").toString())[1];

async function visitOnce({ page, summary }: App, url: string): Promise<void> {
  await page.goto(url);
  await expect(summary).toContainText("image");
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
}

async function expectWorking(app: App): Promise<void> {
  await app.open({ "mine.ll": kernelsSharingHelper(["first"]) });
  await expect(app.page).toHaveTitle(/mine\.ll/);
  await app.page.getByRole("tab", { name: "Code" }).click();
  await expect(app.code.first()).toContainText("first");
}

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  for (const [name, build] of [
    ["an earlier build", earlier],
    ["0.1.0", () => filesIn(process.env.FIRST_RELEASE)],
  ] as const) {
    test(`the first visit after an upgrade from ${name} gets the new one, and an open tab goes on`, async ({
      app,
      page,
      context,
      site,
    }) => {
      test.skip(name === "0.1.0" && !existsSync(process.env.FIRST_RELEASE ?? ""), "FIRST_RELEASE names its dist/app");
      site.files = build();
      await visitOnce(app, site.url);
      await app.open({ "kept.ll": kernelsSharingHelper(["kept"]) });
      await expect(page).toHaveTitle(/kept\.ll/);
      await expect(page).not.toHaveURL(/example=/);

      site.files = current();
      const later = new App(await context.newPage());
      const link = "#v=1&example=orbits&tool=post-link&mode=kernel&view=modules&symbol=_Z8distanceRK4BodyS1_";
      await later.page.goto(site.url + link);
      await later.page.bringToFront();
      await expect(later.page.locator("script[type=module]")).toHaveAttribute("src", mainScript(site.files));
      await expect(later.inspector).toContainText("of 11 images");
      await expect(later.page).toHaveURL(site.url + link);
      await expectWorking(later);

      await expect(page).toHaveTitle(/kept\.ll/);
      await expectWorking(app);

      // Without the server, some whole build still opens.
      site.files = undefined;
      await later.page.goto(`${site.url}?again#example=orbits`);
      await later.expectImages(5);
    });
  }

  test("a reload after the server has stopped says so, and shows no example", async ({ app, page, site }) => {
    site.files = current();
    await visitOnce(app, site.url);
    site.files = undefined;
    await page.goto(`${site.url}?token=gone`);
    await expect(app.alert).toContainText("has stopped");
    await expect(app.summary).toBeEmpty();
  });
});

test("a script that is gone is not taken for a lack of memory", async ({ app, page, site }) => {
  site.files = new Map([...current()].filter(([path]) => !path.includes("split.worker")));
  await page.goto(site.url);
  await expect(app.alert).toContainText("could not be loaded");
  await expect(app.alert).not.toContainText("memory");
});
