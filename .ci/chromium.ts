import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The first of these that is on PATH. */
export function findProgram(names: readonly string[]): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** The browser that the CHROMIUM variable names, else one on PATH. Undefined leaves the choice to Playwright. */
export function findChromium(): string | undefined {
  return process.env.CHROMIUM || findProgram(["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]);
}
