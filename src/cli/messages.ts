import { getSystemErrorMap } from "node:util";
import { InputError } from "../../core/module/input-error.ts";

/** Names come from the user's files, and must not steer the terminal. */
export function plain(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (control) => `\\${control.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

export function tell(level: "note" | "warning" | "error", message: string): void {
  process.stderr.write(`${level}: ${plain(message)}\n`);
}

/** One message and a failing exit. Only a fault of our own shows its stack. */
export function reportFailure(error: unknown): void {
  process.exitCode = 1;
  if (error instanceof InputError) tell("error", `${error.message}\n${error.hint}`);
  else if (error instanceof Error && "syscall" in error) tell("error", systemFailure(error as NodeJS.ErrnoException));
  else tell("error", `Splitscope failed. Please report this:\n${error instanceof Error ? error.stack : String(error)}`);
}

/** Such as `no such file or directory`. */
export function systemReason(errno: number): string | undefined {
  return getSystemErrorMap().get(errno)?.[1];
}

/** Inputs and the server's port have their own words, so what is left is output. */
function systemFailure({ errno = 0, syscall, path }: NodeJS.ErrnoException): string {
  const hint =
    syscall === "write"
      ? "Make room, or write somewhere else."
      : "Give -o a file in a folder that you may write to, such as out/x.table.";
  return `Cannot write ${path || "the output"}: ${systemReason(errno)}.\n${hint}`;
}
