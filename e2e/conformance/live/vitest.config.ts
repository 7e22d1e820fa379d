import { defineConfig } from "vitest/config";

export default defineConfig({
  // The tests mostly wait for other programs, so no core is kept for the runner.
  test: { include: ["e2e/conformance/live/*.test.ts"], testTimeout: 300_000, maxWorkers: "100%" },
});
