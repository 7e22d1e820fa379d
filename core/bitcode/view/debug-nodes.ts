// Each kind of debug node: its fields in the order of the text, and the operand that holds each.
// A record of an older release is shorter, and what it lacks reads as the default.

import { MetadataCode } from "../codes.ts";
import {
  always,
  anyInteger,
  anyReference,
  anyString,
  bit,
  boolean,
  bound,
  expressionBound,
  type FieldReader,
  flags,
  genericOperands,
  ifTrue,
  integer,
  isPresent,
  literal,
  presentString,
  reference,
  signed,
  size,
  string,
  unsignedBound,
  when,
  wideText,
  word,
  wordUnless,
} from "./debug-fields.ts";
import * as dwarf from "./dwarf.ts";
import type { RecordNode as Node } from "./nodes.ts";

export interface NodeField {
  readonly label: string;
  readonly index: number;
  readonly read: FieldReader;
}

export interface NodeKind {
  readonly name: string;
  readonly fields: readonly NodeField[];
  readonly byLabel: ReadonlyMap<string, NodeField>;
}

type FieldTable = Readonly<Record<string, readonly [index: number, read: FieldReader]>>;

function kind(name: string, fields: FieldTable): NodeKind {
  const list = Object.entries(fields).map(([label, [index, read]]) => ({ label, index, read }));
  return { name, fields: list, byLabel: new Map(list.map((field) => [field.label, field])) };
}

const tag = word(dwarf.TAGS);
const nodeFlags = flags(dwarf.FLAGS);
const encoding = wordUnless(0, dwarf.ENCODINGS);

const [STRING_TAG, BASE_TAG, TEMPLATE_VALUE_TAG] = [0x12, 0x24, 0x30];
const [SIGNED_FIXED, RATIONAL, KERNEL_CONVENTION, HIP] = [0x0d, 2, 0xc7, 41];

/** All bits set stands for none. */
const isGiven = (node: Node, index: number): boolean => isPresent(node, index) && literal(node, index) !== 0xffffffff;

const bounds = (read: FieldReader): FieldTable => ({
  count: [1, read],
  lowerBound: [2, read],
  upperBound: [3, read],
  stride: [4, read],
});

const typeHead: FieldTable = {
  tag: [1, tag],
  name: [2, string],
  scope: [5, reference],
  file: [3, reference],
  line: [4, integer],
};

/** LLVM 23 appends the file, the line and the scope to the record. `place` finds them. */
const basicHead = (place: (read: FieldReader) => FieldReader): FieldTable => ({
  tag: [1, wordUnless(BASE_TAG, dwarf.TAGS)],
  name: [2, string],
  scope: [11, place(reference)],
  file: [9, place(reference)],
  line: [10, place(integer)],
  size: [3, size],
  align: [4, integer],
});

/** A location in a body's records lacks the first operand of a node, and has its scope as an id plus 1. */
const location = (first: number, scope: FieldReader): NodeKind =>
  kind("DILocation", {
    line: [first, anyInteger],
    column: [first + 1, integer],
    scope: [first + 2, scope],
    inlinedAt: [first + 3, reference],
    isImplicitCode: [first + 4, ifTrue],
    atomGroup: [first + 5, integer],
    atomRank: [first + 6, integer],
  });

export const INSTRUCTION_LOCATION = location(0, anyReference);

const enumeratorValue: FieldReader = (node, index) =>
  wideText(node, index, node.records.length(node.record), literal(node, 1), (literal(node, 0) & 2) !== 0);

const isRational = (node: Node): boolean => literal(node, 7) === RATIONAL;

/** The numerator and the denominator each start with their width, and their number of words in the upper half. */
const afterWide = ({ records, record }: Node, index: number): number => index + 1 + records.upperHalf(record, index);

