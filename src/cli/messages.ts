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
  else if (error instanceof Error && "syscall" in error) tell("error", error.message);
  else tell("error", `Splitscope failed. Please report this:\n${error instanceof Error ? error.stack : String(error)}`);
}
