import { packDeviceCode } from "../../core/files/device-pack.ts";
import { SHIPPED } from "../fixtures/shipped/recorded.ts";
import { workModule } from "../fixtures/work-module.ts";
import { expect, expectNoViolations, kernelsSharingHelper, test } from "./app.ts";

/** 4 widths by 30 tags of Blur, whose widest kernels are empty, and one Sum. */
const MODULE = workModule([
  ...[1, 2, 4, 8].flatMap((width) =>
    Array.from({ length: 30 }, (_, tag) => ({
      family: "Blur",
      width,
      tag,
      source: `filters/blur-${tag % 3}.cpp`,
      isEmpty: width === 8,
    })),
  ),
  { family: "Sum", width: 16, tag: 0, source: "sum.cpp" },
]);

const tableOf = (app) => app.page.getByRole("table", { name: "Size" });
const rowOf = (app, name) => tableOf(app).getByRole("row", { name });
const valueOf = (app, argument, value) =>
  app.page.getByRole("group", { name: argument }).getByRole("button", { name: new RegExp(`^${value} `) });

async function openSize(app, files = { "blur.ll": MODULE }) {
  await app.visit("view=size");
  await app.open(files);
  await expect(app.page.getByRole("banner")).toContainText(Object.keys(files)[0]);
}

test("a family's arguments lead to one kernel, and the place outlasts another tab and Back", async ({ app, page }) => {
  await openSize(app);
  await expect(page.getByRole("group", { name: "Argument 1" })).toContainText("code ×4");
  await expect(page.getByRole("group", { name: "Argument 2" })).toContainText("code ×1");
  await valueOf(app, "Argument 1", 4).click();
  await expect(app.inspector).toContainText(/Kernel family.*Blur.*120 kernels.*3 different bodies/);
  await valueOf(app, "Argument 2", 27).click();
  await expect(rowOf(app, /^Other values 119 /)).toBeVisible();
  await expectNoViolations(page);
  await tableOf(app).getByRole("button", { name: "Blur<4, 27>" }).click();
  await expect(app.inspector.getByRole("heading").first()).toHaveText("Blur<4, 27>");

  await page.getByRole("tab", { name: "Compare" }).click();
  await page.getByRole("tab", { name: "Size" }).click();
  await app.button("Drop Argument 2 = 27").click();
  await expect(rowOf(app, /^Other values 90 /)).toBeVisible();
  await page.goBack();
  await expect(rowOf(app, /^Other values 119 /)).toBeVisible();
});

test("values that start alike are shown whole, in the Inspector and in Size", async ({ app }) => {
  // By the codes that the Itanium C++ ABI gives them.
  const types = { h: "unsigned char", t: "unsigned short", m: "unsigned long", y: "unsigned long long" };
  const codes = Object.keys(types);
  const kernels = codes.flatMap((from) =>
    codes.flatMap((to) => [1, 2, 3, 4, 5, 6, 7].map((width) => `_ZTS4CopyI${from}${to}Li${width}EE`)),
  );
  await openSize(app, { "copy.ll": kernelsSharingHelper(kernels) });
  await valueOf(app, "Argument 1", "unsigned char").click();
  const grid = app.section("Two arguments");
  await expect(grid.getByRole("rowheader")).toHaveText(Object.values(types));
  await expect(grid.getByRole("columnheader")).toHaveText(Object.values(types));
  await grid.getByRole("button", { name: "kB" }).last().click();
  await expect(app.inspector).toContainText("Argument 2 = unsigned long long");
  const places = grid.or(app.section("What if I leave out…")).or(app.page.getByRole("group", { name: "Argument 1" }));
  const cut = await places
    .getByText("unsigned")
    .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent));
  expect(cut).toEqual([]);
  await expectNoViolations(app.page);
});

