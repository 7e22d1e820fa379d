import { appendFileSync, mkdirSync, readdirSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Route } from "@playwright/test";
import { zipSync } from "fflate";
import { packDeviceCode } from "../../core/files/device-pack.ts";
import { RECORDED } from "../fixtures/files/recorded.ts";
import { SHIPPED } from "../fixtures/shipped/recorded.ts";
import { expect, kernelsSharingHelper, test } from "./app.ts";

const TABLES = "e2e/pages/tables";
const imageFiles = readdirSync(TABLES)
  .filter((name) => name.startsWith("real_"))
  .map((name) => join(TABLES, name));

test("takes IR that is pasted or dropped", async ({ app, page }) => {
  await app.visit("mode=kernel");
  await page.evaluate(
    (text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    kernelsSharingHelper(["a", "b"]),
  );
  await app.expectImages(2);

  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "dropped"));
      return transfer;
    },
    kernelsSharingHelper(["a", "b", "c"]),
  );
  await app.inspector.dispatchEvent("dragover", { dataTransfer });
  await expect(page.getByText("Drop to split")).toBeVisible();
  await app.inspector.dispatchEvent("drop", { dataTransfer });
  await app.expectImages(3);
  await expect(page.getByText("Drop to split")).toBeHidden();
});

test("walks a dropped folder, and skips what is not device code", async ({ app, page }, { outputDir }) => {
  const folder = join(outputDir, "build");
  mkdirSync(join(folder, "deep"), { recursive: true });
  writeFileSync(join(folder, "a.ll"), kernelsSharingHelper(["a"]));
  writeFileSync(join(folder, "deep/b.ll"), kernelsSharingHelper(["b"]));
  writeFileSync(join(folder, "Makefile"), "all: app\n".repeat(5000));
  await app.visit("mode=kernel");
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await browser.send("Input.dispatchDragEvent", { type, x: 900, y: 20, data });
  await app.expectImages(2);
  await expect(app.section("About these files")).toContainText("Linked 2 inputs");
});

test("opens objects, libraries, bundles, zips, programs and SPIR-V, whatever their names", async ({ app, page }) => {
  await app.visit("mode=kernel");
  for (const [name, bytes, count] of [
    ["object", RECORDED["kernels.o"], 2],
    ["library", RECORDED["gnu.a"], 2],
    ["bundle", RECORDED["compressed-bundle-3"], 2],
    ["zipped", zipSync({ zipped: RECORDED["gnu.a"] }), 2],
    ["program", RECORDED["program.so"], 2],
    ["image", RECORDED["image-0.spv"], 1],
  ] as const) {
    await app.open({ [name]: bytes });
    await expect(page).toHaveTitle(`${name} · Splitscope`);
    await app.expectImages(count);
  }
});

test("shows a library's requirements, and its images that were compiled ahead of time", async ({ app, page }) => {
  await app.visit("mode=kernel");
  await app.open({ "libapp.so": SHIPPED["ahead-and-spirv.so"] });
  await app.expectImages(4);
  await expect(page.getByLabel("Images", { exact: true })).toContainText("fp64");
  const about = app.section("About these files");
  await expect(about).toContainText("for spir64_x86_64");
  await about.getByRole("button", { name: /^Target/ }).click();
  await page.getByRole("menuitemradio", { checked: false }).click();
  await expect(page.getByLabel("Images", { exact: true })).toContainText("spir64_x86_64");
});

test("reads a folder by ranges, and names a file that has gone", async ({ app, page }, { outputDir }) => {
  // A sparse library: 2.5 GB of host code, and then the kernels.
  const header = (length: number): string => `${"m/".padEnd(48)}${String(length).padEnd(10)}\`\n`;
  const library = join(outputDir, "large.a");
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(library, `!<arch>\n${header(2.5e9)}`);
  truncateSync(library, 68 + 2.5e9);
  appendFileSync(library, Buffer.concat([Buffer.from(header(RECORDED["kernels.o"].length)), RECORDED["kernels.o"]]));
  writeFileSync(join(outputDir, "gone.o"), RECORDED["helper.o"]);
  await app.visit();

  // The files are picked now, and handed to the page after one was deleted.
  const input = page.locator("input[webkitdirectory]:not([aria-label])");
  await page.evaluate(() =>
    addEventListener("change", (event) => event.stopPropagation(), { capture: true, once: true }),
  );
  await input.setInputFiles(outputDir);
  await input.evaluate(({ files }: HTMLInputElement) => Array.from(files!, ({ size }) => size));
  rmSync(join(outputDir, "gone.o"));
  await input.dispatchEvent("change");
  await expect(page).toHaveTitle(/large.a/);
  await app.expectImages(2);
  await expect(page.getByText(/Skipped as unreadable: .*gone\.o/)).toBeVisible();
  rmSync(library);
});

test("opens the files that the command line serves", async ({ app, page }) => {
  const served = { path: "gnu.a", bytes: RECORDED["gnu.a"] };
  await page.route("**/inputs?token=right", (route) =>
    route.fulfill({ body: Buffer.concat(packDeviceCode([served])) }),
  );
  await page.goto("?token=right");
  await expect(page).toHaveTitle(/gnu.a/);
  await app.expectImages(2);

  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByRole("dialog").getByRole("textbox")).toHaveValue(/^[^?]*#/);

  served.bytes = RECORDED["kernels.o"];
  served.path = "kernels.o";
  await page.reload();
  await expect(page).toHaveTitle(/kernels.o/);

  await page.route("**/inputs?token=old", (route) => route.fulfill({ status: 403 }));
  await page.goto("?token=old");
  await expect(app.alert).toContainText("open the address that it prints");
});