const fractionPart = (isDenominator: boolean): FieldReader =>
  when(isRational, (node, first) => {
    const start = isDenominator ? afterWide(node, first) : first;
    return wideText(node, start + 1, afterWide(node, start), literal(node, start), literal(node, 5) !== SIGNED_FIXED);
  });

const pointerAuthentication = (shift: number, mask: number): FieldReader =>
  when(literal, (node, index) => {
    const bits = (literal(node, index) >> shift) & mask;
    return mask === 1 ? `${bits === 1}` : bits ? `${bits}` : undefined;
  });

const convention: FieldReader = (node, index) =>
  literal(node, index) === KERNEL_CONVENTION && node.view.version < 21
    ? "DW_CC_LLVM_OpenCLKernel"
    : word(dwarf.CONVENTIONS)(node, index);

const languageName: FieldReader = (node, index) =>
  literal(node, index) === HIP && node.view.version < 23 ? HIP : word(dwarf.LANGUAGE_NAMES)(node, index);

const hasLanguageName = ({ records, record }: Node): boolean => records.upperHalf(record, 1) !== 0;

/** LLVM 14 put the location in before the size. */
const stringTypeField =
  (read: FieldReader): FieldReader =>
  (node, index) =>
    read(node, isPresent(node, 8) ? index : index - 1);

