import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { gzipSync, unzipSync } from "fflate";

export { expect };

/** The page, by the roles and names that a user meets. */
export class App {
  readonly summary: Locator;
  readonly images: Locator;
  readonly inspector: Locator;
  readonly alert: Locator;
  readonly search: Locator;
  readonly code: Locator;

  constructor(readonly page: Page) {
    this.summary = page.getByRole("status", { name: "Summary" });
    this.images = page.getByRole("tree", { name: "Images" }).getByRole("treeitem");
    this.inspector = page.getByRole("region", { name: "Inspector" });
    this.alert = page.getByRole("alert");
    this.search = page.getByRole("searchbox", { name: "Search" });
    this.code = page.getByRole("textbox", { name: "Code" });
  }

  /** Loads the page at a link's fragment, such as `example=esimd&mode=kernel`. */
  async visit(fragment = ""): Promise<void> {
    await this.page.goto(`./#${fragment}`);
    await expect(this.summary).toContainText("image");
  }

  /** Opens files on disk, or contents by their file name. */
  async open(files: string[] | Record<string, string | Uint8Array>): Promise<void> {
    const given = Array.isArray(files)
      ? files
      : Object.entries(files).map(([name, data]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(data) }));
    await this.page.getByLabel("Open", { exact: true }).setInputFiles(given);
  }

  async openFolder(path: string): Promise<void> {
    await this.page.locator("input[webkitdirectory]:not([aria-label])").setInputFiles(path);
  }

  async expectImages(count: number): Promise<void> {
    await expect(this.summary).toContainText(new RegExp(`^${count} image`));
  }

  mode(name: string): Locator {
    return this.page.getByRole("radiogroup", { name: "Split mode" }).getByRole("radio", { name });
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name });
  }

  section(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  async choose(menu: string | RegExp, item: string | RegExp): Promise<void> {
    await this.button(menu).click();
    await this.page.getByRole("menu").getByText(item, { exact: true }).click();
    await expect(this.page.getByRole("menu")).toBeHidden();
  }

  /** Selects the best match of a search. */
  async select(name: string): Promise<void> {
    await this.search.fill(name);
    await this.search.press("Enter");
    await expect(this.inspector.getByRole("heading").first()).toContainText(name);
    await this.search.blur();
  }

  async download(start: () => Promise<void>): Promise<{ name: string; bytes: Buffer }> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), start()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  async downloadZip(start = () => this.button("Download all").click()): Promise<Record<string, Buffer>> {
    const entries = Object.entries(unzipSync((await this.download(start)).bytes));
    return Object.fromEntries(entries.map(([name, bytes]) => [name, Buffer.from(bytes)]));
  }
}

/** A test also fails if the page throws. */
export const test = base.extend<{ app: App }>({
  async app({ page }, run) {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await run(new App(page));
    expect(errors).toEqual([]);
  },
});

const drawn = (list: string) => (page: Page, name?: RegExp) =>
  page.getByRole("listbox", { name: list }).getByRole("option", { name });

/** The graph's cards and uses, as a screen reader meets them. */
export const cards = drawn("Symbols drawn");
export const uses = drawn("Uses drawn");

export const requestedUrls = (page: Page): Promise<string[]> =>
  page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));

/** Of what the main thread has loaded so far. */
export async function compressedScriptBytes(page: Page): Promise<number> {
  const scripts = new Set((await requestedUrls(page)).filter((url) => /(?<!worker.*)\.js$/.test(url)));
  let bytes = 0;
  for (const url of scripts) bytes += gzipSync(await (await page.request.get(url)).body()).length;
  return bytes;
}

export async function expectNoViolations(page: Page, within = "html") {
  const { violations } = await new AxeBuilder({ page }).include(within).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

/** IR whose kernels all call one helper. */
export function kernelsSharingHelper(names: readonly string[], triple = "spir64-unknown-unknown"): string {
  const kernel = (name: string) =>
    `define spir_kernel void @"${name}"() "sycl-module-id"="a.cpp" {\n  call spir_func void @helper()\n  ret void\n}\n`;
  const helper = "define linkonce_odr spir_func void @helper() {\n  ret void\n}\n";
  return [`target triple = "${triple}"\n`, helper, ...names.map(kernel)].join("\n");
}

/** The mangled names of `grind<0>()`, `grind<1>()` and so on. */
export const templateInstances = (count: number): string[] =>
  Array.from({ length: count }, (_, i) => `_Z5grindILi${i}EEvv`);
