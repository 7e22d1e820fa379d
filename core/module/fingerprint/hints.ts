// What a fingerprint leaves out: names, debug info, and whatever only helps the optimizer.

import { decodeName } from "../name-bytes.ts";
import { wordsOf } from "../spelling.ts";
import type { Attribute } from "../view/view.ts";

const oneOf = (words: string): RegExp => new RegExp(`^(?:${wordsOf(words).join("|")})$`);

/** Calls of these compute nothing. */
export const HINT_FUNCTIONS = /^llvm\.(?:dbg\.|lifetime\.|assume$|experimental\.noalias\.scope\.decl$)/;

/** Any other kind counts, so that an unknown one never makes two bodies equal. The used aspects follow from the code. */
export const HINT_ATTACHMENTS = oneOf(`
  dbg DIAssignID heapallocsite srcloc annotation prof unpredictable callees
  tbaa tbaa.struct intel-tbaa intel_dtrans_type intel.dtrans.* alias.scope noalias noalias.addrspace
  llvm.loop llvm.access.group llvm.index.group llvm.mem.parallel_loop_access
  range nonnull noundef align dereferenceable dereferenceable_or_null invariant.load invariant.group nontemporal
  kernel_arg_name kernel_arg_type kernel_arg_base_type sycl_used_aspects`);

const HINT_STRINGS = oneOf(`
  sycl-module-id sycl-optlevel sycl-unique-id sycl-entry-point
  frame-pointer stack-protector-buffer-size min-legal-vector-width amdgpu-no-.*`);

/** LLVM's own attributes are promises to the optimizer, but for these, which say how values are passed or computed. */
const BINDING_WORDS = oneOf(`
  byval byref sret inalloca preallocated elementtype inreg signext zeroext nest swift.* alignstack
  naked returns_twice strictfp denormal_fpenv null_pointer_is_valid sanitize_.*`);

export function bindingAttributes(list: readonly Attribute[]): Attribute[] {
  // The alignment of a copied argument decides where it lies.
  const isCopied = list.some(({ type }) => type);
  return list.filter(({ name, isString }) =>
    isString ? !HINT_STRINGS.test(name) : BINDING_WORDS.test(name) || (isCopied && name === "align"),
  );
}

const LONGEST_PATH = 4096;
/** The compiler starts the id of a `static` specialization constant or device global with a random number. */
const RANDOM_ID = /^uid[0-9a-f]+(?=_)/;
/** `assert` keeps `__FILE__`. */
const FOLDER = /^(?:[^%\n]*[/\\])?(?=[^/\\]+\.(?:[ch](?:pp|xx|\+\+)?|cc|hh|cuh?|cl|hip|inl|inc)\0$)/;
/** It also keeps `__PRETTY_FUNCTION__`, in which a lambda among the template arguments goes by its place. */
const PLACE = /(?<=\((?:lambda|(?:unnamed|anonymous) \w+) at )[^()\n]*?:\d+:\d+(?=\))/g;

export const withoutRandomId = (text: string): string => text.replace(RANDOM_ID, "");

/** A string without what differs between two builds of one source. Undefined if it has nothing of the kind. */
export function withoutBuildNoise(bytes: Uint8Array): string | undefined {
  const text = bytes.length <= LONGEST_PATH ? decodeName(bytes) : "";
  const noise = RANDOM_ID.exec(text) ?? FOLDER.exec(text);
  if (noise) return text.slice(noise[0].length);
  const lasting = text.replace(PLACE, "");
  return lasting === text ? undefined : lasting;
}
