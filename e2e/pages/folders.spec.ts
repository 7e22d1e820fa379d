import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { objectModule } from "../fixtures/files/linked-module.ts";
import { expect, test } from "./app.ts";

test("a build folder gives a choice of its programs and configurations", async ({ app, page }, { outputDir }) => {
  function write(path: string, text: string, seconds: number): void {
    const file = join(outputDir, "build", path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
    utimesSync(file, seconds, seconds);
  }
  for (const [configuration, seconds] of [
    ["Debug", 1000],
    ["Release", 2000],
  ] as const) {
    const links = Object.entries({ one: ["first", "second"], two: ["third"] }).map(([name, kernels]) => {
      const object = `CMakeFiles/${name}.dir/${configuration}/${name}.o`;
      write(
        object,
        objectModule(
          `${name}.cpp`,
          kernels.map((kernel) => kernel + configuration),
        ),
        seconds,
      );
      return `build ${configuration}/${name}: CXX_EXECUTABLE_LINKER__${name} ${object}\n`;
    });
    write(`CMakeFiles/impl-${configuration}.ninja`, "# A long preamble.\n".repeat(2000) + links.join(""), seconds);
  }
  await app.visit("mode=kernel");
  await app.openFolder(join(outputDir, "build"));
  await expect(app.images).toContainText(["secondRelease", "firstRelease"]);

  await app.section("About these files").getByRole("button", { name: "Program build/Release/one" }).click();
  await expect(page.getByRole("menuitemradio")).toHaveCount(4);
  await page.getByRole("menuitemradio", { name: "build/Debug/two" }).click();
  await expect(app.images).toHaveText([/thirdDebug/]);

  // An earlier build gives the same program, and follows when another is chosen.
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.choose("Second build", /^Folder/)]);
  await chooser.setFiles(join(outputDir, "build"));
  const counts = page.getByRole("status", { name: "Kernels" });
  await expect(counts).toHaveText("Kernels: 0 added, 0 removed, 0 changed, 1 the same");
  await app.section("About these files").getByRole("button", { name: "Program build/Debug/two" }).click();
  await page.getByRole("menuitemradio", { name: "build/Debug/one" }).click();
  await expect(counts).toHaveText("Kernels: 0 added, 0 removed, 0 changed, 2 the same");
});
