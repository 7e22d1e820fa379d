import { expect, kernelsSharingHelper, templateInstances, test, uses } from "./app.ts";

const cells = (table, row) => table.getByRole("row", { name: row }).getByRole("cell");

test("why is this function duplicated?", async ({ app, page }) => {
  await app.visit("example=orbits");
  await app.select("distance");
  const why = app.section("Why is it in each image?");
  await expect(why.getByRole("listitem")).toHaveCount(4);
  for (const sentence of ["Collide calls it.", "Accelerate calls gravity, which calls it.", "Radius calls it."])
    await expect(why).toContainText(sentence);
  await expect(why).toContainText(/They differ in source file .*fp64.*work-group size/);
  await expect(uses(page, /lit in/).first()).toBeAttached();

  await why.getByRole("button", { name: "Instructions" }).click();
  await expect(why.getByRole("figure").first()).toContainText("call");
  await why.getByRole("link", { name: "gravity" }).first().click();
  await expect(app.inspector.getByRole("heading").first()).toContainText("gravity");
});

test("why is this symbol in no image?", async ({ app }) => {
  await app.visit();
  await app.open({ "a.ll": `${kernelsSharingHelper(["k"])}\ndefine internal void @forgotten() {\n  ret void\n}` });
  await app.expectImages(1);
  await app.select("forgotten");
  await expect(app.section("Why is it in no image?")).toContainText("Nothing uses it, and it is not an entry point.");
});

test("why are these two kernels apart, or together?", async ({ app, page }) => {
  await app.visit("example=orbits");
  await app.select("TotalForce");
  const answer = app.section("Apart or together?");
  await expect(answer).toContainText(/TotalForce and Radius are apart.*device features \(fp64 \/ none\)/);

  await app.select("Move");
  await answer.getByRole("combobox").fill("Accel");
  await page.getByRole("option", { name: "Accelerate", exact: true }).click();
  await expect(answer).toContainText("Move and Accelerate are together");
  await page.keyboard.press("Tab");

  await app.images.filter({ hasText: "work-group 64" }).click();
  await expect(cells(app.section("Why is it apart?"), /Work-group size/)).toHaveText(["64", "none"]);
});

test("a name that looks like a formula stays text in CSV", async ({ app }) => {
  await app.visit("mode=kernel&view=duplicates");
  await app.open({ "a.ll": kernelsSharingHelper(["a", "b"]).replaceAll("@helper", '@"=cmd"') });
  await app.expectImages(2);
  const { bytes } = await app.download(() => app.button("Export CSV").click());
  expect(bytes.toString()).toContain(`\r\n"'=cmd","'=cmd","Copied by the split",2,1,`);
});

test("why does this kernel need fp64?", async ({ app }) => {
  await app.visit("example=debug-info");
  await app.select("Forecast");
  const needs = app.section("What does it need of a device?");
  await expect(needs).toContainText("It uses fp64 itself.");
  await expect(needs.getByRole("figure")).toContainText(/double.*money\.hpp:1[01], inlined at savings\.cpp:5/);
});

test("why does its neighbour?", async ({ app }) => {
  await app.visit("example=fp64-leak");
  await app.select("Squares");
  const needs = app.section("What does it need of a device?");
  await expect(needs).toContainText(/It does not use fp64, but a neighbour in image 0 does.*Circles calls circle_area/);
  await expect(needs.getByRole("figure")).toContainText("geometry.cpp:4");
});

test("which kernels stop working without fp64?", async ({ app, page }) => {
  await app.visit("example=fp64-leak&view=compare");
  await page.getByRole("checkbox", { name: "fp64" }).uncheck();
  const modes = page.getByRole("table", { name: "Modes" });
  await expect(cells(modes, /they need it/)).toHaveText(Array(2).fill("1 kernel Circles"));
  await expect(cells(modes, /a neighbour needs it/)).toHaveText(["1 kernel Squares", "0"]);
});

test("which mode should I use?", async ({ app, page }) => {
  await app.visit("example=orbits&view=compare");
  const answer = app.section("Which mode should I use?");
  await expect(cells(answer, /^Images/)).toHaveText(["1", "5", "11"]);
  // None ships the least, so Auto is the smallest only without it.
  await expect(answer).toContainText(
    "Avoid None, which has more problems. Of the rest, Per kernel compiles the least at launch, and Auto makes the smallest program.",
  );

  await page.getByRole("checkbox", { name: "TotalForce" }).check();
  await page.getByRole("checkbox", { name: "Radius" }).check();
  await expect(cells(answer, /^Images loaded/)).toHaveText(["1 of 1", "2 of 5", "2 of 11", /^\d of \d$/]);

  await answer.getByRole("button", { name: "Per kernel" }).click();
  await app.expectImages(11);
  await expect(answer).toContainText(/link line.*-fsycl-device-code-split=per_kernel/);
  await expect(page.getByRole("list", { name: "Entry points that move" })).toContainText(
    "(render.cpp) is spread over 4 images in Per kernel",
  );
  const { bytes } = await app.download(() => app.button("Export CSV").click());
  expect(bytes.toString()).toContain('"Per kernel",11,');
});

test("how do today's rules differ from those of 2022?", async ({ app }) => {
  await app.visit("example=function-pointers&view=compare");
  await app.choose(/Other tool/, "sycl-post-link 2022");
  const differences = app.section("Differences");
  await expect(differences).toContainText("sycl-post-link makes 2 images, and sycl-post-link 2022 makes 1.");
  await expect(differences).toContainText("In 2022, Auto gave up on splitting");

  await app.mode("Per kernel").check();
  await expect(differences.getByRole("list", { name: "Symbols that differ" })).toContainText(
    /sycl-post-link 2022 puts every function whose address is taken into every image.*relu/,
  );
});

test("what if I cut a use, or left out a kernel?", async ({ app }) => {
  await app.visit("example=orbits");
  const before = await app.downloadZip();
  await app.select("gravity");
  await app.button("Cut its use in TotalForce").click();
  const banner = app.section("What-if");
  await expect(banner).toContainText(/If TotalForce did not use gravity, 3 copies and ~1\.\d kB would go/);
  await expect(banner).toContainText("distance ×4 → 3");
  expect(await app.downloadZip()).toEqual(before);

  await app.select("Collide");
  await app.button("Leave it out").click();
  await expect(banner).toContainText(/Collide was left out.*Images: 5 → 4/);
  await app.expectImages(4);

  await app.button("End what-if").click();
  await app.expectImages(5);
  await expect(banner).toBeHidden();
});

test("thousands of images with one reason are one line", async ({ app }) => {
  await app.visit("mode=kernel");
  await app.open({ "many.ll": kernelsSharingHelper(templateInstances(3000)) });
  await expect(app.summary).toContainText(/3,?000 images/);
  await app.select("helper");
  await expect(app.section("Why is it in each image?").getByRole("listitem")).toHaveText([
    /and 2,999 like it.*calls it\./,
  ]);
});
