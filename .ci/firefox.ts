import { type Browser, launch } from "puppeteer-core";
import { findProgram } from "./chromium.ts";

/** The browser that the FIREFOX variable names, else one on PATH. */
export function findFirefox(): string | undefined {
  return process.env.FIREFOX || findProgram(["firefox-esr", "firefox"]);
}

/** Firefox's own traffic is off, and it resolves no names: the tests reach their server by its address. */
const OFFLINE = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "services.settings.server": "data:,",
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "browser.safebrowsing.downloads.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
};

/** Playwright needs commands that a stock Firefox lacks, so Puppeteer drives it, over WebDriver BiDi. */
export function launchFirefox(downloads: string): Promise<Browser> {
  const saving = {
    "browser.download.folderList": 2,
    "browser.download.dir": downloads,
    "browser.download.alwaysOpenPanel": false,
  };
  return launch({
    browser: "firefox",
    executablePath: findFirefox(),
    extraPrefsFirefox: { ...OFFLINE, ...saving },
    defaultViewport: { width: 1440, height: 900 },
    timeout: 90_000,
  });
}
