import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { InputError } from "../../../core/module/input-error.ts";
import { NODE_OPTIONS } from "../node-options.ts";
import { output } from "../terminal.ts";
import { HANDED_OVER } from "./hand-over.ts";
import template from "./sycl-post-link.sh?raw";

export const prefixCommand = new Command("prefix")
  .description('print a folder with a faster sycl-post-link, for icpx -fsycl -B "$(splitscope prefix)"')
  .action(() => {
    if (process.platform === "win32")
      throw new InputError("The stand-in for sycl-post-link is a shell script.", { hint: "Use it on Linux." });
    output(`${installed(script())}\n`);
  });

/** It names this Node by its path, since a build may have none on its PATH. So it cannot be a file of the package. */
function script(): string {
  const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;
  const values: Record<string, string> = {
    NODE: quoted(process.execPath),
    OPTIONS: NODE_OPTIONS.join(" "),
    PROGRAM: quoted(join(__dirname, "stand-in.cjs")),
    HANDED_OVER: String(HANDED_OVER),
  };
  return template.replace(/@(\w+)@/g, (_, name: string) => values[name]);
}

/** The folder is named after the script, so that it is the same for each link, and no other installation changes it. */
function installed(text: string): string {
  const name = `prefix-${createHash("sha256").update(text).digest("hex").slice(0, 12)}`;
  const places = [
    () => resolve(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "splitscope", name),
    () => resolve(mkdtempSync(join(tmpdir(), "splitscope-prefix-"))),
  ];
  for (const place of places) {
    try {
      return installIn(place(), text);
    } catch {
      // The next place may be writable.
    }
  }
  throw new InputError("Cannot write the stand-in to the cache folder or the temporary one.", {
    hint: "Set XDG_CACHE_HOME to a folder that you may write to.",
  });
}

/** By a rename, since a parallel link may be running the file. */
function installIn(folder: string, text: string): string {
  const path = join(folder, "sycl-post-link");
  if (existsSync(path) && readFileSync(path, "utf8") === text) return folder;
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${path}.${process.pid}`, text, { mode: 0o755 });
  renameSync(`${path}.${process.pid}`, path);
  return folder;
}
