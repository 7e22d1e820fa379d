// The devices for which `sycl-post-link` leaves images out. The table is `DeviceConfigFile.td` as oneAPI 2025.3 has it,
// found by asking the binary about each aspect and size.

import { wordsOf } from "../../module/spelling.ts";
import type { Requirement } from "../split.ts";

interface Device {
  /** By their names in `sycl::aspect`. */
  readonly aspects: ReadonlySet<string>;
  readonly subGroupSizes: readonly number[];
}

const oneapi = (words: string): string => words.replace(/\S+/g, "ext_oneapi_$&");
const intel = (words: string): string => words.replace(/\S+/g, "ext_intel_$&");

const GROUPS = oneapi("ballot_group fixed_size_group opportunistic_group");
const USM = "usm_device_allocations usm_host_allocations usm_shared_allocations";
const ATOMIC_USM = "usm_atomic_host_allocations usm_atomic_shared_allocations";
const GRAPHS = `ext_intel_device_info_uuid ${oneapi("graph limited_graph")}`;
const COMPUTE = "fp64 online_compiler online_linker queue_profiling";
const GPU = `gpu ${COMPUTE} ${intel("pci_address free_memory device_id memory_clock_rate memory_bus_width")}`;

const INTEL = `${GROUPS} fp16 atomic64 ext_intel_esimd ext_oneapi_tangle_group`;
const CUDA = `${GPU} ${USM} ${GRAPHS} ${GROUPS} ${oneapi(`
  native_assert bindless_images bindless_images_shared_usm bindless_images_1d_usm bindless_images_2d_usm
  bindless_images_sample_2d_usm external_memory_import external_semaphore_import mipmap mipmap_anisotropy
  mipmap_level_reference cubemap cubemap_seamless_filtering image_array unique_addressing_per_dim`)}`;
const AMPERE = `${CUDA} fp16 atomic64 ext_oneapi_cuda_async_barrier`;
const HIP = `${GPU} ${USM} ${ATOMIC_USM} fp16`;
const CPU = `cpu fp16 atomic64 usm_system_allocations ${COMPUTE} ${USM} ${ATOMIC_USM} ${GROUPS}
  ${intel("gpu_slices gpu_subslices_per_slice gpu_eu_count_per_subslice gpu_hw_threads_per_eu device_id legacy_image")}
  ${oneapi("srgb native_assert tangle_group private_alloca virtual_functions")}`;

const FAMILIES: readonly [prefix: string, names: string, aspects: string, subGroupSizes: number[]][] = [
  ["intel_gpu_", "icllp ehl tgllp rkl adl_s adl_p adl_n dg1 acm_g10 acm_g11 acm_g12", INTEL, [8, 16, 32]],
  ["intel_gpu_", "bdw skl kbl cfl apl glk whl aml cml mtl_u mtl_h arl_h", `${INTEL} fp64`, [8, 16, 32]],
  ["intel_gpu_", "pvc pvc_vg bmg_g21 bmg_g31 lnl_m ptl_h ptl_u wcl", `${INTEL} fp64`, [16, 32]],
  ["", "spir64_x86_64 x86_64 intel_cpu_spr", CPU, [4, 8, 16, 32, 64]],
  ["nvidia_gpu_sm_", "50 52", CUDA, [32]],
  ["nvidia_gpu_sm_", "53", `${CUDA} fp16`, [32]],
  ["nvidia_gpu_sm_", "60 61 62 70 72 75", `${CUDA} fp16 atomic64`, [32]],
  ["nvidia_gpu_sm_", "80 86 87 89", AMPERE, [32]],
  ["nvidia_gpu_sm_", "90 90a", `${AMPERE} ${ATOMIC_USM} ext_oneapi_cuda_cluster_group usm_system_allocations`, [32]],
  ["amd_gpu_gfx", "700 701 702 703 704 705 801 802 803 805 810", `${GPU} fp16`, [16]],
  ["amd_gpu_gfx", "900 902 904 909", `${GPU} fp16`, [64]],
  ["amd_gpu_gfx", "906 90c", HIP, [64]],
  ["amd_gpu_gfx", "908 940 941 942", `${HIP} ${GRAPHS}`, [64]],
  ["amd_gpu_gfx", "90a", `${HIP} ${GRAPHS} atomic64 ext_oneapi_native_assert`, [64]],
  ["amd_gpu_gfx", "1010 1011 1012 1013 1032 1033 1034 1035 1036 1101 1102 1103 1150 1151", HIP, [32]],
  ["amd_gpu_gfx", "1030", `${HIP} ${GRAPHS} atomic64`, [32]],
  ["amd_gpu_gfx", "1031", HIP.replace("ext_intel_free_memory", ""), [32]],
  ["amd_gpu_gfx", "1100", `${HIP} ${GRAPHS}`, [32]],
  ["", "spir64 spir64_gen spir64_fpga amd_gpu_gfx1200 amd_gpu_gfx1201", "", []],
];

/** By the name in `-o DEVICE,FILE`. Under any other name, even an alias of one of these, all images are kept. */
export const DEVICES: ReadonlyMap<string, Device> = new Map(
  FAMILIES.flatMap(([prefix, names, aspects, subGroupSizes]) => {
    const device = { aspects: new Set(wordsOf(aspects)), subGroupSizes };
    return wordsOf(names).map((name) => [prefix + name, device] as const);
  }),
);

/** The devices to choose among. The table also has names of which it knows nothing. */
export const DEVICE_NAMES = [...DEVICES].flatMap(([name, { aspects }]) => (aspects.size > 0 ? name : []));

/** The table says nothing of work-group sizes. */
export function lacks(name: string, { kind, label, values }: Requirement): boolean {
  const device = DEVICES.get(name);
  if (!device || kind === "work-group-size") return false;
  return kind === "aspect" ? !device.aspects.has(label) : !device.subGroupSizes.includes(values[0]);
}

/** Those that `icpx -fsycl-targets` takes and passes on to the splitter. It passes no NVIDIA or AMD name. */
export function isDriverDevice(name: string): boolean {
  return DEVICES.has(name) && /^(?:intel_gpu_|spir64_x86_64)/.test(name);
}

/** The device that the driver names when it links code for a target such as `spir64_gen-acm_g10`. */
export function deviceOfTarget(target: string): string | undefined {
  const name = target.replace(/^spir64_gen-(?:intel_gpu_)?/, "intel_gpu_");
  return isDriverDevice(name) ? name : undefined;
}
