import { defineConfig } from "vitest/config";

export default defineConfig({ test: { include: ["e2e/conformance/live/*.test.ts"], testTimeout: 300_000 } });
