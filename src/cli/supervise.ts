// A process whose heap is full cannot say so: V8 prints a stack trace and aborts. So another process watches it.

import { spawn } from "node:child_process";
import { MEMORY_ADVICE, STOP_SIGNALS, tell } from "./messages.ts";
import { NODE_OPTIONS } from "./node-options.ts";

const OUT_OF_MEMORY = /out of memory|Allocation failed|invalid (?:size error|array length)|std::bad_alloc/i;

/** Runs this command line again. The command's messages pass by descriptor 3, and only Node's own are held back. */
export function supervise(): void {
  const child = spawn(process.execPath, [...NODE_OPTIONS, ...process.execArgv, ...process.argv.slice(1)], {
    stdio: [0, 1, "pipe", 2],
    env: { ...process.env, SPLITSCOPE_SUPERVISED: String(process.pid) },
  });
  const held: Buffer[] = [];
  child.stderr!.on("data", (data: Buffer) => held.push(data));
  for (const signal of STOP_SIGNALS) process.on(signal, () => child.kill(signal));
  child.on("close", (status, signal) => {
    const text = Buffer.concat(held).toString();
    process.exitCode = status ?? 1;
    if (signal === "SIGKILL")
      tell("error", `The system ended Splitscope, probably for lack of memory.\n${MEMORY_ADVICE}`);
    else if (status !== 0 && status !== 1 && OUT_OF_MEMORY.test(text)) {
      const raise = "If the computer has more, let Node use it: NODE_OPTIONS=--max-old-space-size=16000 allows 16 GB.";
      tell("error", `Splitscope ran out of memory.\n${raise}\n${MEMORY_ADVICE}`);
    } else {
      if (text) process.stderr.write(text);
      // Dying of the same signal tells a shell or make to stop as well.
      if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
    }
  });
}
