import { bitcodeLength } from "../../bitcode/stream/decode.ts";
import { InputError } from "../../module/input-error.ts";
import { isSpirv, spirvLength } from "../../spirv/instructions.ts";
import { targetNamed, targetOfBundleEntry } from "../inputs/targets.ts";
import { BUNDLE_MAGIC } from "./bundle.ts";
import { unreadable } from "./byte-source.ts";
import { type Container, type Fields, type Member, NoDeviceCode } from "./container.ts";
import { describedImages } from "./image-descriptors.ts";
import { offloadBinary } from "./offload-binary.ts";
import { coffSections, elfSections, isCoff, isElf, type Section } from "./sections.ts";
import { measureFrame, zstdFrame } from "./zstd.ts";

/** Fat objects of both drivers, and the programs and shared libraries that are linked from them. */
export const objectFile: Container = {
  noun: "an object file or program",
  recognises: (bytes) => isElf(bytes) || isCoff(bytes),
  members(file, budget) {
    const table = isElf(file.head) ? elfSections(file) : coffSections(file);
    const { isProgram, isForGpu, sections } = table;
    const forDevices = sections.filter((section) => targetOf(section) !== undefined);
    // `-fsycl-link` leaves finished images in an object file. OpenMP's images and offload binaries describe themselves.
    const isLinked = isProgram || sections.some(({ name }) => name === ".tgtimg");
    const hasDescriptors = ({ name, content }: Section): boolean =>
      isLinked && !name.startsWith(`${BUNDLE_MAGIC}openmp`) && !offloadBinary.recognises(content().head);
    const described = describedImages(file, table, forDevices.filter(hasDescriptors), budget);
    // With OpenMP, icpx puts a second, bare copy of the SYCL module in the new driver's section.
    const isBundled = forDevices.some(({ name }) => name.startsWith(BUNDLE_MAGIC));
    const isCopy = ({ name, content }: Section): boolean =>
      isBundled && name === ".llvm.offloading" && !offloadBinary.recognises(content().head);
    const members = forDevices.flatMap(
      (section) => described.get(section) ?? (isCopy(section) ? [] : membersOf(section)),
    );
    if (members.length > 0) return members;
    if (isForGpu || sections.some(({ name }) => /^(?:\.nv_fatb|__nv_relfatbin|\.hip_fat)/.test(name)))
      throw compiledAhead(file.path);
    throw isProgram
      ? new NoDeviceCode(`${file.path} is a program that holds no device images.`, {
          hint: "Link it with -fsycl. If its kernels are in a shared library, open that.",
        })
      : new NoDeviceCode(`${file.path} is a host-only object file: it holds no device code.`, {
          hint: "Compile it with -fsycl, or open the objects that have the kernels.",
        });
  },
};

export function compiledAhead(path: string): NoDeviceCode {
  return new NoDeviceCode(`${path} holds device code only as machine code or PTX, not as LLVM IR or SPIR-V.`, {
    hint: "For SYCL, open the object files. For CUDA or HIP, compile with --cuda-device-only -emit-llvm -c.",
  });
}

/** Undefined for a section without device code, and "" for one that does not say what it is for. */
function targetOf({ name }: Section): string | undefined {
  if (name.startsWith(`${BUNDLE_MAGIC}host-`) || name.startsWith(`${BUNDLE_MAGIC}SIZE__`)) return undefined;
  if (name.startsWith(BUNDLE_MAGIC)) return targetOfBundleEntry(name.slice(BUNDLE_MAGIC.length));
  // The new driver names a program's section after the target. Windows programs cut names to eight characters.
  if (/^(?:spirv?(?:32|64)?|nvptx64|amdgcn)(?:$|[-_])/.test(name)) return targetNamed(name);
  return [".llvm.offloading", ".llvm.of", ".sycl_fatbin", ".sycl_fa", "__CLANG_"].includes(name) ? "" : undefined;
}

/** A damaged section stands in the way of its own target only. */
function membersOf(section: Section): Member[] {
  const target = targetOf(section);
  try {
    return Array.from(modulesIn(section.content().loaded()), (bytes) => ({ bytes, target }));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [{ bytes: unreadable(error), target }];
  }
}

/** A linker joins the sections of one name, with zeros between them. Their contents have to say where each ends. */
function* modulesIn(section: Fields): Generator<Uint8Array> {
  for (let offset = 0; offset < section.length;) {
    if (section.uint(offset, 1) === 0) offset++;
    else {
      const rest = section.part(offset);
      const bytes = rest.slice(0, lengthOfFirst(rest));
      yield bytes;
      offset += bytes.length;
    }
  }
}

function lengthOfFirst(rest: Fields): number {
  const { bytes } = rest;
  if (isSpirv(bytes)) return spirvLength(bytes);
  if (zstdFrame.recognises(bytes)) return measureFrame(rest).length;
  return bitcodeLength(bytes) ?? bytes.length;
}
