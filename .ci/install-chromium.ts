// Makes sure that the browser tests have a Chromium: one that is there already, else Debian's, else Playwright's.
import { execSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { findChromium } from "./chromium.ts";

const isInstalled = (): boolean => findChromium() !== undefined || existsSync(chromium.executablePath());

// Ubuntu's package of that name only points to a snap.
const INSTALL_ON_DEBIAN = "grep -qx ID=debian /etc/os-release && .ci/install-packages chromium";

if (!isInstalled()) spawnSync(INSTALL_ON_DEBIAN, { shell: true, stdio: "inherit" });
if (!isInstalled()) execSync("npx playwright install chromium", { stdio: "inherit" });
