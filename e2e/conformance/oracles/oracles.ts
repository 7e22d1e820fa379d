import { join } from "node:path";
import type { ToolId } from "../../../core/split/settings.ts";
import { imagesInTable } from "../answer.ts";
import type { Entities } from "../canonical.ts";
import { POST_LINK, POST_LINK_2022 } from "../real-tools.ts";
import { igc } from "./igc.ts";
import { type Oracle, runLlvmSplit, runSplitter } from "./oracle.ts";
import { syclLinker } from "./sycl-linker.ts";

function postLink(program: string): Oracle {
  return {
    ask(flags, input, folder) {
      const answer = runSplitter(program, flags, input, join(folder, "x.table"), () => imagesInTable(folder));
      const isTooNew = program === POST_LINK_2022 && /: error: /.test(answer.messages);
      return isTooNew ? undefined : answer;
    },
  };
}

/** LLVM 14 adds `inbounds` to constant expressions as it reads them. */
const withoutInbounds = (entities: Entities): Entities =>
  new Map([...entities].map(([name, lines]) => [name, lines.map((line) => line.replaceAll(" inbounds (", " ("))]));

export const ORACLES: Readonly<Record<ToolId, Oracle>> = {
  "post-link": postLink(POST_LINK),
  "post-link-2022": { ...postLink(POST_LINK_2022), reduce: withoutInbounds },
  "llvm-split": { ask: runLlvmSplit },
  "sycl-linker": syclLinker,
  igc,
  amdgpu: { ask: runLlvmSplit },
};