export const NODE_KINDS: Readonly<Record<number, NodeKind | undefined>> = {
  [MetadataCode.Location]: location(1, (node, index) => node.other(literal(node, index))),
  [MetadataCode.AssignId]: kind("DIAssignID", {}),
  [MetadataCode.GenericDebug]: kind("GenericDINode", {
    tag: [1, tag],
    header: [3, string],
    operands: [4, genericOperands],
  }),
  [MetadataCode.Subrange]: kind("DISubrange", bounds(bound)),
  [MetadataCode.GenericSubrange]: kind("DIGenericSubrange", bounds(expressionBound)),
  [MetadataCode.Enumerator]: kind("DIEnumerator", {
    name: [2, anyString],
    value: [3, enumeratorValue],
    isUnsigned: [0, bit(2)],
  }),
  [MetadataCode.BasicType]: kind("DIBasicType", {
    ...basicHead((read) => read),
    dataSize: [8, integer],
    encoding: [5, encoding],
    num_extra_inhabitants: [7, integer],
    flags: [6, nodeFlags],
  }),
  [MetadataCode.FixedPointType]: kind("DIFixedPointType", {
    ...basicHead((read) => (node, index) => read(node, afterWide(node, afterWide(node, 9)) + index - 9)),
    encoding: [5, encoding],
    flags: [6, nodeFlags],
    kind: [7, word(dwarf.FIXED_POINT_KINDS)],
    factor: [8, when((node) => !isRational(node), signed)],
    numerator: [9, fractionPart(false)],
    denominator: [9, fractionPart(true)],
  }),
  [MetadataCode.StringType]: kind("DIStringType", {
    tag: [1, wordUnless(STRING_TAG, dwarf.TAGS)],
    name: [2, string],
    stringLength: [3, reference],
    stringLengthExpression: [4, reference],
    stringLocationExpression: [5, when((node) => isPresent(node, 8), reference)],
    size: [6, stringTypeField(size)],
    align: [7, stringTypeField(integer)],
    encoding: [8, stringTypeField(encoding)],
  }),
  [MetadataCode.DerivedType]: kind("DIDerivedType", {
    ...typeHead,
    baseType: [6, anyReference],
    size: [7, size],
    align: [8, integer],
    offset: [9, size],
    flags: [10, nodeFlags],
    extraData: [11, reference],
    dwarfAddressSpace: [12, when(literal, (node, index) => `${literal(node, index) - 1}`)],
    annotations: [13, reference],
    ptrAuthKey: [14, pointerAuthentication(0, 15)],
    ptrAuthIsAddressDiscriminated: [14, pointerAuthentication(4, 1)],
    ptrAuthExtraDiscriminator: [14, pointerAuthentication(5, 0xffff)],
    ptrAuthIsaPointer: [14, pointerAuthentication(21, 1)],
    ptrAuthAuthenticatesNullValues: [14, pointerAuthentication(22, 1)],
  }),
  [MetadataCode.CompositeType]: kind("DICompositeType", {
    ...typeHead,
    baseType: [6, reference],
    size: [7, size],
    align: [8, integer],
    offset: [9, size],
    num_extra_inhabitants: [22, integer],
    flags: [10, nodeFlags],
    elements: [11, reference],
    runtimeLang: [12, wordUnless(0, dwarf.LANGUAGES)],
    vtableHolder: [13, reference],
    templateParams: [14, reference],
    identifier: [15, string],
    discriminator: [16, reference],
    dataLocation: [17, reference],
    associated: [18, reference],
    allocated: [19, reference],
    rank: [20, bound],
    annotations: [21, reference],
    specification: [23, reference],
    enumKind: [24, when(isGiven, word(dwarf.ENUM_KINDS))],
    bitStride: [25, reference],
  }),
  [MetadataCode.SubrangeType]: kind("DISubrangeType", {
    name: [1, string],
    scope: [4, reference],
    file: [2, reference],
    line: [3, integer],
    size: [5, unsignedBound],
    align: [6, integer],
    flags: [7, nodeFlags],
    baseType: [8, anyReference],
    lowerBound: [9, reference],
    upperBound: [10, reference],
    stride: [11, reference],
    bias: [12, reference],
  }),
  [MetadataCode.SubroutineType]: kind("DISubroutineType", {
    flags: [1, nodeFlags],
    cc: [3, when(literal, convention)],
    types: [2, anyReference],
  }),
  [MetadataCode.File]: kind("DIFile", {
    filename: [1, anyString],
    directory: [2, anyString],
    checksumkind: [3, wordUnless(0, dwarf.CHECKSUM_KINDS)],
    checksum: [4, when((node) => literal(node, 3), anyString)],
    source: [5, presentString],
  }),
  [MetadataCode.CompileUnit]: kind("DICompileUnit", {
    language: [1, when((node) => !hasLanguageName(node), word(dwarf.LANGUAGES))],
    sourceLanguageName: [1, when(hasLanguageName, languageName)],
    sourceLanguageVersion: [22, integer],
    file: [2, anyReference],
    producer: [3, string],
    isOptimized: [4, boolean],
    flags: [5, string],
    runtimeVersion: [6, anyInteger],
    splitDebugFilename: [7, string],
    emissionKind: [8, word(dwarf.EMISSION_KINDS)],
    enums: [9, reference],
    retainedTypes: [10, reference],
    globals: [12, reference],
    imports: [13, reference],
    macros: [15, reference],
    dwoId: [14, integer],
    splitDebugInlining: [16, when((node, index) => literal(node, index) === 0, boolean)],
    debugInfoForProfiling: [17, ifTrue],
    nameTableKind: [18, wordUnless(0, dwarf.NAME_TABLE_KINDS)],
    rangesBaseAddress: [19, ifTrue],
    sysroot: [20, string],
    sdk: [21, string],
    dialect: [23, wordUnless(0, dwarf.DIALECTS)],
  }),
  [MetadataCode.Subprogram]: kind("DISubprogram", {
    name: [2, string],
    linkageName: [3, string],
    scope: [1, anyReference],
    file: [4, reference],
    line: [5, integer],
    type: [6, reference],
    scopeLine: [7, integer],
    containingType: [8, reference],
    virtualIndex: [10, when((node, index) => literal(node, 9) & 3 || literal(node, index), anyInteger)],
    thisAdjustment: [16, signed],
    flags: [11, nodeFlags],
    spFlags: [9, always(flags(dwarf.SUBPROGRAM_FLAGS), "0")],
    unit: [12, reference],
    templateParams: [13, reference],
    declaration: [14, reference],
    retainedNodes: [15, reference],
    thrownTypes: [17, reference],
    annotations: [18, reference],
    targetFuncName: [19, string],
    keyInstructions: [20, ifTrue],
  }),
  [MetadataCode.LexicalBlock]: kind("DILexicalBlock", {
    scope: [1, anyReference],
    file: [2, reference],
    line: [3, integer],
    column: [4, integer],
  }),
  [MetadataCode.LexicalBlockFile]: kind("DILexicalBlockFile", {
    scope: [1, anyReference],
    file: [2, reference],
    discriminator: [3, anyInteger],
  }),
  [MetadataCode.Namespace]: kind("DINamespace", {
    name: [2, string],
    scope: [1, anyReference],
    exportSymbols: [0, bit(2)],
  }),
  [MetadataCode.CommonBlock]: kind("DICommonBlock", {
    scope: [1, anyReference],
    declaration: [2, anyReference],
    name: [3, string],
    file: [4, reference],
    line: [5, integer],
  }),
  [MetadataCode.Module]: kind("DIModule", {
    scope: [2, anyReference],
    name: [3, string],
    configMacros: [4, string],
    includePath: [5, string],
    apinotes: [6, string],
    file: [1, reference],
    line: [7, integer],
    isDecl: [8, ifTrue],
  }),
  [MetadataCode.Macro]: kind("DIMacro", {
    type: [1, word(dwarf.MACRO_KINDS)],
    line: [2, integer],
    name: [3, string],
    value: [4, string],
  }),
  [MetadataCode.MacroFile]: kind("DIMacroFile", { line: [2, integer], file: [3, anyReference], nodes: [4, reference] }),
  [MetadataCode.TemplateType]: kind("DITemplateTypeParameter", {
    name: [1, string],
    type: [2, anyReference],
    defaulted: [3, ifTrue],
  }),
  [MetadataCode.TemplateValue]: kind("DITemplateValueParameter", {
    tag: [1, wordUnless(TEMPLATE_VALUE_TAG, dwarf.TAGS)],
    name: [2, string],
    type: [3, reference],
    defaulted: [4, ifTrue],
    value: [5, anyReference],
  }),
  [MetadataCode.GlobalExpression]: kind("DIGlobalVariableExpression", { var: [1, reference], expr: [2, reference] }),
  [MetadataCode.GlobalVariable]: kind("DIGlobalVariable", {
    name: [2, string],
    linkageName: [3, string],
    scope: [1, anyReference],
    file: [4, reference],
    line: [5, integer],
    type: [6, reference],
    isLocal: [7, boolean],
    isDefinition: [8, boolean],
    declaration: [9, reference],
    templateParams: [10, reference],
    align: [11, integer],
    annotations: [12, reference],
  }),
  [MetadataCode.LocalVariable]: kind("DILocalVariable", {
    name: [2, string],
    arg: [6, integer],
    scope: [1, anyReference],
    file: [3, reference],
    line: [4, integer],
    type: [5, reference],
    flags: [7, nodeFlags],
    align: [8, integer],
    annotations: [9, reference],
  }),
  [MetadataCode.Label]: kind("DILabel", {
    scope: [1, anyReference],
    name: [2, string],
    file: [3, reference],
    line: [4, integer],
    column: [5, integer],
    isArtificial: [0, bit(2)],
    coroSuspendIdx: [6, when(isGiven, anyInteger)],
  }),
  [MetadataCode.ObjcProperty]: kind("DIObjCProperty", {
    name: [1, string],
    file: [2, reference],
    line: [3, integer],
    setter: [4, string],
    getter: [5, string],
    attributes: [6, integer],
    type: [7, reference],
  }),
  [MetadataCode.ImportedEntity]: kind("DIImportedEntity", {
    tag: [1, tag],
    name: [5, string],
    scope: [2, anyReference],
    entity: [3, reference],
    file: [6, reference],
    line: [4, integer],
    elements: [7, reference],
  }),
};