test("each grouping has the summary's total, and a filter keeps it", async ({ app, page }) => {
  await openSize(app);
  await app.expectImages(4);
  const [total] = /~[\d.]+ kB(?= shipped)/.exec(await app.summary.textContent());
  const groupings = { Kernel: /^\d+ more/, Directory: /^filters\/ 120 /, Image: /sum\.cpp 1 /, Source: /blur-\* 120 / };
  for (const [name, row] of Object.entries(groupings)) {
    await page.getByRole("radiogroup", { name: "Group by" }).getByRole("radio", { name }).click();
    await expect(rowOf(app, row)).toBeVisible();
    await expect(rowOf(app, /^Shipped 121 /)).toContainText(total);
  }
  await page.getByRole("textbox", { name: "Filter", exact: true }).fill("Sum");
  await expect(rowOf(app, /^Filtered out 120 /)).toBeVisible();
  const { bytes } = await app.download(() => app.button("Export CSV").click());
  expect(String(bytes)).toMatch(/"label","kernels".*\n"filters\/blur-\d\.cpp",40,/s);
});

test("a what-if saves what it promised, and is undone a step at a time", async ({ app }) => {
  await openSize(app);
  await valueOf(app, "Argument 1", 2).click();
  const offer = app.section("What if I leave out…").getByRole("listitem").filter({ hasText: "Argument 1 = 2" });
  await expect(offer).toContainText("kB");
  const [, saving] = /−(.*)/.exec(await offer.textContent());
  await offer.getByRole("button").click();
  await expect(app.section("What-if")).toContainText(`~${saving} would go`);
  await app.button("The 30 empty kernels").click();
  await expect(rowOf(app, /^Shipped 61 /)).toBeVisible();
  await app.button("Undo").click();
  await expect(rowOf(app, /^Shipped 91 /)).toBeVisible();
  await app.button("Undo").click();
  await expect(rowOf(app, /^Shipped 121 /)).toBeVisible();
  await expect(app.section("What-if")).toBeHidden();
});

test("a what-if outlasts a reload and goes into a link, but own names stay out of the address", async ({
  app,
  page,
}) => {
  await app.visit("example=orbits");
  await app.select("Collide");
  await app.button("Leave it out").click();
  await app.expectImages(4);
  await page.reload();
  await expect(app.section("What-if")).toContainText("Collide was left out");
  await app.expectImages(4);

  await openSize(app);
  await valueOf(app, "Argument 1", 2).click();
  await app.button("The whole family").click();
  await app.expectImages(1);
  expect(page.url()).not.toContain("Blur");
  await app.button("Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.goto("about:blank");
  await page.goto(link);
  await expect(app.section("What-if")).toContainText("all kernels of Blur were left out");
  await app.expectImages(1);
});

test("a what-if on served files outlasts a rebuild that renumbers their symbols", async ({ app, page }) => {
  let text = MODULE;
  await page.route("**/inputs?token=right", (route) =>
    route.fulfill({ body: Buffer.concat(packDeviceCode([{ path: "blur.ll", bytes: Buffer.from(text) }])) }),
  );
  await page.goto("?token=right#view=size");
  await valueOf(app, "Argument 1", 2).click();
  await app.inspector.getByRole("button", { name: "Argument 1 = 2" }).click();
  await expect(rowOf(app, /^Shipped 91 /)).toBeVisible();
  text = MODULE.replace("define", 'define spir_kernel void @added() "sycl-module-id"="sum.cpp" { ret void }\ndefine');
  await page.reload();
  await expect(rowOf(app, /^Shipped 92 /)).toBeVisible();
});

test("a shipped library has exact rows", async ({ app }) => {
  await openSize(app, { "compressed.so": SHIPPED["compressed.so"] });
  await expect(rowOf(app, /^Shipped .* compressed/)).not.toContainText("~");
  await tableOf(app).getByRole("button", { name: "precise" }).click();
  await expect(app.inspector.getByRole("heading").first()).toHaveText("precise");
});
