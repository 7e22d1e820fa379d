import { defineConfig } from "@playwright/test";
import { findChromium } from "./.ci/chromium.ts";

// Runs with different ports share nothing, so several can go side by side.
const port = Number(process.env.PORT ?? 4317);
const site = `node_modules/.cache/site-${port}`;

export default defineConfig({
  testDir: "e2e/pages",
  outputDir: `test-results/${port}`,
  fullyParallel: true,
  forbidOnly: !!process.env.CI,
  reporter: "list",
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1440, height: 900 },
    // Only the test of working offline pays for filling the cache.
    serviceWorkers: "block",
    launchOptions: { executablePath: findChromium() },
  },
  webServer: {
    command: `npx vite build --logLevel error --outDir ${site} && npx vite preview --outDir ${site} --host 127.0.0.1 --port ${port} --strictPort`,
    port,
    timeout: 180_000,
  },
});
