// The names of the numbers in debug info. A number that has none here is printed as it is, which LLVM also reads.

import { remembered } from "../../module/cached.ts";
import { numbered } from "../../module/spelling.ts";

export const TAGS = numbered(
  {
    0: `null array_type class_type entry_point enumeration_type formal_parameter - - imported_declaration - label
      lexical_block - member - pointer_type reference_type compile_unit string_type structure_type - subroutine_type
      typedef union_type unspecified_parameters variant common_block common_inclusion inheritance inlined_subroutine
      module ptr_to_member_type set_type subrange_type with_stmt access_declaration base_type catch_block const_type
      constant enumerator file_type friend namelist namelist_item packed_type subprogram template_type_parameter
      template_value_parameter thrown_type try_block variant_part variable volatile_type dwarf_procedure restrict_type
      interface_type namespace imported_module unspecified_type partial_unit imported_unit - condition shared_type
      type_unit rvalue_reference_type template_alias coarray_type generic_subrange dynamic_type atomic_type call_site
      call_site_parameter skeleton_unit immutable_type`,
    0x4081: "MIPS_loop",
    0x4101: `format_label function_template class_template GNU_BINCL GNU_EINCL GNU_template_template_param
      GNU_template_parameter_pack GNU_formal_parameter_pack GNU_call_site GNU_call_site_parameter`,
    0x4200: "APPLE_property",
    0x4300: "LLVM_ptrauth_type",
    0x6000: "LLVM_annotation",
  },
  "DW_TAG_",
);

export const LANGUAGES = numbered(
  {
    1: `C89 C Ada83 C_plus_plus Cobol74 Cobol85 Fortran77 Fortran90 Pascal83 Modula2 Java C99 Ada95 Fortran95 PLI ObjC
      ObjC_plus_plus UPC D Python OpenCL Go Modula3 Haskell C_plus_plus_03 C_plus_plus_11 OCaml Rust C11 Swift Julia
      Dylan C_plus_plus_14 Fortran03 Fortran08 RenderScript BLISS Kotlin Zig Crystal - C_plus_plus_17 C_plus_plus_20
      C17 Fortran18 Ada2005 Ada2012 HIP Assembly C_sharp Mojo GLSL GLSL_ES HLSL OpenCL_CPP CPP_for_OpenCL SYCL - - -
      Metal - - Ruby Move Hylo`,
    0x8001: "Mips_Assembler",
    0x8e57: "GOOGLE_RenderScript",
    0xb000: "BORLAND_Delphi",
  },
  "DW_LANG_",
);

/** DWARF 6 names a language apart from its version. */
export const LANGUAGE_NAMES = numbered(
  {
    1: `Ada BLISS C C_plus_plus Cobol Crystal D Dylan Fortran Go Haskell Java Julia Kotlin Modula2 Modula3 ObjC
      ObjC_plus_plus OCaml OpenCL_C Pascal PLI Python RenderScript Rust Swift UPC Zig Assembly C_sharp Mojo GLSL
      GLSL_ES HLSL OpenCL_CPP CPP_for_OpenCL SYCL Ruby Move Hylo HIP - - Metal`,
  },
  "DW_LNAME_",
);

export const DIALECTS = numbered({ 1: "simt tile" }, "DW_LLVM_LANG_DIALECT_");

export const ENCODINGS = numbered(
  {
    1: `address boolean complex_float float signed signed_char unsigned unsigned_char imaginary_float packed_decimal
      numeric_string edited signed_fixed unsigned_fixed decimal_float UTF UCS ASCII`,
    0x81: "HP_complex_float HP_float128 HP_complex_float128 HP_floathpintel HP_imaginary_float90 HP_imaginary_float128",
  },
  "DW_ATE_",
);

