// What sycl-post-link.sh runs: stand-in.cjs REAL_TOOL ARGUMENT...

import { encodeName } from "../../../core/module/name-bytes.ts";
import { plain } from "../messages.ts";
import { HANDED_OVER, HandOver } from "./hand-over.ts";
import { standIn } from "./stand-in.ts";

function handOver(error: unknown): void {
  process.exitCode = HANDED_OVER;
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof HandOver && message === "") return;
  const reason = error instanceof HandOver ? `${message}.` : `Splitscope could not: ${message}`;
  const loss = process.env.SPLITSCOPE_LAUNCHED ? ", without SPLITSCOPE_LAUNCHED" : "";
  const line = `splitscope: the real sycl-post-link does this split${loss}, because ${reason}`;
  process.stderr.write(`${plain(line).replaceAll("\n", " ")}\n`);
}

const [program, ...words] = process.argv.slice(2);
standIn(words, program).then((messages) => process.stderr.write(encodeName(messages)), handOver);
