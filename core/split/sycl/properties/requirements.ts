// The sets that say what an image needs of a device, and how to compile it.

import { attachmentOf, isInteger, isTuple, type Metadata } from "../../../module/metadata.ts";
import type { HeldSymbol, PlannedImage } from "../../engine/planned-image.ts";
import type { PropertyValue, Requirement } from "../../split.ts";
import { libraryBits, type Release } from "../device-library.ts";
import { DEVICES } from "../devices.ts";
import { aspects, integers } from "../keys.ts";
import { requirement } from "../requirements.ts";
import {
  attachmentProbe,
  decimal,
  type PropertyEntry,
  firstNumber,
  firstOf,
  type Probe,
  probe,
  type PropertyContext,
  type PropertyRule,
  text,
  u32,
  u32s,
  u64s,
} from "./rule.ts";

const sortedSet = (values: number[]): number[] =>
  values.length > 1 ? [...new Set(values)].sort((a, b) => a - b) : values;

function subGroupSizeOf({ attachments }: PropertyContext, { entryPoints }: PlannedImage): number | undefined {
  const sizes = attachments["intel_reqd_sub_group_size"];
  return sizes?.size ? firstOf(entryPoints, (symbol) => firstNumber(sizes.get(symbol))) : undefined;
}

export function libraryMask(release: Release): PropertyRule {
  return {
    name: "devicelib req mask",
    entries({ module }) {
      const isSpir = module.triple.startsWith("spir");
      const bitOf = libraryBits(release);
      const needed = probe(module, ({ name, kind }) => (isSpir && kind === "function" ? bitOf(name) : undefined));
      return (image) => [
        [
          "DeviceLibReqMask",
          needed(image).reduce((mask, { isDefined, answer }) => (isDefined ? mask : mask | answer), 0),
        ],
      ];
    },
  };
}

/** Matches `computeDeviceRequirements`. `Image.requirements` reads what this rule states. */
export const deviceRequirements: PropertyRule = {
  name: "device requirements",
  entries(context) {
    const { settings } = context;
    const kinds = ["sycl_used_aspects", "sycl_fixed_targets", "sycl_joint_matrix", "sycl_joint_matrix_mad"];
    const [used, targets, matrix, mad] = kinds.map((kind) => attachmentProbe(context, kind));
    const shaped = attachmentProbe(context, "reqd_work_group_size", "work_group_num_dim");
    const sizeOf = (held?: HeldSymbol) => held && attachmentOf(context, held.symbol, "reqd_work_group_size");
    const dimensionsOf = (held?: HeldSymbol) => held && attachmentOf(context, held.symbol, "work_group_num_dim");
    const lastString = (find: Probe<readonly Metadata[]>, image: PlannedImage): PropertyValue | undefined => {
      const last = find(image).findLast(({ answer: [item] }) => typeof item === "string" && item !== "")?.answer[0];
      return typeof last === "string" ? text(last) : undefined;
    };
    return (image) => {
      const usedAspects = used(image).flatMap(({ answer }) => aspects(answer).map(({ value }) => value));
      const fixed = sortedSet(targets(image).flatMap(({ answer }) => integers(answer).map(u32)));
      const shapes = shaped(image);
      const size = settings.mode === "none" ? undefined : sizeOf(shapes.find(sizeOf));
      // The real tool stops looking at the first function that has a size.
      const looked = shapes.slice(0, shapes.findIndex(sizeOf) + 1 || undefined);
      return [
        ["aspects", u32s(sortedSet(usedAspects.filter((aspect) => aspect >= 0)))],
        ["fixed_target", fixed.length > 0 ? u32s(fixed) : undefined],
        ["joint_matrix", lastString(matrix, image)],
        ["joint_matrix_mad", lastString(mad, image)],
        ["reqd_sub_group_size", subGroupSizeOf(context, image)],
        ["reqd_work_group_size_uint64_t", size && u64s(integers(size))],
        ["work_group_num_dim", firstNumber(dimensionsOf(looked.findLast(dimensionsOf)))],
        // `saveModuleProperties` adds the name, whether or not it knows the device.
        ["compile_target", settings.device ? text(settings.device) : undefined],
      ];
    };
  },
};

const esimdEntry = (image: PlannedImage): PropertyEntry => ["isEsimdImage", image.esimd === "only" ? 1 : undefined];

/** All that the 2022 tool puts into this set. */
export const esimdImage: PropertyRule = { name: "misc properties", entries: () => (image) => [esimdEntry(image)] };

export const miscellaneous: PropertyRule = {
  name: "misc properties",
  entries({ module }) {
    const numberIn = (image: PlannedImage, attribute: string): number | undefined =>
      firstOf(image.entryPoints, (symbol) => decimal(module.symbols[symbol].attributes.get(attribute)));
    return (image) => [
      esimdEntry(image),
      ["sycl-register-alloc-mode", numberIn(image, "sycl-register-alloc-mode")],
      ["sycl-grf-size", numberIn(image, "sycl-grf-size")],
      ["optLevel", image.esimd === "joined" ? undefined : numberIn(image, "sycl-optlevel")],
      ["specConstsReplacedWithDefault", image.hasDefaultConstants ? 1 : undefined],
    ];
  },
};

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
    const size = subGroupSizeOf(context, image);
    const lacksSize = size !== undefined && image.esimd !== "only" && !device.subGroupSizes.includes(size);
    return [
      ...Array.from(unmet, (aspect) => requirement(module, "aspect", [aspect])),
      ...(lacksSize ? [requirement(module, "sub-group-size", [size])] : []),
    ];
  };
}
