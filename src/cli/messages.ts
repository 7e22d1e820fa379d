import { fstatSync, writeFileSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { InputError } from "../../core/module/input-error.ts";

export const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export const MEMORY_ADVICE =
  "To need less memory, build without -g, open fewer files at a time, or choose a mode with fewer images.";

/** The process that `supervise` runs in, if it started this one. */
export const supervisor = Number(process.env.SPLITSCOPE_SUPERVISED) === process.ppid ? process.ppid : undefined;

const descriptor = supervisor ? 3 : 2;
const ERASE_LINE = "\r\x1b[K";
/** Asking `node:tty` would load all of Node's streams. The only other device that a user would name is /dev/null. */
const isTerminal =
  fstatSync(descriptor).isCharacterDevice() && Boolean(process.env.TERM) && process.env.TERM !== "dumb";
let isProgressShown = false;
let stream: NodeJS.WriteStream | undefined;

function write(text: string): void {
  try {
    writeFileSync(descriptor, text);
  } catch (error) {
    // The stream waits for a pipe that is full. Messages that cannot be delivered must not stop the work.
    if ((error as NodeJS.ErrnoException).code === "EAGAIN")
      (stream ??= process.stderr.on("error", () => {})).write(text);
  }
}

/** Names on a terminal what is being done, until the next message or output takes its place. */
export function showProgress(phase: string): void {
  if (isTerminal) write(`${ERASE_LINE}${phase}...`);
  isProgressShown = isTerminal;
}

export function hideProgress(): void {
  if (isProgressShown) write(ERASE_LINE);
  isProgressShown = false;
}

/** Names come from the user's files, and must not steer the terminal. */
export function plain(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (control) => `\\${control.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

export function tell(level: "note" | "warning" | "error", message: string): void {
  write(`${isTerminal ? ERASE_LINE : ""}${level}: ${plain(message)}\n`);
}

const noted = new Set<string>();

/** For what a command may come upon again, with another program or another split. */
export function noteOnce(message: string): void {
  if (!noted.has(message)) tell("note", message);
  noted.add(message);
}

export function fail(message: string): void {
  process.exitCode = 1;
  tell("error", message);
}

/** One message and a failing exit. Only a fault of our own shows its stack. */
export function reportFailure(error: unknown): void {
  if (error instanceof InputError) fail(`${error.message}\n${error.hint}`);
  else if (error instanceof RangeError && /allocat|maximum size|Invalid string length/i.test(error.message))
    fail(`Splitscope ran out of memory.\n${MEMORY_ADVICE}`);
  else if (error instanceof Error && "syscall" in error) fail(systemFailure(error as NodeJS.ErrnoException));
  else fail(`Splitscope failed. Please report this:\n${error instanceof Error ? error.stack : String(error)}`);
}

/** Such as `no such file or directory`. */
export function systemReason(errno: number): string | undefined {
  return getSystemErrorMap().get(errno)?.[1];
}

/** Inputs and the server's port have their own words, so what is left is output. */
function systemFailure({ errno = 0, syscall, path }: NodeJS.ErrnoException): string {
  const hint =
    syscall === "write" ? "Make room, or write somewhere else." : "Name a file in a folder that you may write to.";
  return `Cannot write ${path || "the output"}: ${systemReason(errno)}.\n${hint}`;
}
