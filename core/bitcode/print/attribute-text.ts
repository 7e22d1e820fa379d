import { afterRange, type Attribute, attributesAt, attributesIn, FUNCTION_SLOT } from "../attributes.ts";
import type { Bitcode } from "../bitcode.ts";
import { AttributeTag } from "../codes.ts";
import { Space } from "../schema.ts";
import type { RecordId } from "../stream/records.ts";
import type { Dialect } from "./dialect.ts";
import { rangeText, unsignedText } from "./numbers.ts";
import { commaList, flagWords, numbered, quotedText } from "./spelling.ts";
import type { Types } from "./type-text.ts";

const NAMES = numbered({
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

const FLOAT_CLASSES = {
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

/** LLVM escapes nothing in a key. We do where it could not read the text back. */
function keyText(key: string): string {
  return /["\\\p{Cc}\p{Surrogate}]/u.test(key) ? quotedText(key) : `"${key}"`;
}

/** The attributes in one slot of a list, each with a space before it. */
interface SlotText {
  readonly all: string;
  readonly builtIn: string;
}

/** Spells attribute lists, given as their id plus 1, and numbers the groups of function attributes. */
export class AttributeText {
  /** From the text of each group to its number. */
  private readonly groups = new Map<string, number>();
  private readonly references = new Map<number, string>();
  /** By list and slot. */
  private readonly lists = new Map<number, Map<number, SlotText>>();
  /** By the record of a group in the bitcode, which many lists share. */
  private readonly spelled = new Map<RecordId, SlotText>();

  constructor(
    private readonly bitcode: Bitcode,
    private readonly dialect: Dialect,
    private readonly types: Types,
  ) {}

  /** The attributes of the result (slot 0) or of a parameter, each with a space before it. */
  at(list: number, slot: number): string {
    return this.slotText(list, slot)?.all ?? "";
  }

  /** For example ` #2`; empty if the list has no function attributes. */
  reference(list: number): string {
    let reference = this.references.get(list);
    if (reference === undefined) {
      const text = this.at(list, FUNCTION_SLOT);
      if (text && !this.groups.has(text)) this.groups.set(text, this.groups.size);
      this.references.set(list, (reference = text && ` #${this.groups.get(text)}`));
    }
    return reference;
  }

  /** The line that sums up a function's built-in attributes, if it has any. */
  comment(list: number): string {
    const text = this.slotText(list, FUNCTION_SLOT)?.builtIn ?? "";
    return text && `; Function Attrs:${text}\n`;
  }

  definitions(): string[] {
    return Array.from(this.groups, ([text, number]) => `attributes #${number} = {${text} }\n`);
  }

  private slotText(list: number, slot: number): SlotText | undefined {
    if (list === 0) return undefined;
    let slots = this.lists.get(list);
    if (!slots) this.lists.set(list, (slots = this.spellList(list)));
    return slots.get(slot);
  }

  private spellList(list: number): Map<number, SlotText> {
    const { bitcode, spelled } = this;
    const { records, tables } = bitcode;
    const record = tables[Space.AttributeList][list - 1];
    const slots = new Map<number, SlotText>();
    const sharedSlots = new Set<number>();
    for (let index = 0; index < records.length(record); index++) {
      const group = tables[Space.AttributeGroup][records.operand(record, index) - 1];
      const slot = records.operand(group, 1);
      if (slots.has(slot)) sharedSlots.add(slot);
      if (!spelled.has(group)) spelled.set(group, this.spellSlot(attributesIn(records, group), slot));
      slots.set(slot, spelled.get(group)!);
    }
    for (const slot of sharedSlots) slots.set(slot, this.spellSlot(attributesAt(bitcode, list, slot), slot));
    return slots;
  }

  private spellSlot(attributes: readonly Attribute[], slot: number): SlotText {
    let [all, builtIn] = ["", ""];
    for (const attribute of attributes) {
      const text = ` ${this.attributeText(attribute, slot === FUNCTION_SLOT)}`;
      all += text;
      if (typeof attribute.key === "number") builtIn += text;
    }
    return { all, builtIn };
  }

  private attributeText(attribute: Attribute, isInGroup: boolean): string {
    const { records } = this.bitcode;
    const { tag, key, value, group, argument } = attribute;
    if (typeof key === "string") return keyText(key) + (value && `=${quotedText(value)}`);
    const name = NAMES.get(key) ?? records.refuse(group, `attribute ${key}`);
    const first = records.operand(group, argument);
    switch (tag) {
      case AttributeTag.Integer:
        return this.integerText(name, attribute, isInGroup);
      case AttributeTag.Type:
        return `${name}(${this.types.byId[first].text})`;
      case AttributeTag.Range:
        return `${name}(i${first} ${rangeText(records, group, argument + 1, first)})`;
      case AttributeTag.Ranges: {
        const width = records.operand(group, argument + 1);
        let index = argument + 2;
        const nextRange = (): string => {
          const text = rangeText(records, group, index, width);
          index = afterRange(records, group, index, width);
          return `(${text})`;
        };
        return `${name}(${commaList(first, nextRange)})`;
      }
      default:
        return name;
    }
  }

  private integerText(name: string, { group, argument }: Attribute, isInGroup: boolean): string {
    const { records } = this.bitcode;
    const [low, high] = [records.operand(group, argument), records.upperHalf(group, argument)];
    const whole = unsignedText(records, group, argument);
    switch (name) {
      case "align":
        return isInGroup ? `align=${whole}` : `align ${whole}`;
      case "alignstack":
        return isInGroup ? `alignstack=${whole}` : `alignstack(${whole})`;
      case "allocsize":
        return `allocsize(${high}${low === 0xffffffff ? "" : `,${low}`})`;
      case "vscale_range":
        return `vscale_range(${high},${low})`;
      case "uwtable":
        return low === 1 ? "uwtable(sync)" : "uwtable";
      case "allockind":
        return `allockind("${flagWords(low, ALLOCATION_KINDS).join(",")}")`;
      case "memory":
        // The top byte counts the revisions of the encoding.
        return `memory(${memoryText(low, high !== 0, this.dialect.version)})`;
      case "nofpclass":
        return `nofpclass(${flagWords(low, FLOAT_CLASSES).join(" ")})`;
      case "denormal_fpenv":
        return `denormal_fpenv(${denormalText(low)})`;
      case "dead_on_return":
        return high === 0xffffffff ? name : `${name}(${whole})`;
      case "captures":
        return `captures(${capturesText(low)})`;
      default:
        return `${name}(${whole})`;
    }
  }
}
