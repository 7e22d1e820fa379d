import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { devNull } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { traitsOf } from "../../../core/explain/traits.ts";
import { counted } from "../../../core/explain/words/format.ts";
import { ownKernels, pairUp } from "../../../core/files/finished/shipped-images.ts";
import { readModule } from "../../../core/files/inputs/content.ts";
import { type Opened, openFiles, splitOf } from "../../../core/files/open.ts";
import { cached } from "../../../core/module/cached.ts";
import { bytesOf } from "../../../core/module/code.ts";
import { InputError } from "../../../core/module/input-error.ts";
import { shippedImages } from "../../../core/size/shipped.ts";
import { isRough, ownImageOf } from "../../../core/size/sizes.ts";
import type { Image, ShippedImage, Split } from "../../../core/split/split.ts";
import { bfloat16FileName } from "../../../core/split/sycl/library-images.ts";
import { noteOnce } from "../messages.ts";
import { runRealTool } from "../stand-in/real-tool.ts";

/** For a translator without a driver to ask: those of oneAPI 2025's options that ordinary kernels depend on. */
const DEFAULT_OPTIONS = [
  "-spirv-max-version=1.5",
  "-spirv-debug-info-version=nonsemantic-shader-200",
  "-spirv-allow-unknown-intrinsics=llvm.genx.",
  `-spirv-ext=-all,${`EXT_shader_atomic_float_add EXT_shader_atomic_float_min_max EXT_shader_atomic_float16_add
    KHR_no_integer_wrap_decoration KHR_float_controls KHR_bit_instructions KHR_expect_assume KHR_linkonce_odr
    KHR_uniform_group_instructions KHR_non_semantic_info KHR_cooperative_matrix KHR_shader_clock INTEL_subgroups
    INTEL_unstructured_loop_controls INTEL_function_pointers INTEL_kernel_attributes INTEL_inline_assembly
    INTEL_arbitrary_precision_integers INTEL_float_controls2 INTEL_vector_compute INTEL_variable_length_array
    INTEL_fp_fast_math_mode INTEL_long_composites INTEL_arithmetic_fence INTEL_global_variable_decorations
    INTEL_cache_controls INTEL_bindless_images INTEL_optnone INTEL_bfloat16_conversion INTEL_joint_matrix
    INTEL_memory_access_aliasing INTEL_tensor_float32_conversion`
    .split(/\s+/)
    .map((name) => `+SPV_${name}`)
    .join()}`,
];

const programIn = (folder: string, name: string): string =>
  join(folder, process.platform === "win32" ? `${name}.exe` : name);

/** Each `llvm-spirv`, in the order in which they are tried. oneAPI keeps its own off the path. */
function translators(): string[] {
  const { PATH = "", CMPLR_ROOT } = process.env;
  const path = PATH.split(delimiter).filter(Boolean);
  const found = (folders: string[], name: string): string[] =>
    folders
      .map((folder) => programIn(folder, name))
      .filter(existsSync)
      .map((file) => realpathSync(file));
  const compilers = [...found(path, "icpx").map(dirname), ...(CMPLR_ROOT ? [join(CMPLR_ROOT, "bin")] : [])];
  return [...new Set(found([...path, ...compilers.flatMap((bin) => [join(bin, "compiler"), bin])], "llvm-spirv"))];
}

class ToolFailure extends Error {
  constructor(program: string, output = "") {
    super(`could not use ${program} (${output.split("\n")[0].slice(0, 200) || "it failed"})`);
  }
}

/** The user's `llvm-spirv`, and the tools beside it. */
class Toolchain {
  private readonly options: readonly string[];
  private readonly folder: string;

