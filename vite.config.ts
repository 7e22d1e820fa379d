import react from "@vitejs/plugin-react";
import { defineConfig, type ViteUserConfig } from "vitest/config";

const app: ViteUserConfig = {
  base: "./",
  plugins: [react()],
  worker: { format: "es" },
  build: { outDir: "dist/app" },
  test: { include: ["{core,src}/**/*.test.ts", "e2e/conformance/*.test.ts"], testTimeout: 60_000 },
};

/** One CommonJS file with its libraries inside starts fastest, and installs without dependencies. */
const cli: ViteUserConfig = {
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: "src/cli/main.ts",
    outDir: "dist/cli",
    target: "node20",
    rolldownOptions: { output: { format: "cjs", entryFileNames: "splitscope.cjs" } },
  },
};

/** Left to the bundler, which sees all files at once, the core's enum members become constants in its hot loops. */
const inlinedEnums: ViteUserConfig = { oxc: { exclude: [/\.js$/, /\/core\//] } };

export default defineConfig(({ command, mode }) => ({
  ...(mode === "cli" ? cli : app),
  ...(command === "build" && inlinedEnums),
}));
