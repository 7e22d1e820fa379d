// Makes sure that the browser tests have their browsers: those that are there already, else Debian's, else Playwright's Chromium.
import { execSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { findChromium } from "./chromium.ts";
import { findFirefox } from "./firefox.ts";

const hasChromium = (): boolean => findChromium() !== undefined || existsSync(chromium.executablePath());

/** Ubuntu's packages of these names only point to snaps. */
function installOnDebian(name: string): void {
  spawnSync(`grep -qx ID=debian /etc/os-release && .ci/install-packages ${name}`, { shell: true, stdio: "inherit" });
}

if (!hasChromium()) installOnDebian("chromium");
if (!hasChromium()) execSync("npx playwright install chromium", { stdio: "inherit" });

if (!findFirefox()) installOnDebian("firefox-esr");
if (!findFirefox()) {
  const message = "There is no Firefox for e2e/pages/firefox.spec.ts. Install it, or name it in FIREFOX.";
  if (process.env.CI) throw new Error(message);
  console.warn(message);
}
