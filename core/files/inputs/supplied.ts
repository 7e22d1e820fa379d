import type { Module, SymbolId } from "../../module/module.ts";
import { wordsOf } from "../../module/spelling.ts";
import { isIntrinsic, unmangledName } from "../../module/symbols.ts";

const words = (list: string): string => wordsOf(list).join("|");

const MATH = words(`
  a?(?:cos|sin|tan)(?:h|pi)? atan2(?:pi)? cbrt ceil copysign erfc? exp(?:2|10|m1)? fabs fdim floor fma fmax fmin fmod
  frexp hypot ilogb ldexp [lt]gamma log(?:2|10|1p|b)? modf nextafter pow remainder remquo rint round r?sqrt scalbl?n trunc`);

/** What oneAPI's `libsycl-*.bc` define, and the C functions that CUDA's and HIP's runtimes supply. */
const DEVICE_LIBRARY = new RegExp(
  `^(?:(?:c?(?:${MATH})|c(?:abs|arg|imag|polar|proj|real))f?|${words(`
    l{0,2}abs l{0,2}div mem(?:cmp|cpy|set) s?rand fe(?:clear|test|enable|disable)except _wassert
    _ZSt21__glibcxx_assert_fail.* v?printf malloc free`)})$`,
);

/** The built-in functions of OpenCL C, which are overloaded and so have mangled names. */
const OPENCL = new RegExp(
  `^(?:${MATH}|${words(`
    (?:async|atom|atomic|clock|convert|dot|enqueue|fast|half|intel|native|ndrange|sub_group|work_group)_.*
    get_(?:global|local|group|num|work|image|sub_group|max_sub_group|enqueued|default_queue|fence|pipe).*
    (?:read|write)_(?:image.*|mem_fence) v(?:load|store).* bit(?:select|_reverse|field_.*)
    is(?:(?:not)?equal|greater.*|less.*|finite|inf|nan|normal|(?:un)?ordered|_valid_.*) (?:add|sub|mad)_sat
    abs(?:_diff)? all any barrier clamp clz cross ctz degrees distance dot fract r?hadd length lgamma_r (?:mad|mul)(?:24|_hi)?
    (?:max|min)(?:mag)? mem_fence mix nan normalize popcount pow[nr] prefetch radians rootn rotate select shuffle2?
    sign(?:bit)? sincos (?:smooth)?step upsample wait_group_events (?:retain|release|create_user)_event`)})$`,
);

/** The device's side of OpenMP's API, for any target. */
const OPENMP = new RegExp(
  `^(?:ompx_.+|llvm_omp_.+|omp_(?:${words(`
    (?:get|set)_(?:(?:max|num|team|teams|thread|active|supported|default|initial|device|ancestor|place|partition)_.+|dynamic|nested|level|schedule)
    get_(?:cancellation|proc_bind|wtime|wtick) in_(?:parallel|final|explicit_task) is_initial_device
    (?:init|destroy|set|unset|test)_(?:nest_)?lock(?:_with_hint)? (?:aligned_)?c?alloc realloc free`)}))$`,
);

/** CUDA's device runtime, `libcudadevrt`: the part of the runtime API that a kernel may call. */
const CUDA = new RegExp(
  `^cuda(?:${words(`
    Device(?:Synchronize|Get(?:Attribute|Limit|CacheConfig|SharedMemConfig)) Get(?:Device(?:Count)?|LastError|Error(?:String|Name))
    PeekAtLastError RuntimeGetVersion FuncGetAttributes Malloc Free Mem(?:cpy|set)(?:[23]D)?Async GetParameterBuffer LaunchDevice
    Stream(?:CreateWithFlags|Destroy|WaitEvent) Event(?:CreateWithFlags|Record(?:WithFlags)?|Destroy) OccupancyMaxActiveBlocks.+
    CG[A-Z].+ Graph(?:Launch|SetConditional|KernelNode.+) GetCurrentGraphExec GridDependencySynchronize TriggerProgrammaticLaunchCompletion`)})(?:V2)?(?:_ptsz)?$`,
);

/** The names with two underscores that belong to a toolchain. A user's `__scale` is not among them. */
const TOOLCHAIN = new RegExp(
  `^__(?:${[
    // SYCL, and Intel's libraries and sanitizers
    "(?:spirv|sycl|esimd|builtin|devicelib|imf|itt|intel|svml|clc|[amt]san|ubsan|sanitizer)_ regcall\\d [AMT]san[A-Z]",
    // CUDA, HIP and OpenMP
    "(?:nv|nvvm|cuda|ocml|ockl|oclc|hip|amdgcn|amdgpu|printf|kmpc|kmp|tgt|omp|llvm|gpu)_ cuda[A-Z] syncthreads",
    // What clang calls for OpenCL C's address spaces, samplers, pipes and device-side enqueue
    "to_(?:global|local|private)$ translate_sampler enqueue_kernel get_kernel_ (?:\\w+_)?(?:read|write|get)_pipe",
    // The C and C++ runtimes, and the compiler's own arithmetic
    "assert_?(?:fail|rtn) (?:cxa|gxx|stack_chk|atomic|sync)_ dso_handle$ [a-z]+[sdthb][ifc][234]$ (?:fix|float)[a-z]*[sdt][if]$",
  ]
    .map(words)
    .join("|")})`,
);

/** Whether linking oneAPI's device libraries would define it. Their own functions start with two underscores. */
export function isInDeviceLibraries(name: string): boolean {
  return DEVICE_LIBRARY.test(name) || /^__(?:assert_fail|devicelib_|imf_|itt_|(?:mul|div)[sd]c3)/.test(name);
}

/** Whether a device library, the device's compiler or the runtime defines what this module only declares. */
export function isSupplied({ symbols, triple }: Module, symbol: SymbolId): boolean {
  const { name, kind, linkage, addressSpace } = symbols[symbol];
  if (isIntrinsic(name) || linkage === "extern_weak" || DEVICE_LIBRARY.test(name) || OPENMP.test(name)) return true;
  const unmangled = unmangledName(name);
  if (TOOLCHAIN.test(unmangled ?? name)) return true;
  // Dynamic local memory is declared only, and so are CUDA's built-in variables.
  if (kind === "variable") return addressSpace === 3 || /^(?:threadIdx|blockIdx|blockDim|gridDim|warpSize)$/.test(name);
  if (triple.startsWith("nvptx") && CUDA.test(name)) return true;
  return unmangled !== undefined && !triple.includes("cuda") && OPENCL.test(unmangled);
}
