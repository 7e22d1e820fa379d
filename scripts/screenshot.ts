// Makes the README's picture from the built app. Usage: npm run screenshot
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "@playwright/test";
import { findChromium } from "../.ci/chromium.ts";

const server = spawn(process.execPath, ["dist/cli/splitscope.cjs", "--port", "0", "--no-open"]);
const [address] = await once(server.stdout, "data");
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 800 }, reducedMotion: "reduce" });
  await page.goto(String(address).trim());
  await page.getByRole("region", { name: "Copied" }).getByText("distance").click();
  await page.getByRole("region", { name: "Inspector" }).getByText("Why is it in each image?").waitFor();
  await page.mouse.move(0, 0);
  // The canvas gives no sign that it has drawn the chains.
  await page.waitForTimeout(3000);
  await page.screenshot({ path: "docs/screenshot.png" });
} finally {
  await browser.close();
  server.kill();
}
