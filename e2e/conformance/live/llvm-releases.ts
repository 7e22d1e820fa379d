import { homedir } from "node:os";
import { join } from "node:path";

/** A tool of one release of LLVM, where `.ci/install-real-tools` puts it. */
export function toolOf(release: number, tool: string): string {
  return join(release < 14 ? join(homedir(), ".cache/splitscope") : "/usr/lib", `llvm-${release}`, "bin", tool);
}
