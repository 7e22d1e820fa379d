#!/usr/bin/env node
import { statSync } from "node:fs";
import module from "node:module";

/** These take memory in proportion to their input, and builds run them often. */
const LEAN_COMMANDS = ["split", "print"];
const OTHER_COMMANDS = ["report", "size", "compare", "why", "diff", "check"];
const LARGE_INPUT = 4e6;

function bytesAt(path: string): number {
  try {
    const found = statSync(path);
    return found.isFile() ? found.size : Infinity;
  } catch {
    return path === "-" ? Infinity : 0;
  }
}

/** A second process takes 30 ms to start, so it is spared where memory cannot run out. */
function needsSupervisor([command, ...words]: readonly string[]): boolean {
  // Another process would not have the descriptors that a shell's <(...) names.
  if (process.env.SPLITSCOPE_SUPERVISED || words.some((word) => /\/(?:dev|proc\/self)\/fd\//.test(word))) return false;
  if (!LEAN_COMMANDS.includes(command)) return OTHER_COMMANDS.includes(command);
  const inputs = words.filter((_, index) => !["-o", "--output"].includes(words[index - 1]));
  const hasHeapLimit = /max.old.space/.test([process.env.NODE_OPTIONS, ...process.execArgv].join());
  return hasHeapLimit || inputs.reduce((sum, path) => sum + bytesAt(path), 0) >= LARGE_INPUT;
}

// From release 22.1 on, Node can keep the compiled code of what is loaded after this, which shortens later starts.
(module as { enableCompileCache?(): void }).enableCompileCache?.();
if (needsSupervisor(process.argv.slice(2))) void import("./supervise.ts").then(({ supervise }) => supervise());
else void import("./main.ts");
