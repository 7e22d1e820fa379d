import type { Settings, ToolId } from "./settings.ts";
import { amdgpu } from "./tools/amdgpu.ts";
import { igc } from "./tools/igc.ts";
import { llvmSplit, MODULE_ID } from "./tools/llvm-split.ts";
import { postLink2022 } from "./tools/post-link-2022.ts";
import { postLink } from "./tools/post-link.ts";
import { syclLinker } from "./tools/sycl-linker.ts";
import type { Tool } from "./tools/tool.ts";

export const TOOLS: Readonly<Record<ToolId, Tool>> = {
  "post-link": postLink,
  "post-link-2022": postLink2022,
  "llvm-split": llvmSplit,
  "sycl-linker": syclLinker,
  igc,
  amdgpu,
};

/** What the tool's compiler driver asks for; for `post-link`, that is `icpx -fsycl`. */
export function defaultSettings(tool: ToolId = "post-link"): Settings {
  return { tool, ...TOOLS[tool].defaults, parts: 2, attribute: MODULE_ID, notApplied: [] };
}
