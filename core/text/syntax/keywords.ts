/** What a bare word does, as far as finding instructions and types goes. */
export enum Role {
  Unknown,
  Type,
  /** Flags, attributes, calling conventions and the like. */
  Modifier,
  /** A whole constant, such as `null`. */
  Literal,
  /** Starts an entry of the module. */
  TopLevel,
  Opcode,
  /** An opcode with two operands that share one type, so that the second stands alone. */
  Binary,
  Terminator,
}

const WORDS: readonly (readonly [Role, string])[] = [
  [
    Role.Type,
    `void ptr i1 i8 i16 i32 i64 half bfloat float double fp128 x86_fp80 ppc_fp128 x86_mmx x86_amx label token metadata
    target`,
  ],
  [Role.Literal, "null undef poison zeroinitializer true false none"],
  [Role.TopLevel, "define declare attributes source_filename module deplibs uselistorder uselistorder_bb"],
  [
    Role.Opcode,
    `call tail musttail notail load store alloca getelementptr fence cmpxchg atomicrmw phi select freeze fneg va_arg
    trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr inttoptr bitcast addrspacecast
    extractelement insertelement shufflevector extractvalue insertvalue landingpad catchpad cleanuppad`,
  ],
  [Role.Binary, "add sub mul udiv sdiv urem srem shl lshr ashr and or xor fadd fsub fmul fdiv frem icmp fcmp"],
  [Role.Terminator, "ret br switch indirectbr invoke callbr resume catchswitch catchret cleanupret unreachable"],
  [
    Role.Modifier,
    `... x c vscale type opaque distinct global constant alias ifunc comdat triple datalayout asm
    private internal available_externally linkonce linkonce_odr weak weak_odr common appending extern_weak external
    dso_local dso_preemptable default hidden protected dllimport dllexport thread_local unnamed_addr
    local_unnamed_addr externally_initialized addrspace section partition align gc prefix prologue personality
    blockaddress dso_local_equivalent no_cfi splat ptrauth inrange to from within unwind caller cleanup catch filter
    sideeffect inteldialect atomic volatile syncscope unordered monotonic acquire release acq_rel seq_cst
    nuw nsw nusw exact disjoint nneg samesign inbounds fast nnan ninf nsz arcp contract afn reassoc
    eq ne ugt uge ult ule sgt sge slt sle oeq ogt oge olt ole one ord ueq une uno
    cc ccc fastcc coldcc tailcc swiftcc swifttailcc ghccc anyregcc preserve_mostcc preserve_allcc preserve_nonecc
    spir_func spir_kernel ptx_kernel ptx_device amdgpu_kernel amdgpu_gfx amdgpu_cs x86_regcallcc intel_ocl_bicc
    zeroext signext noext inreg byval byref preallocated inalloca sret elementtype noalias nocapture captures nofree
    nest returned nonnull dereferenceable dereferenceable_or_null swiftself swiftasync swifterror immarg noundef
    nofpclass alignstack allocalign allocptr readnone readonly writeonly writable initializes dead_on_unwind
    dead_on_return range allockind allocsize alwaysinline argmemonly builtin cold convergent hot inaccessiblememonly
    inaccessiblemem_or_argmemonly disable_sanitizer_instrumentation fn_ret_thunk_extern inlinehint jumptable memory
    minsize mustprogress naked nobuiltin nocallback nocf_check nocreateundeforpoison nodivergencesource noduplicate
    noimplicitfloat noinline nomerge nonlazybind noprofile norecurse noredzone noreturn nosanitize_bounds
    nosanitize_coverage nosync nounwind null_pointer_is_valid optdebug optforfuzzing optnone optsize presplitcoroutine
    returns_twice safestack sanitize_address sanitize_hwaddress sanitize_memory sanitize_memtag sanitize_thread
    shadowcallstack skipprofile speculatable speculative_load_hardening ssp sspreq sspstrong strictfp uwtable
    vscale_range willreturn`,
  ],
];

export interface Keyword {
  readonly word: string;
  readonly role: Role;
}

// As keys of an object the words are interned, so comparing one with a literal compares two pointers.
const KEYWORDS: readonly Keyword[] = Object.entries(
  Object.fromEntries(WORDS.flatMap(([role, words]) => words.split(/\s+/).map((word) => [word, role]))),
).map(([word, role]) => ({ word, role }));

export const NO_KEYWORD: Keyword = { word: "", role: Role.Unknown };
const OTHER_INTEGER: Keyword = { word: "", role: Role.Type };

const MASK = 4095;
const slotOf = (first: number, middle: number, last: number, length: number): number =>
  (first * 961 + middle * 131 + last * 17 + length * 523) & MASK;

const slots = Array.from({ length: MASK + 1 }, () => NO_KEYWORD);
for (const keyword of KEYWORDS) {
  const { word } = keyword;
  const { length } = word;
  let slot = slotOf(word.charCodeAt(0), word.charCodeAt(length >> 1), word.charCodeAt(length - 1), length);
  while (slots[slot] !== NO_KEYWORD) slot = (slot + 1) & MASK;
  slots[slot] = keyword;
}

export function keywordAt(bytes: Uint8Array, start: number, end: number): Keyword {
  const length = end - start;
  let slot = slotOf(bytes[start], bytes[start + (length >> 1)], bytes[end - 1], length);
  for (; slots[slot] !== NO_KEYWORD; slot = (slot + 1) & MASK) {
    const { word } = slots[slot];
    if (word.length !== length) continue;
    let at = 0;
    while (at < length && word.charCodeAt(at) === bytes[start + at]) at++;
    if (at === length) return slots[slot];
  }
  let at = start + 1;
  while (at < end && bytes[at] >= 0x30 && bytes[at] <= 0x39) at++;
  return bytes[start] === 0x69 && length > 1 && at === end ? OTHER_INTEGER : NO_KEYWORD;
}

export function isOpcode(role: Role): boolean {
  return role >= Role.Opcode;
}

export function wordsWhere(test: (role: Role) => boolean): string[] {
  return KEYWORDS.filter(({ role }) => test(role)).map(({ word }) => word);
}
