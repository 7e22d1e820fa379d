// Which operand of which record is an id, and of what. Indexing applies this table once, leaving a `Role` on every
// operand. Walking and writing go by the roles alone.

import { BodyCode, Code, ConstantCode, MetadataCode, ModuleCode, TypeCode } from "./codes.ts";

/** The things that a module numbers, each kind from 0. */
export const enum Space {
  Type,
  AttributeGroup,
  AttributeList,
  Comdat,
  Section,
  Collector,
  Kind,
  BundleTag,
  SyncScope,
  /** Symbols, then constants. Each body goes on with its arguments, constants and results. */
  Value,
  /** Each body goes on with its own. */
  Metadata,
  Count,
}

/** What must happen to an operand when ids change. Ids that no image changes, such as a local's distance, are literal. */
export const enum Role {
  Literal = 0,
  /** A literal of more than 32 bits. */
  Wide = 1,
  /** `Id + 2 * space` is a module-level id. One more is such an id plus 1, of the kind where 0 stands for none. */
  Id = 2,
  /** The id of a body's own value. */
  LocalValue = Id + 2 * Space.Count,
  /** The id of a body's own metadata, perhaps plus 1. */
  LocalMetadata,
  /** The id of the next result minus that of a module-level value. */
  Relative,
  /** The same, doubled, as a phi has it. */
  SignedRelative,
  /** The id of the next result minus that of any metadata. */
  RelativeMetadata,
  /** The id of a module-level value which may mention a symbol, without being a use of it. */
  WeakValue,
  /** The same, relative. */
  WeakRelative,
  /** In a node, the id plus 1 of metadata that holds a weak value. */
  WeakMetadata,
}

/** What indexing notes of a whole record or block. */
export const enum RecordFlag {
  Instruction = 1,
  /** An instruction that takes a value id. */
  Yields = 2,
  Debug = 4,
  /** A constant that has other values in it. */
  Composite = 8,
  /** No image holds it. */
  Omitted = 16,
}

/** The letters of a pattern, one for each operand. Operands past the pattern are literal. */
export const enum Letter {
  Literal = 46, // .
  /** The rest of the pattern repeats. */
  Repeat = 42, // *
  /** Later versions of LLVM append ids, so an operand from here on that is not 0 is refused. */
  Closed = 33, // !
  Type = 116, // t
  /** A count, then that many types. */
  Types = 84, // T
  Value = 97, // a
  OptionalValue = 86, // V
  WeakValue = 119, // w
  Relative = 114, // r
  /** Relative, and followed by a type if it points forward. */
  TypedRelative = 118, // v
  WeakRelative = 87, // W
  /** Relative and signed. A lone last operand is the phi's flags. */
  Incoming = 115, // s
  /** As `v`, or a marker and then relative metadata. */
  BundleOperand = 98, // b
  Metadata = 109, // m
  OptionalMetadata = 77, // M
  /** Optional metadata if a bit of operand 0 says so, else literal. */
  Size = 83, // S
  /** A bit width, then a range of integers. */
  Range = 82, // R
  /** A width, with a count of words in its upper half, then those words. */
  WideInteger = 73, // I
  Kind = 107, // k
  SyncScope = 121, // y
  BundleTag = 66, // B
  // These are all optional: the id plus 1, or 0 for none.
  AttributeGroup = 103, // g
  AttributeList = 65, // A
  Comdat = 67, // C
  Section = 120, // x
  Collector = 71, // G
}

export type Pattern = Uint8Array;

/** The patterns of a block, by record code. */
export type Patterns = readonly (Pattern | undefined)[];

function pattern(letters: string): Pattern {
  return Uint8Array.from(letters, (letter) => letter.charCodeAt(0));
}

function patterns(table: Readonly<Record<number, string>>): Patterns {
  return Array.from({ length: 128 }, (_, code) => (code in table ? pattern(table[code]) : undefined));
}

function literals(...codes: number[]): Record<number, string> {
  return Object.fromEntries(codes.map((code) => [code, ""]));
}

export const TYPES = patterns({
  ...literals(TypeCode.Void, TypeCode.Label, TypeCode.Metadata, TypeCode.Token, TypeCode.Opaque, TypeCode.Pointer),
  ...literals(TypeCode.Integer, TypeCode.Half, TypeCode.Bfloat, TypeCode.Float, TypeCode.Double, TypeCode.Fp128),
  ...literals(TypeCode.X86Fp80, TypeCode.PpcFp128, TypeCode.X86Mmx, TypeCode.X86Amx, TypeCode.Byte),
  [TypeCode.TypedPointer]: "t",
  [TypeCode.Array]: ".t",
  [TypeCode.Vector]: ".t",
  [TypeCode.Struct]: ".*t",
  [TypeCode.NamedStruct]: ".*t",
  [TypeCode.Function]: ".*t",
  [TypeCode.Target]: "T",
});

