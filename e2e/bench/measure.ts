import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inTemporaryFolder, run } from "../conformance/real-tools.ts";

export interface Measurement {
  readonly outcome: "finished" | "stopped" | "failed";
  /** Wall time of the whole process, with its files written. */
  readonly seconds: number;
  /** Of all its threads and children. A busy machine changes it less. */
  readonly processorSeconds: number;
  readonly peakMegabytes: number;
}

// Node parses these certificates at every start, which is no part of the work.
delete process.env.NODE_EXTRA_CA_CERTS;

/** A command line, given the folder to write to. Making it is not timed, and may fill the folder. */
export type Command = (folder: string) => string[];

function measureOnce(command: Command, limit: number): Measurement {
  return inTemporaryFolder((folder) => {
    const usage = join(folder, "usage");
    const timed = ["/usr/bin/time", "-qf", "%M %U %S", "-o", usage, "timeout", String(limit), ...command(folder)];
    const start = performance.now();
    const { status } = run("sh", ["-c", 'exec "$@" >"$0/stdout" 2>/dev/null', folder, ...timed], limit * 8);
    const seconds = (performance.now() - start) / 1000;
    const outcome = status === 0 ? "finished" : status === 124 ? "stopped" : "failed";
    const [kilobytes, user, system] = readFileSync(usage, "utf8").split(" ").map(Number);
    return { outcome, seconds, processorSeconds: user + system, peakMegabytes: kilobytes / 1024 };
  });
}

/** The median of several runs. One that takes many seconds is not repeated. */
export function measure(command: Command, limit: number, runs: number): Measurement {
  const all = [measureOnce(command, limit)];
  while (all.length < runs && all[0].outcome === "finished" && all[0].seconds < 10)
    all.push(measureOnce(command, limit));
  return all.sort((a, b) => a.seconds - b.seconds)[all.length >> 1];
}
