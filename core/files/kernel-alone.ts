import { InputError } from "../module/input-error.ts";
import type { SymbolId } from "../module/module.ts";
import { namesOf } from "../names/names.ts";
import type { Settings } from "../split/settings.ts";
import { splitModule } from "../split/split-module.ts";
import type { OwnSplit } from "../split/split.ts";
import { defaultSettings, TOOLS } from "../split/tools.ts";
import type { Opened } from "./opened.ts";
import { imageFiles, type OutputFile } from "./outputs.ts";

/** A split of one image: a kernel with all that it needs, as a driver's bug report wants it. */
export function kernelAlone(opened: Opened, settings: Settings, kernel: SymbolId): OwnSplit {
  if (opened.kind === "finished") {
    throw new InputError(`${opened.title} holds finished images, from which no kernel can be taken.`, {
      hint: "Give the object files or the linked module.",
    });
  }
  const member =
    opened.kind === "separate"
      ? opened.members.findLast(({ ids, module }) => module.symbols[ids.indexOf(kernel)]?.isDefined)
      : undefined;
  const own = member?.ids.indexOf(kernel) ?? kernel;
  const base = TOOLS[settings.tool].traits.ignoresCategorizer ? defaultSettings() : settings;
  return splitModule(
    member?.module ?? opened.module,
    {
      ...base,
      // Nothing may be left to other images, or left out for a device.
      switches: base.switches.filter((name) => name !== "imageDependencies" && name !== "defaultConstants"),
      device: "",
      launched: undefined,
      categorize: (symbol, module) => (symbol === own ? namesOf(module).short(symbol) : undefined),
    },
    opened.bfloat16Libraries,
  );
}

/** The kernel's image alone, as text if the path ends in `.ll`. */
export function kernelFile(split: OwnSplit, path: string): OutputFile {
  const asText = path.endsWith(".ll");
  if (!asText && split.module.extension !== "bc") {
    throw new InputError(`${split.module.name} is text, which Splitscope does not write as bitcode.`, {
      hint: "Name a .ll file, and assemble it with llvm-as.",
    });
  }
  const image = split.images.find(({ entryPoints }) => entryPoints.length > 0)!;
  return { ...imageFiles(split, image, { table: path, asText })[0], path };
}