/** A group also has types among its entries, which `attributesIn` finds. */
export const ATTRIBUTES = patterns({ [Code.AttributeList]: "*g", [Code.AttributeGroup]: "g" });

export const KINDS = patterns({ [Code.Kind]: "k" });

export const SYMBOLS = patterns({
  [ModuleCode.Variable]: "..t.V..x.....CA",
  [ModuleCode.Function]: "..t...A.x.G.V.CVV",
  [ModuleCode.Alias]: "..t.a",
  [ModuleCode.Ifunc]: "..t.a",
});

/** Where each kind of symbol has the operands that are not in one place for all. */
export interface SymbolFieldPlaces {
  readonly visibility: number;
  readonly dsoLocal: number;
  /** A second range of the string table. */
  readonly partition: number;
  readonly unnamedAddress?: number;
  readonly dllStorage?: number;
  readonly comdat?: number;
  readonly attributes?: number;
}

export const SYMBOL_LAYOUTS: Readonly<Record<number, SymbolFieldPlaces>> = {
  [ModuleCode.Variable]: {
    visibility: 8,
    dsoLocal: 15,
    partition: 16,
    unnamedAddress: 10,
    dllStorage: 12,
    comdat: 13,
    attributes: 14,
  },
  [ModuleCode.Function]: {
    visibility: 9,
    dsoLocal: 17,
    partition: 19,
    unnamedAddress: 11,
    dllStorage: 13,
    comdat: 14,
    attributes: 6,
  },
  [ModuleCode.Alias]: { visibility: 6, dsoLocal: 10, partition: 11, unnamedAddress: 9, dllStorage: 7 },
  [ModuleCode.Ifunc]: { visibility: 6, dsoLocal: 7, partition: 8 },
};

export const CONSTANTS = patterns({
  ...literals(ConstantCode.Null, ConstantCode.Undef, ConstantCode.Poison, ConstantCode.Integer, ConstantCode.Float),
  ...literals(ConstantCode.WideInteger, ConstantCode.String, ConstantCode.CString, ConstantCode.Data),
  ...literals(ConstantCode.Assembly12, ConstantCode.Assembly13, ConstantCode.Byte, ConstantCode.WideByte),
  [ConstantCode.SetType]: "t",
  [ConstantCode.Aggregate]: "*a",
  [ConstantCode.Unary]: ".a",
  [ConstantCode.Binary]: ".aa",
  [ConstantCode.Cast]: ".ta",
  [ConstantCode.PlainGep]: "t*ta",
  [ConstantCode.InboundsGep]: "t*ta",
  [ConstantCode.MarkedIndexGep]: "t.*ta",
  [ConstantCode.Gep]: "t.*ta",
  [ConstantCode.RangeGep]: "t.R*ta",
  [ConstantCode.Select]: "aaa",
  [ConstantCode.ExtractElement]: "tata",
  [ConstantCode.InsertElement]: "aata",
  [ConstantCode.Shuffle]: "aaa",
  [ConstantCode.ResizingShuffle]: "taaa",
  [ConstantCode.Compare]: "taa",
  [ConstantCode.BlockAddress]: "ta",
  [ConstantCode.DsoLocalEquivalent]: "ta",
  [ConstantCode.NoCfi]: "ta",
  [ConstantCode.Assembly]: "t",
  [ConstantCode.PointerAuth]: "*a",
  [ConstantCode.PointerAuth22]: "*a",
});

const YIELDING = {
  [BodyCode.Unary]: "v",
  [BodyCode.Binary]: "vr",
  [BodyCode.Compare]: "vr",
  [BodyCode.Cast]: "vt",
  [BodyCode.Freeze]: "v",
  [BodyCode.Select]: "vrv",
  [BodyCode.Phi]: "t*s.",
  [BodyCode.ExtractValue]: "v",
  [BodyCode.InsertValue]: "vv",
  [BodyCode.ExtractElement]: "vv",
  [BodyCode.InsertElement]: "vrv",
  [BodyCode.Shuffle]: "vrv",
  [BodyCode.Alloca]: "tta",
  [BodyCode.Gep]: ".t*v",
  [BodyCode.Load]: "vt",
  [BodyCode.AtomicLoad]: "vt...y",
  [BodyCode.AtomicRmw12]: "vr...y",
  [BodyCode.AtomicRmw]: "vv...y",
  [BodyCode.CompareExchange]: "vvr..y",
  [BodyCode.VaArg]: "trt",
  [BodyCode.LandingPad]: "t..*.v",
  [BodyCode.CatchPad]: "r.*v",
  [BodyCode.CleanupPad]: "r.*v",
  [BodyCode.CatchSwitch]: "r",
};

