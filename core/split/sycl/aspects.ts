import { cached } from "../../module/cached.ts";
import { attachmentOf, isInteger, isTuple } from "../../module/metadata.ts";
import type { Module, SymbolId } from "../../module/module.ts";
import { wordsOf } from "../../module/spelling.ts";
import type { TypeKind } from "../../module/view/types.ts";

/** The values of `sycl::aspect` in oneAPI 2025.3, in order from 0. A dash is a number that is not in use. */
export const STANDARD_NAMES = wordsOf(`
  host cpu gpu accelerator custom fp16 fp64 int64_base_atomics int64_extended_atomics image online_compiler
  online_linker queue_profiling usm_device_allocations usm_host_allocations usm_shared_allocations
  usm_restricted_shared_allocations usm_system_allocations ext_intel_pci_address ext_intel_gpu_eu_count
  ext_intel_gpu_eu_simd_width ext_intel_gpu_slices ext_intel_gpu_subslices_per_slice
  ext_intel_gpu_eu_count_per_subslice ext_intel_max_mem_bandwidth ext_intel_mem_channel usm_atomic_host_allocations
  usm_atomic_shared_allocations atomic64 ext_intel_device_info_uuid ext_oneapi_srgb ext_oneapi_native_assert
  host_debuggable ext_intel_gpu_hw_threads_per_eu ext_oneapi_cuda_async_barrier - ext_intel_free_memory
  ext_intel_device_id ext_intel_memory_clock_rate ext_intel_memory_bus_width emulated ext_intel_legacy_image
  ext_oneapi_bindless_images ext_oneapi_bindless_images_shared_usm ext_oneapi_bindless_images_1d_usm
  ext_oneapi_bindless_images_2d_usm ext_oneapi_external_memory_import - ext_oneapi_external_semaphore_import -
  ext_oneapi_mipmap ext_oneapi_mipmap_anisotropy ext_oneapi_mipmap_level_reference ext_intel_esimd
  ext_oneapi_ballot_group ext_oneapi_fixed_size_group ext_oneapi_opportunistic_group ext_oneapi_tangle_group
  ext_intel_matrix ext_oneapi_is_composite ext_oneapi_is_component ext_oneapi_graph ext_intel_fpga_task_sequence
  ext_oneapi_limited_graph ext_oneapi_private_alloca ext_oneapi_cubemap ext_oneapi_cubemap_seamless_filtering
  ext_oneapi_bindless_sampled_image_fetch_1d_usm ext_oneapi_bindless_sampled_image_fetch_1d
  ext_oneapi_bindless_sampled_image_fetch_2d_usm ext_oneapi_bindless_sampled_image_fetch_2d -
  ext_oneapi_bindless_sampled_image_fetch_3d ext_oneapi_queue_profiling_tag ext_oneapi_virtual_mem
  ext_oneapi_cuda_cluster_group ext_oneapi_image_array ext_oneapi_unique_addressing_per_dim
  ext_oneapi_bindless_images_sample_1d_usm ext_oneapi_bindless_images_sample_2d_usm ext_oneapi_atomic16
  ext_oneapi_virtual_functions ext_intel_spill_memory_size ext_oneapi_bindless_images_gather
  ext_intel_current_clock_throttle_reasons ext_intel_fan_speed ext_intel_power_limits ext_oneapi_async_memory_alloc
  ext_intel_device_info_luid ext_intel_device_info_node_mask ext_oneapi_exportable_device_mem`);

export const FP64 = 6;

/** The features that a value of one type calls for. */
export const VALUE_TYPES: ReadonlyMap<string, TypeKind> = new Map([
  ["fp16", "half"],
  ["fp64", "double"],
]);

/** The device features that a module's `sycl_used_aspects` metadata names. */
interface Aspects {
  /** Only functions that use some are there. Negative numbers are the compiler's own, and no device is asked for them. */
  readonly bySymbol: ReadonlyMap<SymbolId, readonly number[]>;
  nameOf(aspect: number): string;
}

export const aspectsOf: (module: Module) => Aspects = cached((module) => {
  const bySymbol = new Map<SymbolId, number[]>();
  const statedNames = new Map<number, string>();
  module.symbols.forEach((_, symbol) => {
    const used: number[] = [];
    for (const item of attachmentOf(module, symbol, "sycl_used_aspects") ?? []) {
      const [name, number] = isTuple(item) ? item : [undefined, item];
      if (!isInteger(number)) continue;
      // Keys hold the numbers unsigned.
      if (typeof name === "string") statedNames.set(number.value >>> 0, name);
      if (number.value >= 0) used.push(number.value);
    }
    if (used.length > 0) bySymbol.set(symbol, used);
  });
  const nameOf = (aspect: number): string => {
    const name = statedNames.get(aspect) ?? STANDARD_NAMES[aspect] ?? "-";
    return name === "-" ? `aspect ${aspect | 0}` : name;
  };
  return { bySymbol, nameOf };
});
