// The sets that say what an image needs of a device, and how to compile it.

import type { Metadata } from "../../../module/metadata.ts";
import type { SymbolId } from "../../../module/module.ts";
import type { Cut, HeldSymbol } from "../../engine/cut.ts";
import type { PropertyValue } from "../../split.ts";
import { libraryBits, type Release } from "../device-library.ts";
import { aspects, integers } from "../keys.ts";
import { attachmentProbe, type Entry, firstOf, type Probe, probe, type PropertyRule } from "./rule.ts";
import { decimal, firstNumber, text, u32, u32s, u64s } from "./values.ts";

const sortedSet = (values: number[]): number[] =>
  values.length > 1 ? [...new Set(values)].sort((a, b) => a - b) : values;

export function libraryMask(release: Release): PropertyRule {
  return {
    name: "devicelib req mask",
    entries({ module }) {
      const isSpir = module.triple.startsWith("spir");
      const bitOf = libraryBits(release);
      const needed = probe(module, ({ name, kind }) => (isSpir && kind === "function" ? bitOf(name) : undefined));
      return (cut) => [
        [
          "DeviceLibReqMask",
          needed(cut).reduce((mask, { isDefined, answer }) => (isDefined ? mask : mask | answer), 0),
        ],
      ];
    },
  };
}

/** Matches `computeDeviceRequirements`. `Image.requirements` reads what this rule states. */
export const deviceRequirements: PropertyRule = {
  name: "device requirements",
  entries(context) {
    const { settings, attachment } = context;
    const kinds = ["sycl_used_aspects", "sycl_fixed_targets", "sycl_joint_matrix", "sycl_joint_matrix_mad"];
    const [used, targets, matrix, mad] = kinds.map((kind) => attachmentProbe(context, kind));
    const shaped = attachmentProbe(context, "reqd_work_group_size", "work_group_num_dim");
    const sizeOf = (held?: HeldSymbol) => held && attachment(held.symbol, "reqd_work_group_size");
    const dimensionsOf = (held?: HeldSymbol) => held && attachment(held.symbol, "work_group_num_dim");
    const subGroupSize = (symbol: SymbolId) => firstNumber(attachment(symbol, "intel_reqd_sub_group_size"));
    const lastString = (find: Probe<readonly Metadata[]>, cut: Cut): PropertyValue | undefined => {
      const last = find(cut).findLast(({ answer: [item] }) => typeof item === "string" && item !== "")?.answer[0];
      return typeof last === "string" ? text(last) : undefined;
    };
    return (cut) => {
      const usedAspects = used(cut).flatMap(({ answer }) => aspects(answer).map(({ value }) => value));
      const fixed = sortedSet(targets(cut).flatMap(({ answer }) => integers(answer).map(u32)));
      const shapes = shaped(cut);
      const size = settings.mode === "none" ? undefined : sizeOf(shapes.find(sizeOf));
      // The real tool stops looking at the first function that has a size.
      const looked = shapes.slice(0, shapes.findIndex(sizeOf) + 1 || undefined);
      return [
        ["aspects", u32s(sortedSet(usedAspects.filter((aspect) => aspect >= 0)))],
        ["fixed_target", fixed.length > 0 ? u32s(fixed) : undefined],
        ["joint_matrix", lastString(matrix, cut)],
        ["joint_matrix_mad", lastString(mad, cut)],
        ["reqd_sub_group_size", firstOf(cut.entryPoints, subGroupSize)],
        ["reqd_work_group_size_uint64_t", size && u64s(integers(size))],
        ["work_group_num_dim", firstNumber(dimensionsOf(looked.findLast(dimensionsOf)))],
      ];
    };
  },
};

const esimdEntry = (cut: Cut): Entry => ["isEsimdImage", cut.esimd === "only" ? 1 : undefined];

/** All that the 2022 tool puts into this set. */
export const esimdImage: PropertyRule = { name: "misc properties", entries: () => (cut) => [esimdEntry(cut)] };

export const miscellaneous: PropertyRule = {
  name: "misc properties",
  entries({ module }) {
    const numberIn = (cut: Cut, attribute: string): number | undefined =>
      firstOf(cut.entryPoints, (symbol) => decimal(module.symbols[symbol].attributes.get(attribute)));
    return (cut) => [
      esimdEntry(cut),
      ["sycl-register-alloc-mode", numberIn(cut, "sycl-register-alloc-mode")],
      ["sycl-grf-size", numberIn(cut, "sycl-grf-size")],
      ["optLevel", cut.esimd === "joined" ? undefined : numberIn(cut, "sycl-optlevel")],
    ];
  },
};
