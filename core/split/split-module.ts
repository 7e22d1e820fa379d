import { InputError } from "../module/input-error.ts";
import type { Module } from "../module/module.ts";
import type { Settings } from "./settings.ts";
import type { OwnSplit } from "./split.ts";
import { TOOLS } from "./tools.ts";

/** Plans the images that a real tool would make. Nothing is written until an image is asked for its bytes. */
export function splitModule(module: Module, settings: Settings): OwnSplit {
  const tool = TOOLS[settings.tool];
  const modes = tool.modes.map(({ mode }) => mode);
  if (!modes.includes(settings.mode)) {
    throw new InputError(`${tool.label} has no mode "${settings.mode}".`, {
      hint: `Choose one of: ${modes.join(", ")}.`,
    });
  }
  return { ...tool.split(module, settings), inMode: (mode) => splitModule(module, { ...settings, mode }) };
}
