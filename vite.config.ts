import react from "@vitejs/plugin-react";
import type { Plugin, Rolldown } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { defineConfig, type ViteUserConfig } from "vitest/config";
import { contentPolicy } from "./packaging/content-policy.ts";
import { notices } from "./packaging/notices.ts";
import { reportTemplate } from "./packaging/report-template.ts";

const FONTS = ["@fontsource-variable/inter", "@fontsource-variable/jetbrains-mono"];

/** The core only exports, so the page loads none of its files that it takes nothing from, whatever tables they build. */
const treeshake = { moduleSideEffects: [{ test: /[\\/]core[\\/].*\.ts$/, sideEffects: false }] };

function app(): ViteUserConfig {
  const { collect, emit } = notices(FONTS);
  const offline = VitePWA({
    strategies: "injectManifest",
    srcDir: "src/offline",
    filename: "sw.ts",
    injectRegister: "script-defer",
    manifest: false,
    injectManifest: { globPatterns: ["**/*"], maximumFileSizeToCacheInBytes: 5_000_000, rollupFormat: "iife" },
  });
  return {
    base: "./",
    plugins: [react(), contentPolicy, emit, reportTemplate({ ...inlinedEnums, plugins: [react()] }, FONTS), offline],
    worker: { format: "es", plugins: () => [collect()] },
    build: { outDir: "dist/app", assetsInlineLimit: 0, chunkSizeWarningLimit: 2000, rolldownOptions: { treeshake } },
    test: { include: ["{core,src}/**/*.test.ts", "e2e/conformance/*.test.ts"], testTimeout: 60_000 },
  };
}

/** Commander loads this for subcommands that are programs, of which there are none. It is a tenth of a small split. */
const leanCommander: Plugin = {
  name: "lean-commander",
  transform: (code, id) => (id.includes("/commander/") ? code.replace("require('node:child_process')", "{}") : null),
};

/** For Node, with its libraries inside, so that the package installs without dependencies. */
function bundle(outDir: string, input: Record<string, string>, output: Rolldown.OutputOptions): ViteUserConfig {
  return {
    publicDir: false,
    plugins: [notices().emit, leanCommander],
    ssr: { noExternal: true },
    build: { ssr: true, ssrEmitAssets: true, outDir, target: "node20", rolldownOptions: { input, output } },
  };
}

const BUILDS: Record<string, () => ViteUserConfig> = {
  cli: () =>
    bundle(
      "dist/cli",
      {
        splitscope: "src/cli/launch.ts",
        thread: "src/cli/writing/thread.ts",
        "stand-in": "src/cli/stand-in/main.ts",
        finish: "src/cli/stand-in/finish.ts",
      },
      {
        format: "cjs",
        entryFileNames: "[name].cjs",
        chunkFileNames: "[name].cjs",
        dynamicImportInCjs: false,
        // One other character makes V8 decode and hold a whole file at two bytes each.
        charset: "ascii",
        // Functions keep their names, for stack traces and profiles.
        minify: { mangle: { toplevel: false, keepNames: true }, compress: false },
      },
    ),
  library: () => bundle("dist/library", { index: "core/index.ts" }, { format: "es" }),
};

/** Left to the bundler, which sees all files at once, the core's enum members become constants in its hot loops. */
const inlinedEnums: ViteUserConfig = { oxc: { exclude: [/\.js$/, /\/core\//] } };

export default defineConfig(({ command, mode }) => ({
  ...(BUILDS[mode] ?? app)(),
  ...(command === "build" && inlinedEnums),
}));
