// The numbers by which bitcode names its blocks and records, and the places of the operands that we read by name.

import { type Linkage, LINKAGE_CODES, type Qualifiers } from "../module/module.ts";

/** The blocks that are decoded. Any other, such as a use-list order or a summary, is skipped by its length. */
export enum Block {
  Info = 0,
  Module = 8,
  AttributeLists = 9,
  AttributeGroups = 10,
  Constants = 11,
  Function = 12,
  Identification = 13,
  Names = 14,
  Metadata = 15,
  Attachments = 16,
  Types = 17,
  BundleTags = 21,
  Kinds = 22,
  StringTable = 23,
  SyncScopes = 26,
}

/** The abbreviation ids that every block has. Those that a file defines follow. */
export const enum Abbreviation {
  End = 0,
  Enter = 1,
  Define = 2,
  None = 3,
  FirstDefined = 4,
}

/** How an abbreviation stores a field. */
export const enum Encoding {
  Literal = 0,
  Fixed = 1,
  Vbr = 2,
  Array = 3,
  Char6 = 4,
  Blob = 5,
}

/** The records of the blocks that have only one or two kinds. */
export const Code = {
  InfoTarget: 1,
  Producer: 1,
  Epoch: 2,
  AttributeList: 2,
  AttributeGroup: 3,
  ValueName: 1,
  BlockName: 2,
  Attachment: 11,
  BundleTag: 1,
  Kind: 6,
  StringTable: 1,
  SyncScope: 1,
} as const;

export const enum ModuleCode {
  Version = 1,
  Triple = 2,
  Layout = 3,
  Assembly = 4,
  Section = 5,
  Variable = 7,
  Function = 8,
  Collector = 11,
  Comdat = 12,
  NamesOffset = 13,
  Alias = 14,
  SourceName = 16,
  Hash = 17,
  Ifunc = 18,
  /** A key, a zero and a value, for the next record of assembly. */
  AssemblyProperty = 19,
  /** oneAPI's own use of that code, in OpenMP's modules. It has no zero in it. */
  DeviceTriples = AssemblyProperty,
  /** A hash for each value, by its id. */
  Guids = 20,
}

export const enum TypeCode {
  Count = 1,
  Void = 2,
  Float = 3,
  Double = 4,
  Label = 5,
  Opaque = 6,
  Integer = 7,
  TypedPointer = 8,
  Half = 10,
  Array = 11,
  Vector = 12,
  X86Fp80 = 13,
  Fp128 = 14,
  PpcFp128 = 15,
  Metadata = 16,
  X86Mmx = 17,
  Struct = 18,
  Name = 19,
  NamedStruct = 20,
  Function = 21,
  Token = 22,
  Bfloat = 23,
  X86Amx = 24,
  Pointer = 25,
  Target = 26,
  Byte = 27,
}

export const enum ConstantCode {
  SetType = 1,
  Null = 2,
  Undef = 3,
  Integer = 4,
  WideInteger = 5,
  Float = 6,
  Aggregate = 7,
  String = 8,
  CString = 9,
  Binary = 10,
  Cast = 11,
  PlainGep = 12,
  Select = 13,
  ExtractElement = 14,
  InsertElement = 15,
  Shuffle = 16,
  Compare = 17,
  ResizingShuffle = 19,
  InboundsGep = 20,
  BlockAddress = 21,
  Data = 22,
  Assembly12 = 23,
  MarkedIndexGep = 24,
  Unary = 25,
  Poison = 26,
  DsoLocalEquivalent = 27,
  Assembly13 = 28,
  NoCfi = 29,
  Assembly = 30,
  RangeGep = 31,
  Gep = 32,
  PointerAuth = 33,
  PointerAuth22 = 34,
  Byte = 35,
  WideByte = 36,
}

