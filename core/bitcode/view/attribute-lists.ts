import { remembered } from "../../module/cached.ts";
import { commaList, flagWords, numbered } from "../../module/spelling.ts";
import { NO_ATTRIBUTES } from "../../module/view/operations.ts";
import type { Attribute, Attributes } from "../../module/view/view.ts";
import { afterRange, type AttributeEntry, FUNCTION_SLOT, groupsOf, slotReader } from "../attributes.ts";
import { AttributeTag } from "../codes.ts";
import { rangeText, unsignedText } from "./operands.ts";
import type { BitcodeView } from "./view.ts";

export const ATTRIBUTE_NAMES = numbered({
  1: `align alwaysinline byval inlinehint inreg minsize naked nest noalias nobuiltin nocapture noduplicate
    noimplicitfloat noinline nonlazybind noredzone noreturn nounwind optsize readnone readonly returned returns_twice
    signext alignstack ssp sspreq sspstrong sret sanitize_address sanitize_thread sanitize_memory uwtable zeroext
    builtin cold optnone inalloca nonnull jumptable dereferenceable dereferenceable_or_null convergent safestack
    argmemonly swiftself swifterror norecurse inaccessiblememonly inaccessiblemem_or_argmemonly allocsize writeonly
    speculatable strictfp sanitize_hwaddress nocf_check optforfuzzing shadowcallstack speculative_load_hardening immarg
    willreturn nofree nosync sanitize_memtag preallocated nomerge null_pointer_is_valid noundef byref mustprogress
    nocallback hot noprofile vscale_range swiftasync nosanitize_coverage elementtype disable_sanitizer_instrumentation
    nosanitize_bounds allocalign allocptr allockind presplitcoroutine fn_ret_thunk_extern skipprofile memory nofpclass
    optdebug writable coro_only_destroy_when_complete dead_on_unwind range sanitize_numerical_stability initializes
    hybrid_patchable sanitize_realtime sanitize_realtime_blocking coro_elide_safe noext nodivergencesource
    sanitize_type captures dead_on_return sanitize_alloc_token nocreateundeforpoison denormal_fpenv
    nooutline flatten noipa`,
});

const ALLOCATION_KINDS = { alloc: 1, realloc: 2, free: 4, uninitialized: 8, zeroed: 16, aligned: 32 };

export const FLOAT_CLASSES = {
  all: 1023,
  nan: 3,
  snan: 1,
  qnan: 2,
  inf: 516,
  ninf: 4,
  pinf: 512,
  zero: 96,
  nzero: 32,
  pzero: 64,
  sub: 144,
  nsub: 16,
  psub: 128,
  norm: 264,
  nnorm: 8,
  pnorm: 256,
};

const CAPTURED_PARTS = { address: 3, address_is_null: 1, provenance: 12, read_provenance: 4 };

const ACCESSES = ["none", "read", "write", "readwrite"];

/** Each kind of memory has two bits. What is said of all other memory comes first, as the default. */
function memoryText(bits: number, hasErrno: boolean, version: number): string {
  const kinds = ["argmem", "inaccessiblemem", ...(hasErrno ? ["errnomem"] : []), "other"];
  if (version >= 22 && hasErrno) kinds.push("target_mem0", "target_mem1");
  const accesses = kinds.map((_, index) => ACCESSES[(bits >> (2 * index)) & 3]);
  const other = accesses[kinds.indexOf("other")];
  if (version >= 23 && hasErrno && accesses[4] === accesses[5]) kinds.splice(4, 2, "target_mem");
  const exceptions = kinds.flatMap((kind, index) => (accesses[index] === other ? [] : `${kind}: ${accesses[index]}`));
  return (other === "none" && exceptions.length > 0 ? exceptions : [other, ...exceptions]).join(", ");
}

const DENORMAL_MODES = ["ieee", "preservesign", "positivezero", "dynamic"];

/** Four bits say how results and inputs are flushed, and four more say it for `float`. */
function denormalText(bits: number): string {
  const [usual, float] = [bits, bits >> 4].map((pair) =>
    [...new Set([DENORMAL_MODES[pair & 3], DENORMAL_MODES[(pair >> 2) & 3]])].join("|"),
  );
  return usual === float ? usual : `${usual === "ieee" ? "" : `${usual}, `}float: ${float}`;
}

function capturesText(bits: number): string {
  const [elsewhere, returned] = [bits >> 4, bits & 15].map((parts) => flagWords(parts, CAPTURED_PARTS).join(", "));
  if (elsewhere === returned) return elsewhere || "none";
  return `${elsewhere && `${elsewhere}, `}ret: ${returned || "none"}`;
}

/** No function has this many parameters. */
const MAX_SLOT = 1 << 20;

/** Decodes attribute lists, given as their id plus 1. */
export function attributeDecoder(view: BitcodeView): (list: number) => Attributes {
  const { bitcode } = view;
  const slotOf = slotReader(bitcode, (entries) => entries.map((entry) => decode(view, entry)));
  return remembered((list) => {
    if (list === 0) return NO_ATTRIBUTES;
    const length = groupsOf(bitcode, list)
      .map((group) => bitcode.records.operand(group, 1))
      .reduce((most, slot) => (slot < MAX_SLOT ? Math.max(most, slot) : most), 0);
    return {
      own: slotOf(list, FUNCTION_SLOT),
      result: slotOf(list, 0),
      parameters: Array.from({ length }, (_, index) => slotOf(list, index + 1)),
    };
  });
}

function decode(view: BitcodeView, entry: AttributeEntry): Attribute {
  const { records } = view.bitcode;
  const { tag, key, value, group, argument } = entry;
  if (typeof key === "string") return { name: key, isString: true, value, type: undefined };
  const name = ATTRIBUTE_NAMES.get(key) ?? records.refuse(group, `attribute ${key}`);
  const type = tag === AttributeTag.Type ? view.types.byId[records.operand(group, argument)] : undefined;
  return { name, isString: false, value: valueOf(view, name, entry), type };
}

function valueOf({ bitcode, version }: BitcodeView, name: string, { tag, group, argument }: AttributeEntry): string {
  const { records } = bitcode;
  const [low, high] = [records.operand(group, argument), records.upperHalf(group, argument)];
  if (tag === AttributeTag.Range) return `i${low} ${rangeText(records, group, argument + 1, low)}`;
  if (tag === AttributeTag.Ranges) {
    const width = records.operand(group, argument + 1);
    let index = argument + 2;
    return commaList(low, () => {
      const text = rangeText(records, group, index, width);
      index = afterRange(records, group, index, width);
      return `(${text})`;
    });
  }
  if (tag !== AttributeTag.Integer) return "";
  switch (name) {
    case "allocsize":
      return `${high}${low === 0xffffffff ? "" : `,${low}`}`;
    case "vscale_range":
      return `${high},${low}`;
    case "uwtable":
      return low === 1 ? "sync" : "";
    case "allockind":
      return `"${flagWords(low, ALLOCATION_KINDS).join(",")}"`;
    case "memory":
      // The top byte counts the revisions of the encoding.
      return memoryText(low, high !== 0, version);
    case "nofpclass":
      return flagWords(low, FLOAT_CLASSES).join(" ");
    case "denormal_fpenv":
      return denormalText(low);
    case "captures":
      return capturesText(low);
    default:
      return name === "dead_on_return" && high === 0xffffffff ? "" : unsignedText(records, group, argument);
  }
}
