import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, expectNoViolations, test } from "./app.ts";

const recorded = (name: string): string => `e2e/fixtures/launches/${name}`;
const column = (page: Page, name: RegExp) => page.getByRole("table", { name: "Modes" }).getByRole("button", { name });
const paste = (page: Page, text: string, target = "body") =>
  page.locator(target).evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);

test("a launch log gives a split of its own, which can be explored and downloaded", async ({ app, page }) => {
  await app.visit();
  await app.open([recorded("errors.bc"), recorded("ur-trace.log")]);
  const status = page.getByRole("status", { name: "Launch log" });
  await expect(status).toHaveText(/^4 of \d+ kernels are launched\. Every name in the log is in this build\.$/);
  await expect(app.section("Launched")).toContainText("gemv");
  await expect(app.section("To build Launched apart")).toContainText(
    'SPLITSCOPE_LAUNCHED=ur-trace.log icpx -fsycl -B "$(splitscope prefix)"',
  );
  await expect(
    page
      .getByRole("row", { name: /not launched/ })
      .getByRole("cell")
      .last(),
  ).toHaveText("0 kernels");
  await expectNoViolations(page);

  await column(page, /^Launched apart/).click();
  await expect(column(page, /^Launched apart/)).toHaveAttribute("aria-current", "true");
  await page.getByRole("tab", { name: "Modules" }).click();
  const lists = Object.entries(await app.downloadZip()).filter(([name]) => name.endsWith(".sym"));
  const withTwin = lists.map(([, bytes]) => String(bytes)).find((list) => /pf_kernel_wrapper.*gemvIf/.test(list));
  expect(withTwin).not.toMatch(/^_ZTSN4blas4gemvIf/m);
  expect(page.url()).not.toContain("gemv");

  await page.getByRole("tab", { name: "Compare" }).click();
  await expect(status).toContainText("4 of");
  await app.button("Close the log").click();
  await expect(column(page, /^Auto/)).toHaveAttribute("aria-current", "true");
});

test("pasted names are a log, which says what was not found", async ({ app, page }) => {
  await app.visit("example=orbits");
  await paste(page, "Move\nDrawSky\nBlur\n");
  await expect(page.getByRole("status", { name: "Launch log" })).toContainText("Not found in this build: 1 name");
  await expect(app.section("Not found")).toContainText("Blur");
  const { bytes } = await app.download(() => app.button("Download launched.txt").click());
  expect(String(bytes)).toMatch(/^\w+Move\n\w+DrawSky\n$/);

  await app.open([recorded("ur-trace.log")]);
  await expect(app.alert).toContainText("ur-trace.log names no kernel of");
  await expect(app.section("Not found")).toContainText("Blur");
});

test("ticks outlast another tab, and their split a reload", async ({ app, page }) => {
  await app.visit("example=orbits&view=compare");
  await page.getByRole("checkbox", { name: "Move" }).check();
  await page.getByRole("checkbox", { name: "fp64" }).uncheck();
  for (const name of ["Modules", "Compare"]) await page.getByRole("tab", { name }).click();
  await expect(page.getByRole("checkbox", { name: "Move" })).toBeChecked();
  await expect(page.getByRole("checkbox", { name: "fp64" })).not.toBeChecked();

  await column(page, /^Launched apart/).click();
  await app.expectImages(6);
  await expect(page).toHaveURL(/launched=/);
  await page.reload();
  await app.expectImages(6);
  await expect(page.getByRole("checkbox", { name: "Move" })).toBeChecked();
  await app.button("Launched apart: turn off").click();
  await app.expectImages(5);
});

test("the Inspector gives one kernel as a file", async ({ app }) => {
  await app.visit();
  await app.open([recorded("errors.bc")]);
  await expect(app.inspector).toContainText("errors.bc");
  await app.select("Tiled");
  const { name, bytes } = await app.download(() => app.button("Download this kernel alone").click());
  expect([name, bytes.includes("5Tiled"), bytes.includes("gemv")]).toEqual(["Tiled.bc", true, false]);
});

test("search takes the runtime's sub-group error, and a wrapped name", async ({ app, page }) => {
  await app.visit();
  await app.open([recorded("errors.bc")]);
  await expect(app.inspector).toContainText("errors.bc");
  const first = page.getByRole("listbox", { name: "Matches" }).getByRole("option").first();
  await app.search.fill(readFileSync(recorded("errors.txt"), "utf8").split("\n")[1]);
  await expect(first).toContainText("reduce_rows");
  await paste(page, "blas::gemv<sycl::_V1::detail::half_im\npl::half, 7, 3>", "#search");
  await expect(first).toContainText("gemv<half, 7, 3>");
});

test("a rule that matches nothing says so", async ({ app, page }) => {
  await app.visit("example=orbits");
  await app.button("Options").click();
  await app.button("Add a rule").click();
  await page.getByRole("textbox", { name: "Pattern" }).fill("Nothing");
  await expect(app.alert).toHaveText("This rule matches no entry point.");
});
