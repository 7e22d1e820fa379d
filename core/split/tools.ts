import type { Settings, Switch } from "./settings.ts";
import { amdgpu } from "./tools/amdgpu.ts";
import { igc } from "./tools/igc.ts";
import { llvmSplit, MODULE_ID } from "./tools/llvm-split.ts";
import { postLink2022 } from "./tools/post-link-2022.ts";
import { postLink } from "./tools/post-link.ts";
import { syclLinker } from "./tools/sycl-linker.ts";

/** The one list of tools. Whatever else differs between them is in their `Tool`. */
export const TOOLS = {
  "post-link": postLink,
  "post-link-2022": postLink2022,
  "llvm-split": llvmSplit,
  "sycl-linker": syclLinker,
  igc,
  amdgpu,
};

export type ToolId = keyof typeof TOOLS;

export const DEFAULT_TOOL: ToolId = "post-link";

/** What the tool's compiler driver asks for; for `post-link`, that is `icpx -fsycl`. */
export function defaultSettings(tool: ToolId = DEFAULT_TOOL): Settings {
  return { tool, ...TOOLS[tool].defaults, parts: 2, attribute: MODULE_ID, notApplied: [] };
}

/**
 * The switches once one is turned on or off. With image dependencies the driver makes exported functions entry points,
 * since no image would define them otherwise, so these two go together.
 */
export function withSwitch(
  { tool, switches }: Pick<Settings, "tool" | "switches">,
  name: Switch,
  isOn: boolean,
): Switch[] {
  const changes = new Map([[name, isOn]]);
  if (name === "imageDependencies" && isOn !== switches.includes(name)) changes.set("onlyKernels", !isOn);
  return TOOLS[tool].switches.filter((each) => changes.get(each) ?? switches.includes(each));
}
