import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openFiles, outputFiles, readCommand, splitOf } from "../../../core/index.ts";
import { aspectsOf } from "../../../core/split/sycl/aspects.ts";
import { DEVICES } from "../../../core/split/sycl/devices.ts";
import { inTemporaryFolder, outputOf, POST_LINK } from "../real-tools.ts";

const open = (path) => openFiles([{ path, bytes: readFileSync(path) }]);

/** A kernel for each aspect and each sub-group size, and for the forms that the real tool treats in its own way. */
function probes() {
  const aspects = aspectsOf(open("e2e/fixtures/driver/default-constants.ll").module);
  const marks = [
    ...Array.from(
      { length: 100 },
      (_, aspect) => `!sycl_used_aspects !{!{!"${aspects.nameOf(aspect)}", i32 ${aspect}}}`,
    ),
    ...[1, 4, 8, 16, 32, 64, 128].map((size) => `!intel_reqd_sub_group_size !{i32 ${size}}`),
    "!sycl_used_aspects !{i32 5}",
    "!sycl_used_aspects !{i32 -1}",
    '!sycl_used_aspects !{!{!"fp16", i32 6}}',
    "!sycl_fixed_targets !{i32 6}",
    "!sycl_explicit_simd !{} !intel_reqd_sub_group_size !{i32 1}",
    "",
  ];
  const kernels = marks.map((mark, index) => `define spir_kernel void @k${index}() ${mark} {\n ret void\n}\n`);
  return `target triple = "spir64_gen-unknown-unknown"\n${kernels.join("")}`;
}

test("each device keeps the images that it keeps in the real tool", () => {
  inTemporaryFolder((folder) => {
    const input = join(folder, "probes.ll");
    writeFileSync(input, probes());
    const devices = [...DEVICES.keys(), "intel_gpu_dg2_g10", "intel_gpu_12_60_7"];
    const tableOf = (device) => join(folder, `${device}.table`);
    outputOf(POST_LINK, [
      "-split=kernel",
      input,
      ...devices.flatMap((device) => ["-o", `${device},${tableOf(device)}`]),
    ]);
    const opened = open(input);
    for (const device of devices) {
      const { images } = splitOf(opened, readCommand(`-split=kernel -o ${device},x.table`));
      const real = readFileSync(tableOf(device), "utf8").match(/(?:_esimd)?_\d+(?=\.bc)/g) ?? [];
      expect(
        images.map(({ suffix }) => suffix),
        device,
      ).toEqual(real);
    }
  });
});

test.each([
  ["device-filter.ll", "-split=auto -properties", "intel_gpu_acm_g10,"],
  ["device-filter.ll", "-split=auto -properties", "intel_gpu_pvc,"],
  ["device-filter.ll", "-split=auto -properties", "intel_gpu_dg2_g10,"],
  ["device-filter.ll", "-properties", "intel_gpu_acm_g10,"],
  ["default-constants.ll", "-split=kernel -spec-const=native -generate-device-image-default-spec-consts", ""],
])("%s with %s -o %s gives the real table and side files", (name, flags, device) => {
  inTemporaryFolder((folder) => {
    const [input, table] = [`e2e/fixtures/driver/${name}`, join(folder, "x.table")];
    const words = [...flags.split(" "), "-symbols", "-S", "-o", device + table];
    outputOf(POST_LINK, [...words, input]);
    const files = outputFiles(splitOf(open(input), readCommand(words.join(" "))), { table });
    for (const file of files.filter(({ column }) => column !== "Code"))
      expect(Buffer.concat([...file.chunks()]).toString(), file.path).toBe(readFileSync(file.path, "utf8"));
  });
});
