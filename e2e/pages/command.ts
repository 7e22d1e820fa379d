import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test as base } from "./app.ts";

/** The command line, run in the test's own folder. */
export interface Command {
  readonly folder: string;
  run(...words: string[]): string;
  /** Gives the address. The server ends with the test. */
  serve(...paths: string[]): Promise<string>;
}

export const test = base.extend<{ command: Command }, { program: string }>({
  // It is built beside the site under test, as in the package.
  program: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads the fixtures from this pattern.
    async ({}, give, { config }) => {
      const folder = mkdtempSync(join(tmpdir(), "splitscope-"));
      execFileSync("npx", ["vite", "build", "--mode", "cli", "--logLevel", "error", "--outDir", join(folder, "cli")]);
      symlinkSync(resolve(`node_modules/.cache/site-${config.webServer!.port}`), join(folder, "app"));
      await give(join(folder, "cli/splitscope.cjs"));
      rmSync(folder, { recursive: true });
    },
    { scope: "worker" },
  ],
  async command({ program }, give, { outputDir: folder }) {
    mkdirSync(folder, { recursive: true });
    const servers: ChildProcess[] = [];
    await give({
      folder,
      run: (...words) =>
        execFileSync(process.execPath, [program, ...words], { cwd: folder, encoding: "utf8", stdio: "pipe" }),
      async serve(...paths) {
        const server = spawn(process.execPath, [program, ...paths, "--port", "0", "--no-open"], { cwd: folder });
        servers.push(server);
        return String(await once(server.stdout, "data")).trim();
      },
    });
    for (const server of servers) server.kill();
  },
});
