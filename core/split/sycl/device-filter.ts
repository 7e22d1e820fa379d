// What `-o DEVICE,FILE` changes in `sycl-post-link`.

import { isInteger, isTuple } from "../../module/metadata.ts";
import type { PlannedImage } from "../engine/planned-image.ts";
import type { PropertySet, Requirement } from "../split.ts";
import { DEVICES } from "./devices.ts";
import { attachmentProbe, firstOf } from "./properties/rule.ts";
import type { PropertyContext } from "./properties/rule.ts";
import { firstNumber, text } from "./properties/values.ts";
import { requirement } from "./requirements.ts";

/** Gives what an image needs and the chosen device lacks, as `isTargetCompatibleWithModule` decides it. */
export function unmetRequirements(context: PropertyContext): (image: PlannedImage) => Requirement[] {
  const { module, settings, attachment } = context;
  const device = DEVICES.get(settings.device ?? "");
  if (!device) return () => [];
  const usedAspects = attachmentProbe(context, "sycl_used_aspects");
  return (image) => {
    const unmet = new Set<number>();
    for (const item of usedAspects(image).flatMap(({ answer }) => answer)) {
      // Aspects are looked up by name, so no device has one that is a bare number.
      const [name, number] = isTuple(item) ? item : [undefined, item];
      const isMet = typeof name === "string" && device.aspects.has(name);
      if (isInteger(number) && number.value >= 0 && !isMet) unmet.add(number.value);
    }
    const size = firstOf(image.entryPoints, (symbol) => firstNumber(attachment(symbol, "intel_reqd_sub_group_size")));
    const lacksSize = size !== undefined && image.esimd !== "only" && !device.subGroupSizes.includes(size);
    return [
      ...Array.from(unmet, (aspect) => requirement(module, "aspect", [aspect])),
      ...(lacksSize ? [requirement(module, "sub-group-size", [size])] : []),
    ];
  };
}

/** `saveModuleProperties` ends an image's requirements with the device's name, known or not. */
export function withCompileTarget(sets: PropertySet[], device: string | undefined): PropertySet[] {
  if (!device) return sets;
  return sets.map(({ name, values }) => ({
    name,
    values: name === "SYCL/device requirements" ? new Map(values).set("compile_target", text(device)) : values,
  }));
}