export const CONVENTIONS = numbered(
  {
    1: "normal program nocall pass_by_reference pass_by_value",
    0x40: "GNU_renesas_sh GNU_borland_fastcall_i386",
    0xb0: `BORLAND_safecall BORLAND_stdcall BORLAND_pascal BORLAND_msfastcall BORLAND_msreturn BORLAND_thiscall
      BORLAND_fastcall`,
    0xc0: `LLVM_vectorcall LLVM_Win64 LLVM_X86_64SysV LLVM_AAPCS LLVM_AAPCS_VFP LLVM_IntelOclBicc LLVM_SpirFunction
      LLVM_DeviceKernel LLVM_Swift LLVM_PreserveMost LLVM_PreserveAll LLVM_X86RegCall LLVM_M68kRTD LLVM_PreserveNone
      LLVM_RISCVVectorCall LLVM_SwiftTail LLVM_RISCVVLSCall`,
    0xff: "GDB_IBM_OpenCL",
  },
  "DW_CC_",
);

const registers = (stem: string): string => Array.from({ length: 32 }, (_, index) => stem + index).join(" ");

export const OPERATIONS = numbered(
  {
    3: `addr - - deref - const1u const1s const2u const2s const4u const4s const8u const8s constu consts dup drop over
      pick swap rot xderef abs and div minus mod mul neg not or plus plus_uconst shl shr shra xor bra eq ge gt le lt ne
      skip ${["lit", "reg", "breg"].map(registers).join(" ")} regx fbreg bregx piece deref_size xderef_size nop
      push_object_address call2 call4 call_ref form_tls_address call_frame_cfa bit_piece implicit_value stack_value`,
    0x1000: `LLVM_fragment LLVM_convert LLVM_tag_offset LLVM_entry_value LLVM_implicit_pointer LLVM_arg
      LLVM_extract_bits_sext LLVM_extract_bits_zext`,
  },
  "DW_OP_",
);

/** How many of an expression's elements an operation takes after itself. */
export const argumentCount = remembered((operation: string): number => {
  if (/_(bregx|fragment|convert|extract_bits_.*)$/.test(operation)) return 2;
  return Number(/_(const[us]|plus_uconst|breg\d+|regx|deref_size|tag_offset|entry_value|arg)$/.test(operation));
});

export const MACRO_KINDS = numbered({ 1: "define undef start_file end_file", 0xff: "vendor_ext" }, "DW_MACINFO_");
export const ENUM_KINDS = numbered({ 0: "Closed Open" }, "DW_APPLE_ENUM_KIND_");
export const CHECKSUM_KINDS = numbered({ 1: "MD5 SHA1 SHA256" }, "CSK_");
export const EMISSION_KINDS = numbered({ 0: "NoDebug FullDebug LineTablesOnly DebugDirectivesOnly" });
export const NAME_TABLE_KINDS = numbered({ 0: "Default GNU None Apple" });
export const FIXED_POINT_KINDS = numbered({ 0: "Binary Decimal Rational" });

/** `first` has the flags of several bits. The others go by their bit, from `firstBit` on. */
function flagTable(
  prefix: string,
  first: Record<string, number>,
  firstBit: number,
  run: string,
): Record<string, number> {
  const single = Array.from(numbered({ [firstBit]: run }), ([bit, name]) => [name, 1 << bit] as const);
  return Object.fromEntries([...Object.entries(first), ...single].map(([name, bits]) => [prefix + name, bits]));
}

export const FLAGS = flagTable(
  "DIFlag",
  {
    Public: 3,
    Private: 1,
    Protected: 2,
    VirtualInheritance: 3 << 16,
    SingleInheritance: 1 << 16,
    MultipleInheritance: 2 << 16,
    IndirectVirtualBase: 36,
  },
  2,
  `FwdDecl AppleBlock ReservedBit4 Virtual Artificial Explicit Prototyped ObjcClassComplete ObjectPointer Vector
    StaticMember LValueReference RValueReference ExportSymbols - - IntroducedVirtual BitField NoReturn -
    TypePassByValue TypePassByReference EnumClass Thunk NonTrivial BigEndian LittleEndian AllCallsDescribed
    NameIsSimplified`,
);

export const SUBPROGRAM_FLAGS = flagTable(
  "DISPFlag",
  {},
  0,
  "Virtual PureVirtual LocalToUnit Definition Optimized Pure Elemental Recursive MainSubprogram Deleted - ObjCDirect",
);
