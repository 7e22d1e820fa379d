import { BINARY_OPCODES, TERMINATORS } from "../../module/view/operations.ts";

/** What a bare word does, as far as finding instructions and types goes. */
export enum WordRole {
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

const WORDS: readonly (readonly [WordRole, string])[] = [
  [
    WordRole.Type,
    `void ptr i1 i8 i16 i32 i64 half bfloat float double fp128 x86_fp80 ppc_fp128 x86_mmx x86_amx label token metadata
    target`,
  ],
  [WordRole.Literal, "null undef poison zeroinitializer true false none"],
  [WordRole.TopLevel, "define declare attributes source_filename module deplibs uselistorder uselistorder_bb"],
  [
    WordRole.Opcode,
    `call tail musttail notail load store alloca getelementptr fence cmpxchg atomicrmw phi select freeze fneg va_arg
    trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr inttoptr bitcast addrspacecast
    extractelement insertelement shufflevector extractvalue insertvalue landingpad catchpad cleanuppad`,
  ],
  [WordRole.Binary, [...BINARY_OPCODES].join(" ")],
  [WordRole.Terminator, [...TERMINATORS].join(" ")],
  [
    WordRole.Modifier,
    `... x c vscale type opaque distinct global constant alias ifunc comdat triple device_triples datalayout asm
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
    vscale_range willreturn denormal_fpenv nooutline flatten noipa prefalign elementwise`,
  ],
];

/** Each of these is followed by a constant that belongs to a function. */
export const HEADER_DATA: ReadonlySet<string> = new Set(["prefix", "prologue", "personality"]);

interface Keyword {
  readonly word: string;
  readonly role: WordRole;
}

// As keys of an object the words are interned, so comparing one with a literal compares two pointers.
const KEYWORDS: readonly Keyword[] = Object.entries(
  Object.fromEntries(WORDS.flatMap(([role, words]) => words.split(/\s+/).map((word) => [word, role]))),
).map(([word, role]) => ({ word, role }));

const UNKNOWN: Keyword = { word: "", role: WordRole.Unknown };
const INTEGER: Keyword = { word: "", role: WordRole.Type };

const LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789_.";
const OTHER_LETTER = LETTERS.length + 1;
const COLUMNS = OTHER_LETTER + 1;

/** For each byte that can be in a name, its column in the table of transitions; 0 for the others. */
export const COLUMN_OF = Uint8Array.from({ length: 256 }, (_, byte) => {
  const letter = String.fromCharCode(byte);
  return LETTERS.indexOf(letter) + 1 || (/[A-Z$-]/.test(letter) ? OTHER_LETTER : 0);
});

// A word is recognized while it is scanned, by an automaton with a state for each prefix of a keyword.
// State 0 is for words that cannot be keywords any more.
export const FIRST_STATE = 1;
const INTEGER_STATE = 2;
const keywordOfState = [UNKNOWN, UNKNOWN, INTEGER];
const transitions = new Uint16Array(KEYWORDS.reduce((sum, { word }) => sum + word.length, 3) * COLUMNS);

function allowDigits(state: number): void {
  transitions.fill(INTEGER_STATE, state * COLUMNS + COLUMN_OF[0x30], state * COLUMNS + COLUMN_OF[0x39] + 1);
}

allowDigits(INTEGER_STATE);
for (const keyword of KEYWORDS) {
  const { word } = keyword;
  let state = FIRST_STATE;
  for (let at = 0; at < word.length; at++) {
    const cell = state * COLUMNS + COLUMN_OF[word.charCodeAt(at)];
    if (transitions[cell] <= INTEGER_STATE) {
      const isInteger = transitions[cell] === INTEGER_STATE;
      transitions[cell] = keywordOfState.push(isInteger ? INTEGER : UNKNOWN) - 1;
      if (isInteger || (at === 0 && "ib".includes(word[0]))) allowDigits(transitions[cell]);
    }
    state = transitions[cell];
  }
  keywordOfState[state] = keyword;
}

export function nextState(state: number, column: number): number {
  return transitions[state * COLUMNS + column];
}

export function keywordOf(state: number): Keyword {
  return keywordOfState[state];
}

export function isOpcode(role: WordRole): boolean {
  return role >= WordRole.Opcode;
}

export function wordsWhere(test: (role: WordRole) => boolean): string[] {
  return KEYWORDS.filter(({ role }) => test(role)).map(({ word }) => word);
}
