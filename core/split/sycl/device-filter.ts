import { attachmentOf, isInteger, isTuple } from "../../module/metadata.ts";
import type { PlannedImage } from "../engine/planned-image.ts";
import type { Requirement } from "../split.ts";
import { DEVICES } from "./devices.ts";
import { attachmentProbe, firstOf } from "./properties/rule.ts";
import type { PropertyContext } from "./properties/rule.ts";
import { firstNumber } from "./properties/values.ts";
import { requirement } from "./requirements.ts";

/** Gives what an image needs and the chosen device lacks, as `isTargetCompatibleWithModule` decides it. */
export function unmetRequirements(context: PropertyContext): (image: PlannedImage) => Requirement[] {
  const { module, settings } = context;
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
    const size = firstOf(image.entryPoints, (symbol) =>
      firstNumber(attachmentOf(context, symbol, "intel_reqd_sub_group_size")),
    );
    const lacksSize = size !== undefined && image.esimd !== "only" && !device.subGroupSizes.includes(size);
    return [
      ...Array.from(unmet, (aspect) => requirement(module, "aspect", [aspect])),
      ...(lacksSize ? [requirement(module, "sub-group-size", [size])] : []),
    ];
  };
}
