import { InputError } from "../module/input-error.ts";
import type { Module } from "../module/module.ts";
import type { Settings } from "./settings.ts";
import type { OwnSplit } from "./split.ts";
import { type Bfloat16Libraries, withLibraryImages } from "./sycl/library-images.ts";
import { TOOLS } from "./tools.ts";

/** Plans the images that a real tool would make. Nothing is written until an image is asked for its bytes. */
export function splitModule(module: Module, settings: Settings, libraries: Bfloat16Libraries = {}): OwnSplit {
  const tool = TOOLS[settings.tool];
  const modes = tool.modes.map(({ mode }) => mode);
  if (!modes.includes(settings.mode)) {
    throw new InputError(`${tool.label} has no mode "${settings.mode}".`, {
      hint: `Choose one of: ${modes.join(", ")}.`,
    });
  }
  const split = tool.split(module, settings);
  const unfiltered = (): OwnSplit["images"] => tool.split(module, { ...settings, device: "" }).images;
  return {
    ...(tool.addsLibraries ? withLibraryImages(split, libraries, unfiltered) : split),
    inMode: (mode) => splitModule(module, { ...settings, mode }, libraries),
  };
}
