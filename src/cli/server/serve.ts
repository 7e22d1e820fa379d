import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { Command } from "commander";
import { InputError } from "../../../core/module/input-error.ts";
import { wholeNumber } from "../inputs/options.ts";
import { readInputs } from "../inputs/read-inputs.ts";
import { systemReason, tell } from "../messages.ts";
import { appServer, LOOPBACK } from "./server.ts";

/** A fixed port lets the browser remember the theme and keep its offline copy. */
const USUAL_PORT = 7425;

const OTHER_PORT = "Give --port another number, or 0 for any free one.";

export const serveCommand = new Command("serve")
  .description("serve the app on this computer and open the files in it (the default command)")
  .argument("[file...]", "files or folders to open")
  .option("--port <number>", `0 picks a free one (default: ${USUAL_PORT} if it is free)`, wholeNumber(0, 65535))
  .option("--no-open", "only print the address")
  .action(async (paths: string[], { port, open }: { port?: number; open: boolean }) => {
    const list = paths.length > 0 ? () => readInputs(paths) : undefined;
    // A wrong path is told here, and not first on the page.
    list?.();
    const { server, page, launch } = appServer(join(__dirname, "../app"), list);
    const isListening = (await listen(server, port ?? USUAL_PORT)) || (port === undefined && (await listen(server, 0)));
    if (!isListening) throw new InputError(`Port ${port} is in use.`, { hint: OTHER_PORT });
    const origin = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
    process.stdout.write(`${origin}${page}\n`);
    if (open) openInBrowser(origin + launch);
  });

async function listen(server: Server, port: number): Promise<boolean> {
  try {
    await once(server.listen(port, LOOPBACK), "listening");
    return true;
  } catch (error) {
    const { code, errno = 0 } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE") return false;
    throw new InputError(`Cannot listen on port ${port}: ${systemReason(errno)}.`, { hint: OTHER_PORT });
  }
}

function openInBrowser(url: string): void {
  const opener = { darwin: "open", win32: "explorer" }[process.platform as string] ?? "xdg-open";
  spawn(opener, [url], { stdio: "ignore", detached: true })
    .on("error", () => tell("note", "No browser could be started; open the address yourself."))
    .unref();
}