/** A call goes on as its function type says, and yields unless that returns void. */
const NOT_YIELDING = {
  [BodyCode.Call]: "A",
  [BodyCode.Invoke]: "A",
  [BodyCode.CallBranch]: "A",
  [BodyCode.Store]: "vv",
  [BodyCode.AtomicStore]: "vv...y",
  [BodyCode.Fence]: ".y",
  [BodyCode.Return]: "v",
  [BodyCode.Branch]: "..r",
  [BodyCode.Switch]: "tr.*a.",
  [BodyCode.IndirectBranch]: "tr",
  [BodyCode.Unreachable]: "",
  [BodyCode.Resume]: "v",
  [BodyCode.CleanupReturn]: "r",
  [BodyCode.CatchReturn]: "r",
};

const DEBUG_RECORDS = {
  [BodyCode.Location]: "..MM...!",
  [BodyCode.SameLocation]: "",
  [BodyCode.DebugValue]: "*m",
  [BodyCode.DebugDeclare]: "*m",
  [BodyCode.DebugAssign]: "*m",
  [BodyCode.DebugLabel]: "*m",
  [BodyCode.DebugDeclareValue]: "*m",
  [BodyCode.ShortDebugValue]: "mmmW",
};

export const BODIES = patterns({
  ...YIELDING,
  ...NOT_YIELDING,
  ...DEBUG_RECORDS,
  ...literals(BodyCode.BlockCount, BodyCode.BlockAddressUsers),
  [BodyCode.Bundle]: "B*b",
});

/** By code. */
export const BODY_FLAGS = Uint8Array.from(BODIES, (_, code) => {
  if (code in YIELDING) return RecordFlag.Instruction | RecordFlag.Yields;
  if (code in NOT_YIELDING) return RecordFlag.Instruction;
  if (code in DEBUG_RECORDS) return RecordFlag.Debug;
  // Only a reader that loads single functions needs these.
  return code === BodyCode.BlockAddressUsers ? RecordFlag.Omitted : 0;
});

export const NAMES = patterns({ [Code.ValueName]: "a", [Code.BlockName]: "" });

export const FUNCTION_ATTACHMENTS = pattern("*km");
export const INSTRUCTION_ATTACHMENTS = pattern(".*km");

export const METADATA = patterns({
  ...literals(MetadataCode.Strings, MetadataCode.ListName, MetadataCode.IndexOffset, MetadataCode.Index),
  ...literals(MetadataCode.Expression, MetadataCode.AssignId),
  [MetadataCode.Value]: "tw",
  [MetadataCode.Tuple]: "*M",
  [MetadataCode.DistinctTuple]: "*M",
  [MetadataCode.List]: "*m",
  [MetadataCode.ArgumentList]: "*m",
  [MetadataCode.SymbolAttachments]: "a*km",
  [MetadataCode.Location]: "...mM...!",
  [MetadataCode.GenericDebug]: "...*M",
  [MetadataCode.BasicType]: "..MS.....M.M!",
  [MetadataCode.FixedPointType]: "..MS.....IIM.M!",
  [MetadataCode.StringType]: "..MMMMS..!",
  [MetadataCode.DerivedType]: "..MM.MMS.S.M.M.!",
  [MetadataCode.CompositeType]: "..MM.MMS.S.M.MMMMMMMMM.M.M!",
  [MetadataCode.SubroutineType]: "..M.!",
  [MetadataCode.SubrangeType]: ".MM.MS..MMMMM!",
  [MetadataCode.Subrange]: ".MMMM!",
  [MetadataCode.GenericSubrange]: ".MMMM!",
  [MetadataCode.Enumerator]: "..M",
  [MetadataCode.TemplateType]: ".MM.!",
  [MetadataCode.TemplateValue]: "..MM.M!",
  [MetadataCode.File]: ".MM.MM!",
  [MetadataCode.CompileUnit]: "..MM.M.M.MMMMM.M....MM..!",
  [MetadataCode.Subprogram]: ".MMMM.M.M...MMMM.MMM.!",
  [MetadataCode.LexicalBlock]: ".MM..!",
  [MetadataCode.LexicalBlockFile]: ".MM.!",
  [MetadataCode.Namespace]: ".MM!",
  [MetadataCode.CommonBlock]: ".MMMM.!",
  [MetadataCode.Module]: ".MMMMMM..!",
  [MetadataCode.GlobalExpression]: ".MM!",
  [MetadataCode.GlobalVariable]: ".MMMM.M..MM.M!",
  [MetadataCode.LocalVariable]: ".MMM.M...M!",
  [MetadataCode.Label]: ".MMM...!",
  [MetadataCode.ImportedEntity]: "..MM.MMM!",
  [MetadataCode.ObjcProperty]: ".MM.MM.M!",
  [MetadataCode.Macro]: "...MM!",
  [MetadataCode.MacroFile]: "...MM!",
});

/** LLVM 14 put a new operand into the middle of this record, making nine. */
export const STRING_TYPE_13 = pattern("..MMM");
