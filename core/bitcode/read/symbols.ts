import { remembered } from "../../module/cached.ts";
import { NO_CALLS } from "../../module/indexing.ts";
import { annotatedKernels, type Metadata } from "../../module/metadata.ts";
import { type Comdat, type ModuleSymbol, NONE, SELECTIONS, type SymbolKind } from "../../module/module.ts";
import { UseKind } from "../../module/uses.ts";
import { conventionName, indexedConvention } from "../../module/view/operations.ts";
import type { Draft } from "../../module/view/types.ts";
import { FUNCTION_SLOT, slotReader } from "../attributes.ts";
import type { Bitcode } from "../bitcode.ts";
import {
  DLL_STORAGES,
  FunctionField,
  LINKAGES,
  ModuleCode,
  SELECTION_FIELD,
  SymbolField,
  TypeCode,
  UNNAMED_ADDRESSES,
  VariableField,
  VISIBILITIES,
} from "../codes.ts";
import { Space, SYMBOL_LAYOUTS, SYMBOLS } from "../schema.ts";
import type { RecordId } from "../stream/records.ts";
import { BodyIndexer } from "./body.ts";
import type { Marker } from "./marker.ts";

const KINDS: Readonly<Record<number, { kind: SymbolKind; useKind: UseKind }>> = {
  [ModuleCode.Variable]: { kind: "variable", useKind: UseKind.Initializer },
  [ModuleCode.Function]: { kind: "function", useKind: UseKind.Header },
  [ModuleCode.Alias]: { kind: "alias", useKind: UseKind.Target },
  [ModuleCode.Ifunc]: { kind: "ifunc", useKind: UseKind.Target },
};

const conventionOf = remembered((number: number) => indexedConvention(conventionName(number)));

/** Marks the symbols' records and bodies, and describes each symbol. */
export function readSymbols(
  bitcode: Bitcode,
  marker: Marker,
  functionBlocks: readonly RecordId[],
  annotations: readonly Metadata[],
): ModuleSymbol[] {
  const { records } = bitcode;
  const symbolRecords = bitcode.tables[Space.Value].slice(0, bitcode.symbolCount);
  const names = symbolRecords.map((record) => bitcode.name(record));
  const isDebugIntrinsic = new Uint8Array(names.map((name) => Number(name.startsWith("llvm.dbg."))));
  const bodies = new BodyIndexer(bitcode, marker, isDebugIntrinsic);
  const attributesOf = stringAttributes(bitcode);
  const isCounted = new Uint8Array(bitcode.counts[Space.Value]);
  const annotated = annotatedKernels(annotations);
  bitcode.bodies = names.map(() => undefined);
  const refuse = (record: RecordId): never => records.refuse(record, "a property of a symbol");
  let bodyCount = 0;

  const symbols = symbolRecords.map((record, id): ModuleSymbol => {
    const code: ModuleCode = records.code(record);
    const { kind, useKind } = KINDS[code];
    const layout = SYMBOL_LAYOUTS[code];
    const field = (index?: number): number => (index === undefined ? 0 : records.operand(record, index));
    marker.begin(id);
    marker.useKind = useKind;
    marker.mark(record, SYMBOLS, "symbol");

    const isFunction = kind === "function";
    const isVariable = kind === "variable";
    const hasSignature = !isVariable && bitcode.typeCode(field(SymbolField.Type)) === TypeCode.Function;
    if (isFunction && !hasSignature) records.fail(record, "a function has no function type");
    const initializer = isVariable ? field(VariableField.Initializer) - 1 : NONE;
    const isDefined = isFunction ? field(FunctionField.IsDeclaration) === 0 : !isVariable || initializer !== NONE;
    const symbol: Draft<ModuleSymbol> = {
      name: names[id],
      kind,
      isDefined,
      linkage: LINKAGES.get(field(SymbolField.Linkage)) ?? records.refuse(record, "a kind of linkage"),
      comdat: field(layout.comdat) - 1,
      qualifiers: {
        visibility: VISIBILITIES[field(layout.visibility)] ?? refuse(record),
        dllStorage: DLL_STORAGES[field(layout.dllStorage)] ?? refuse(record),
        isDsoLocal: field(layout.dsoLocal) === 1,
        unnamedAddress: UNNAMED_ADDRESSES[field(layout.unnamedAddress)] ?? refuse(record),
        alignment: isVariable ? Math.floor(2 ** field(VariableField.Alignment) / 2) : 0,
      },
      isConstant: isVariable && (field(VariableField.Flags) & 1) === 1,
      addressSpace: isVariable ? bitcode.addressSpaceOf(id) : 0,
      convention: !isFunction
        ? "other"
        : annotated.has(id)
          ? "ptx_kernel"
          : conventionOf(field(FunctionField.Convention)),
      signature: hasSignature ? field(SymbolField.Type) : NONE,
      attributes: attributesOf(field(layout.attributes)),
      indirectCalls: NO_CALLS,
      hasIrregularCall: false,
      returnsAtOnce: false,
      instructionCount: 0,
      size: initializer === NONE ? 0 : initializerSize(bitcode, initializer, isCounted),
      debugSize: 0,
    };
    if (isFunction && isDefined)
      bodies.read(id, functionBlocks[bodyCount++] ?? records.fail(record, "a function has no body"), symbol);
    return symbol;
  });
  if (bodyCount < functionBlocks.length) records.fail(functionBlocks[bodyCount], "a body belongs to no function");
  bitcode.references = bitcode.references.slice(0, bitcode.referenceCount);
  return symbols;
}

export function readComdats(bitcode: Bitcode): Comdat[] {
  const { records } = bitcode;
  return bitcode.tables[Space.Comdat].map((record) => ({
    name: bitcode.name(record),
    selection: SELECTIONS[records.operand(record, SELECTION_FIELD) - 1] ?? records.refuse(record, "a kind of comdat"),
  }));
}

function stringAttributes(bitcode: Bitcode): (list: number) => ReadonlyMap<string, string> {
  const slotOf = slotReader(bitcode, (entries) => {
    const attributes = new Map<string, string>();
    for (const { key, value } of entries) if (typeof key === "string") attributes.set(key, value);
    return attributes;
  });
  return remembered((list) => slotOf(list, FUNCTION_SLOT));
}

/** A constant that several initializers share counts for the first, so that sizes add up. */
function initializerSize(bitcode: Bitcode, initializer: number, isCounted: Uint8Array): number {
  const { records } = bitcode;
  let bits = 0;
  const pending = [initializer];
  for (let value = pending.pop(); value !== undefined; value = pending.pop()) {
    if (value < bitcode.symbolCount || isCounted[value]) continue;
    isCounted[value] = 1;
    const record = bitcode.valueRecord(value);
    bits += records.bits(record);
    for (const part of bitcode.valuesIn(record)) pending.push(part);
  }
  return Math.ceil(bits / 8);
}