export const enum BodyCode {
  BlockCount = 1,
  Binary = 2,
  Cast = 3,
  ExtractElement = 6,
  InsertElement = 7,
  Shuffle = 8,
  Return = 10,
  Branch = 11,
  Switch = 12,
  Invoke = 13,
  Unreachable = 15,
  Phi = 16,
  Alloca = 19,
  Load = 20,
  VaArg = 23,
  ExtractValue = 26,
  InsertValue = 27,
  Compare = 28,
  Select = 29,
  IndirectBranch = 31,
  SameLocation = 33,
  Call = 34,
  Location = 35,
  Fence = 36,
  AtomicRmw12 = 38,
  Resume = 39,
  AtomicLoad = 41,
  Gep = 43,
  Store = 44,
  AtomicStore = 45,
  CompareExchange = 46,
  LandingPad = 47,
  CleanupReturn = 48,
  CatchReturn = 49,
  CatchPad = 50,
  CleanupPad = 51,
  CatchSwitch = 52,
  Bundle = 55,
  Unary = 56,
  CallBranch = 57,
  Freeze = 58,
  AtomicRmw = 59,
  BlockAddressUsers = 60,
  DebugValue = 61,
  DebugDeclare = 62,
  DebugAssign = 63,
  ShortDebugValue = 64,
  DebugLabel = 65,
  DebugDeclareValue = 66,
}

export const enum MetadataCode {
  Value = 2,
  Tuple = 3,
  ListName = 4,
  DistinctTuple = 5,
  Location = 7,
  List = 10,
  GenericDebug = 12,
  Subrange = 13,
  Enumerator = 14,
  BasicType = 15,
  File = 16,
  DerivedType = 17,
  CompositeType = 18,
  SubroutineType = 19,
  CompileUnit = 20,
  Subprogram = 21,
  LexicalBlock = 22,
  LexicalBlockFile = 23,
  Namespace = 24,
  TemplateType = 25,
  TemplateValue = 26,
  GlobalVariable = 27,
  LocalVariable = 28,
  Expression = 29,
  ObjcProperty = 30,
  ImportedEntity = 31,
  Module = 32,
  Macro = 33,
  MacroFile = 34,
  Strings = 35,
  SymbolAttachments = 36,
  GlobalExpression = 37,
  IndexOffset = 38,
  Index = 39,
  Label = 40,
  StringType = 41,
  CommonBlock = 44,
  GenericSubrange = 45,
  ArgumentList = 46,
  AssignId = 47,
  SubrangeType = 48,
  FixedPointType = 49,
}

/** What leads each entry of an attribute group. */
export const enum AttributeTag {
  Flag = 0,
  Integer = 1,
  Key = 3,
  KeyAndValue = 4,
  TypeOmitted = 5,
  Type = 6,
  Range = 7,
  Ranges = 8,
}

/** Operands that the records of all four kinds of symbol have in one place. Comdats have the first two. */
export const enum SymbolField {
  NameOffset = 0,
  NameLength = 1,
  Type = 2,
  Linkage = 5,
}

export const enum VariableField {
  /** Bit 0: constant. Bit 1: the type is that of the value. From bit 2: the address space. */
  Flags = 3,
  Initializer = 4,
  /** The logarithm plus 1, or 0. */
  Alignment = 6,
  ThreadLocal = 9,
}

export const enum FunctionField {
  Convention = 3,
  IsDeclaration = 4,
  Prologue = 12,
  Prefix = 15,
  Personality = 16,
  AddressSpace = 18,
}

/** Of an ifunc too, but for the last. */
export const enum AliasField {
  AddressSpace = 3,
  Target = 4,
  ThreadLocal = 8,
}

export const enum FunctionTypeField {
  Result = 1,
  Parameters = 2,
}

export const LINKAGES = new Map(Object.entries(LINKAGE_CODES).map(([linkage, code]) => [code, linkage as Linkage]));

export const SELECTION_FIELD = 2;

/** Single-thread and system scope come first in every module. */
export const FIXED_SCOPES = ["singlethread", ""];

/** In an operand bundle, says that metadata follows. */
export const BUNDLED_METADATA = 0x80000000 | 0;

/** The bits around a call's convention. */
export const enum CallBit {
  Tail = 1,
  MustTail = 1 << 14,
  NoTail = 1 << 16,
  HasFastMath = 1 << 17,
}

/** These three are by code. */
export const VISIBILITIES: readonly Qualifiers["visibility"][] = ["default", "hidden", "protected"];
export const DLL_STORAGES: readonly Qualifiers["dllStorage"][] = ["", "dllimport", "dllexport"];
export const UNNAMED_ADDRESSES: readonly Qualifiers["unnamedAddress"][] = ["", "unnamed_addr", "local_unnamed_addr"];
