// The sets that say how to launch each kernel.

import { symbolView } from "../../../module/code.ts";
import { attachmentOf, type Metadata, type MetadataInteger } from "../../../module/metadata.ts";
import { parameterWith } from "../../../module/view/queries.ts";
import type { HeldSymbol } from "../../engine/planned-image.ts";
import type { PropertyValue } from "../../split.ts";
import type { Release } from "../device-library.ts";
import { integers } from "../keys.ts";
import { isDeviceGlobal } from "../attributes.ts";
import { attachmentProbe, type Entry, probe, type PropertyRule } from "./rule.ts";
import { firstNumber, text, u32, u32s } from "./values.ts";
import { uniqueId } from "./variables.ts";

export const parameterInfo: PropertyRule = {
  name: "kernel param opt",
  needs: "paramInfo",
  isWrittenEmpty: true,
  entries(context) {
    const omitted = attachmentProbe(context, "sycl_kernel_omit_args");
    const bitsOf = (items: MetadataInteger[]): PropertyValue | undefined => {
      const bytes = new Uint8Array(Math.ceil(items.length / 8));
      items.forEach(({ value }, i) => (bytes[i >> 3] |= Number(value !== 0) << (i & 7)));
      return items.length > 0 ? { bits: items.length, bytes } : undefined;
    };
    return (image) => omitted(image).map(({ name, answer }) => [name, bitsOf(integers(answer))]);
  },
};

const array = (items: readonly Metadata[]): PropertyValue => u32s(integers(items).map(u32));

const PROGRAM_METADATA = [
  { label: "reqd_work_group_size", kind: "reqd_work_group_size", read: array },
  { label: "reqd_sub_group_size", kind: "intel_reqd_sub_group_size", read: firstNumber },
  { label: "work_group_num_dim", kind: "work_group_num_dim", read: firstNumber },
  { label: "max_work_group_size", kind: "max_work_group_size", read: array },
  { label: "max_linear_work_group_size", kind: "max_linear_work_group_size", read: firstNumber },
];

/** The 2022 tool knows only the required work-group size. */
export function programMetadata(release: Release): PropertyRule {
  const fields = release === 2025 ? PROGRAM_METADATA : PROGRAM_METADATA.slice(0, 1);
  return {
    name: "program metadata",
    needs: "programMetadata",
    isWrittenEmpty: release === 2022,
    entries(context) {
      const described = attachmentProbe(context, ...fields.map(({ kind }) => kind));
      const describe = ({ name, symbol }: HeldSymbol): Entry[] =>
        fields.map(({ label, kind, read }) => {
          const items = attachmentOf(context, symbol, kind);
          return [`${name}@${label}`, items && read(items)];
        });
      const globals = probe(context.module, (symbol) =>
        release === 2025 && isDeviceGlobal(symbol) ? uniqueId(symbol) : undefined,
      );
      return (image) => [
        ...described(image).flatMap(describe),
        ...globals(image).map(({ name, answer }): Entry => [`${answer}@global_id_mapping`, text(name)]),
      ];
    },
  };
}

export const implicitLocalArgument: PropertyRule = {
  name: "implicit local arg",
  entries({ module }) {
    const kernels = probe(module, ({ convention, attributes }, id) => {
      const hasOne =
        convention === "spir_kernel" && attributes.has("sycl-work-group-static") && module.triple.startsWith("spir");
      return hasOne && symbolView(module, id) ? parameterWith(module, id, "sycl-implicit-local-arg") >>> 0 : undefined;
    });
    return (image) => kernels(image).map(({ name, answer }) => [name, answer]);
  },
};