  constructor(private readonly translator: string) {
    this.folder = dirname(translator);
    // Only the driver knows which extensions its runtime takes.
    const { stderr } = spawnSync(programIn(dirname(this.folder), "icpx"), ["-fsycl", "-###", "-x", "c++", devNull]);
    const stated = String(stderr).match(
      /-spirv-(?:ext|max-version|allow-unknown-intrinsics|debug-info-version)=[^" ]+/g,
    );
    this.options = stated ? [...new Set(stated)] : DEFAULT_OPTIONS;
  }

  has(tool: string): boolean {
    return existsSync(programIn(this.folder, tool));
  }

  /** The driver links even one module, which merges its equal types. That also assembles text. */
  link(ir: Uint8Array): Uint8Array {
    return this.has("llvm-link") ? this.run("llvm-link", ["--suppress-warnings", "-", "-o", "-"], ir) : ir;
  }

  /** `command` is that of `Lowering`. */
  lower(bitcode: Uint8Array, command: string): Uint8Array {
    const program = programIn(this.folder, "sycl-post-link");
    const flags = command.slice(0, command.indexOf(" IMAGE.")).split(" ").slice(1);
    try {
      return runRealTool(program, ["-O2", ...flags], { name: "an image", bytes: bitcode }).groups[0].get("_#.bc")!;
    } catch (error) {
      throw new ToolFailure(program, error instanceof InputError ? error.hint : String(error));
    }
  }

  library(name: string): Uint8Array | undefined {
    const path = join(this.folder, "../../lib", name);
    return existsSync(path) ? readFileSync(path) : undefined;
  }

  translate(bitcode: Uint8Array): Uint8Array {
    return this.run("llvm-spirv", [...this.options, "-", "-o", "-"], bitcode);
  }

  private run(tool: string, args: readonly string[], input?: Uint8Array): Uint8Array {
    const program = tool === "llvm-spirv" ? this.translator : programIn(this.folder, tool);
    const { status, stdout, stderr, error } = spawnSync(program, args, { input, maxBuffer: Infinity });
    if (status === 0) return stdout;
    throw new ToolFailure(program, String(stderr ?? "").trim() || error?.message);
  }
}

/** Gives an image as bitcode, as it is in the driver, which splits a module only after linking it. */
function relinked(split: Split, opened: Opened, tools: Toolchain): (image: Image, index: number) => Uint8Array {
  const alone = (image: Image): Uint8Array => tools.link(image.write().bytes);
  if (split.kind !== "own")
    return (image) => (ownImageOf(split, image).module.extension === "ll" ? alone(image) : image.write().bytes);
  if (opened.kind !== "module") return alone;
  const again = splitOf(openFiles([{ path: "linked", bytes: tools.link(bytesOf(split.module)) }]), split.settings);
  const partners = pairUp(
    again.images.map((image) => ownKernels(again, image)),
    split,
  );
  const byIndex = new Map(partners.map((index, at) => [index, again.images[at]]));
  return (image, index) => byIndex.get(index)?.write().bytes ?? alone(image);
}

const unmeasurableIn = cached((split: Split) => {
  const lowering = traitsOf(split).lowering?.(split);
  return new Set(split.images.filter((image) => isRough(split, image) || lowering?.lacksHelper(image)));
});

function translated(split: Split, opened: Opened, tools: Toolchain): (ShippedImage | undefined)[] {
  const lowering = traitsOf(split).lowering?.(split);
  const linked = relinked(split, opened, tools);
  function finished(image: Image, index: number): Uint8Array | undefined {
    const library = split.kind === "own" && image.file?.bfloat16Library;
    if (library) return image.isAbsent ? tools.library(bfloat16FileName(library)) : image.write().bytes;
    const steps = lowering?.stepsIn(image).map(({ what }) => what) ?? [];
    if (!lowering || steps.length === 0) return linked(image, index);
    return tools.has("sycl-post-link") ? tools.lower(linked(image, index), lowering.command(steps)) : undefined;
  }
  return split.images.map((image, index) => {
    const bitcode = unmeasurableIn(split).has(image) ? undefined : finished(image, index);
    return bitcode && { code: readModule("image.spv", tools.translate(bitcode), "spirv") };
  });
}

function note(text: string): undefined {
  noteOnce(`--exact ${text}.`);
}

/** `Split.shipped` for `--exact`. What the user's tools cannot translate stays counted, and a note says why. */
export function exactImages(split: Split, opened: Opened): (ShippedImage | undefined)[] | undefined {
  const isShipped = split.images.every((image) => ["spv", "bin"].includes(ownImageOf(split, image).module.extension));
  if (isShipped || !split.isWritable) return undefined;
  const shipped = shippedImages(split, opened);
  if (shipped) return shipped;
  const rough = unmeasurableIn(split).size;
  if (rough > 0) note("cannot measure ESIMD images or machine code. Open the built program for their sizes");
  if (rough === split.images.length) return undefined;

  let failure = "found no llvm-spirv on the PATH, beside icpx or in CMPLR_ROOT";
  for (const translator of translators()) {
    try {
      const images = translated(split, opened, new Toolchain(translator));
      const left = images.filter((image) => !image).length - rough;
      if (left > 0) note(`needs all of oneAPI to measure ${counted(left, "image")} with a library or code to lower`);
      return images;
    } catch (error) {
      if (!(error instanceof ToolFailure || error instanceof InputError)) throw error;
      failure = error instanceof ToolFailure ? error.message : `could not read what ${translator} wrote`;
    }
  }
  return note(`${failure}, so the sizes are counted from the IR`);
}
