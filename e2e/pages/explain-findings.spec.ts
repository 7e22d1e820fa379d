import { expect, kernelsSharingHelper, test } from "./app.ts";

/** Opens a finding, and returns it with its evidence and remedy showing. */
async function opened(app, title) {
  const finding = app.section("Findings").getByRole("listitem").filter({ hasText: title }).first();
  await finding.getByRole("button").first().click();
  return finding;
}

test("a healthy program has no findings", async ({ app }) => {
  await app.visit("example=virtual-functions");
  await expect(app.section("Findings")).toContainText("Nothing wrong with this split.");
});

test("code that records no features is not called healthy", async ({ app }) => {
  await app.visit("example=cuda-counter&mode=none");
  await expect(app.section("Findings")).toContainText("so they were not checked");
  await expect(app.section("Findings")).not.toContainText("Nothing wrong");
});

test("an undefined function, but not log1pf", async ({ app, page }) => {
  await app.visit("example=undefined-function");
  const finding = await opened(app, /Undefined function/);
  await expect(finding).toContainText(/Verify reaches it.*Verify calls is_intact, which calls checksum.*SYCL_EXTERNAL/);
  await expect(app.section("Findings")).not.toContainText("log1pf");
  await expect(page.getByRole("option", { name: /is_intact.*checksum.*lit in/ })).toBeAttached();
});

test("a mutable variable in several images", async ({ app }) => {
  await app.visit("example=cuda-counter&mode=kernel");
  await expect(await opened(app, /Mutable variable copied/)).toContainText(
    /hits has 2 copies.*throw_dart calls count_hit, which uses hits/,
  );
});

test("an image-scoped variable, with both paths and the mode that links", async ({ app }) => {
  await app.visit("example=image-scope");
  await app.expectImages(2);
  const finding = await opened(app, /fails the link/);
  await expect(finding).toContainText("Audit uses tickets_sold");
  await expect(finding).toContainText("Sell calls next_ticket, which uses tickets_sold");
  await finding.getByRole("button", { name: "Switch to None" }).click();
  await expect(app.section("Findings")).toContainText("Nothing wrong");
});

test("a requirement that spreads", async ({ app }) => {
  await app.visit("example=fp64-leak");
  await expect(await opened(app, /fp64 spreads/)).toContainText(
    /Squares does not use fp64.*circle_area.*geometry\.cpp:4.*device_has/,
  );
});

test("an indirect call that drags in a function", async ({ app }) => {
  await app.visit("example=function-pointers");
  await expect(await opened(app, /drags in/)).toContainText(
    /Activate calls through a pointer of type float \(float\).*gets to_celsius/,
  );
});

test("an indirect call whose callee is missing", async ({ app }) => {
  await app.visit("example=function-pointers&tool=igc&mode=kernel");
  await expect(await opened(app, /callee is missing/)).toContainText(/Activate calls through a pointer.*relu/);
});

test("ESIMD code split off from its invoke_simd", async ({ app }) => {
  await app.visit("example=esimd");
  await expect(await opened(app, /Undefined function/)).toContainText("-fno-sycl-device-code-split-esimd");
});

test("an image that needs lowering", async ({ app }) => {
  await app.visit("example=spec-constant");
  await expect(await opened(app, /needs lowering/)).toContainText(
    /specialization constants.*sycl-post-link -spec-const=native/,
  );
});

// No bundled example has these.
for (const [title, addition, text] of [
  [
    "Alias left undefined",
    "@other = alias void (), ptr @helper\ndefine spir_kernel void @c() {\n call void @other()\n ret void\n}",
    /other is undefined.*Use helper directly/,
  ],
  ["Empty image", "define internal spir_kernel void @gone() {\n ret void\n}", /Clean-up deleted gone/],
  ["The real tool would hang", "@loop = constant ptr @loop", /loop: .*cycle/],
  [
    "The real tool would crash",
    '@llvm.used = appending global [1 x ptr] [ptr @a], section "llvm.metadata"\n@table = constant ptr @a',
    /Unexpected usage of SYCL kernel/,
  ],
] as const) {
  test(title, async ({ app }) => {
    await app.visit("mode=kernel");
    await app.open({ "a.ll": `${kernelsSharingHelper(["a", "b"])}\n${addition}\n` });
    await expect(await opened(app, title)).toContainText(text);
  });
}
