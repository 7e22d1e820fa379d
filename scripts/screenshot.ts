// Makes the README's picture from the built app. Usage: npm run screenshot
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "@playwright/test";
import { findChromium } from "../.ci/chromium.ts";

const server = spawn(process.execPath, ["dist/cli/splitscope.cjs", "--port", "0", "--no-open"]);
const [address] = await once(server.stdout, "data");
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 640 }, reducedMotion: "reduce" });
  await page.goto(`${String(address).trim()}#example=duplicates&view=duplicates&duplicate=identical blur λ2`);
  await page.getByRole("region", { name: "Inspector" }).getByText("What to do").waitFor();
  await page.getByRole("table", { name: "Duplicates" }).waitFor();
  await page.getByText("Merge identical kernels").waitFor();
  await page.screenshot({ path: "docs/screenshot.png" });
} finally {
  await browser.close();
  server.kill();
}