test("refuses bad input with the place, and keeps what it showed", async ({ app, page }) => {
  await app.visit();
  await app.select("gravity");
  await app.open({ "broken.ll": "define void @f() {\n  call void @missing(\n" });
  await expect(app.alert).toContainText(/broken.ll.*\d/);
  await app.mode("Per kernel").check();
  await app.expectImages(11);
  await expect(app.inspector).toContainText("gravity");

  await app.alert.getByRole("button", { name: "How do I get my file?" }).click();
  await expect(page.getByRole("dialog")).toContainText("icpx -fsycl -save-temps");
});

test("links several inputs, or splits each on its own", async ({ app }) => {
  await app.visit("mode=none");
  await app.open({ "a.ll": kernelsSharingHelper(["a"]), "b.ll": kernelsSharingHelper(["b"]) });
  await expect(app.section("About these files")).toContainText("Linked 2 inputs");
  await app.expectImages(1);
  await app.section("About these files").getByRole("switch", { name: "Split each input on its own" }).click();
  await app.expectImages(2);
});

test("offers a choice of targets, and never mixes them", async ({ app, page }) => {
  await app.visit("mode=kernel");
  await app.open({
    "a.ll": kernelsSharingHelper(["a"]),
    "b.ll": kernelsSharingHelper(["b", "c"], "spir-unknown-unknown"),
  });
  await app.expectImages(1);
  await app
    .section("About these files")
    .getByRole("button", { name: /^Target/ })
    .click();
  await page.getByRole("menuitemradio", { checked: false }).click();
  await app.expectImages(2);
});

test("opens a real tool's table of each shape as finished images", async ({ app, page }) => {
  await app.visit();
  for (const shape of ["code", "code-symbols", "code-properties", "code-properties-symbols"]) {
    await app.open([join(TABLES, `${shape}.table`), ...imageFiles]);
    await expect(page).toHaveTitle(`${shape}.table · Splitscope`);
    await app.expectImages(2);
    await expect(app.section("About these files")).toContainText("finished images");
    await expect(app.mode("Per kernel")).toBeDisabled();
    await app.images.first().click();
    await expect(app.section("Entry points")).toBeVisible();
    await expect(app.button(/^Download .*prop$/)).toHaveCount(shape.includes("properties") ? 1 : 0);
    if (shape.includes("properties")) await expect(app.section("Properties")).toContainText("optLevel 2");
  }
  await expect(app.alert).toHaveCount(0);
});

test("says whether a table equals its own split of the input", async ({ app, page }) => {
  await app.visit();
  await app.open([
    "public/examples/function-pointers.bc",
    join(TABLES, "code-properties-symbols.table"),
    ...imageFiles,
  ]);
  await expect(app.section("Check")).toContainText("equal Splitscope's, as far as compared");
  await app.mode("Per kernel").check();
  await expect(app.section("Check")).toContainText("differ from Splitscope's");
  await app.button("Show where").click();
  await expect(app.section("Check").getByRole("listitem").first()).toContainText("number of images is 2");
  await app.expectImages(4);
  await page.getByRole("radio", { name: "The real tool's" }).click();
  await app.expectImages(2);
});

test("opening can be cancelled", async ({ app, page }) => {
  // Every worker after the first takes for ever to start.
  let workers = 0;
  await page.route(/split.worker/, (route) => (workers++ === 0 ? route.continue() : undefined));
  await app.visit();
  await app.open(["public/examples/esimd.bc"]);
  await expect(page.getByRole("progressbar", { name: "Reading esimd.bc" })).toBeVisible();
  await app.button("Cancel").click();
  await expect(page.getByRole("progressbar")).toBeHidden();
  await app.mode("Per kernel").check();
  await app.expectImages(11);
});

test("says that nothing is open when the first opening is cancelled", async ({ app, page }) => {
  await page.route(/split.worker/, () => undefined);
  await page.goto("./");
  await app.button("Cancel").click();
  await expect(page.getByRole("heading", { name: "Nothing is open" })).toBeVisible();
});

test("an example that is slow to arrive does not replace files opened since", async ({ app, page }) => {
  await app.visit("mode=kernel");
  const held = new Promise<Route>((resolve) => void page.route("**/esimd.bc", resolve));
  await app.choose("Examples", "ESIMD and invoke_simd");
  const route = await held;
  await app.open({ "mine.ll": kernelsSharingHelper(["a", "b"]) });
  await app.expectImages(2);

  await Promise.all([page.waitForEvent("requestfinished", (request) => request === route.request()), route.continue()]);
  await app.mode("None").check();
  await app.expectImages(1);
  await expect(page.getByRole("progressbar")).toBeHidden();
  await expect(page).toHaveTitle(/^mine.ll/);
});

test("recovers when its worker dies", async ({ app, page }) => {
  const started = page.waitForEvent("worker", (worker) => worker.url().includes("split.worker"));
  await app.visit();
  await app.select("wrap");
  await (await started).evaluate(() => void setTimeout(close));
  await expect(app.alert).toContainText("started it again");
  await app.mode("Per kernel").check();
  await app.expectImages(11);
  await expect(app.inspector).toContainText("of 11 images");
});
