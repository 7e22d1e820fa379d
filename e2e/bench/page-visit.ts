// Takes the steps once in Chromium, on the built app, and prints each figure as a line of JSON.
// Usage: node .ci/run-ts.js e2e/bench/page-visit.ts SECONDS_FOR_A_STEP WANTED_ROWS_AS_JSON FILE...
import { setTimeout } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { findChromium } from "../../.ci/chromium.ts";
import { App, compressedScriptBytes } from "../pages/app.ts";
import { timed } from "./page-clock.ts";
import { SCRIPT_ROW, STEPS } from "./page-steps.ts";

const [seconds, names, ...paths] = process.argv.slice(2);
const wanted: string[] = JSON.parse(names);
const tell = (name: string, value: number | "stopped"): void => console.log(JSON.stringify([name, value]));

async function visit(app: App): Promise<void> {
  const { page } = app;
  await app.visit();
  await page.getByRole("listbox", { name: "Symbols drawn" }).waitFor({ state: "attached" });
  tell(SCRIPT_ROW, await compressedScriptBytes(page));
  // Nobody picks a file sooner, and the page starts its next worker meanwhile.
  await setTimeout(2000);

  const lastWanted = STEPS.findLastIndex(({ rows }) => rows.some(({ name }) => wanted.includes(name)));
  for (const step of STEPS.slice(0, lastWanted + 1)) {
    if (!step.isNeeded && !step.rows.some(({ name }) => wanted.includes(name))) continue;
    let isPossible = true;
    if (step.prepare) await timed(page, async () => (isPossible = (await step.prepare!(app)) !== false));
    if (!isPossible) continue;
    const limit = setTimeout(1000 * Number(seconds), undefined, { ref: false });
    const timing = await Promise.race([timed(page, () => step.act(app, paths)), limit]);
    if (!timing) return step.rows.forEach(({ name }) => tell(name, "stopped"));
    if (await app.alert.isVisible()) throw new Error(await app.alert.innerText());
    for (const { name, figure } of step.rows) tell(name, timing[figure]);
  }
}

const server = await preview({
  configFile: false,
  build: { outDir: "dist/app" },
  preview: { host: "127.0.0.1", port: 0 },
});
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const viewport = { width: 1440, height: 900 };
  const page = await browser.newPage({ baseURL: server.resolvedUrls!.local[0], viewport, serviceWorkers: "block" });
  page.setDefaultTimeout(2000 * Number(seconds));
  await visit(new App(page));
} finally {
  await browser.close();
  await server.close();
}
