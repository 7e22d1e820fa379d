import { blankSymbol } from "../../module/indexing.ts";
import { annotatedKernels, type Metadata } from "../../module/metadata.ts";
import { type Comdat, type ModuleSymbol, NONE, type SymbolKind } from "../../module/module.ts";
import { UseKind } from "../../module/uses.ts";
import { attributesAt, FUNCTION_SLOT, groupsAt } from "../attributes.ts";
import { type Bitcode, isValueRole } from "../bitcode.ts";
import {
  DLL_STORAGES,
  FunctionField,
  LINKAGES,
  ModuleCode,
  SELECTION_FIELD,
  SELECTIONS,
  SymbolField,
  TypeCode,
  UNNAMED_ADDRESSES,
  VariableField,
  VISIBILITIES,
} from "../codes.ts";
import { Flag, Space, SYMBOL_LAYOUTS, SYMBOLS } from "../schema.ts";
import { type RecordId, Word } from "../stream/records.ts";
import { BodyReader } from "./body.ts";
import type { Marker } from "./marker.ts";

const KINDS: Readonly<Record<number, { kind: SymbolKind; useKind: UseKind }>> = {
  [ModuleCode.Variable]: { kind: "variable", useKind: UseKind.Initializer },
  [ModuleCode.Function]: { kind: "function", useKind: UseKind.Header },
  [ModuleCode.Alias]: { kind: "alias", useKind: UseKind.Target },
  [ModuleCode.Ifunc]: { kind: "ifunc", useKind: UseKind.Target },
};

const CONVENTIONS = new Map<number, ModuleSymbol["convention"]>([
  [71, "ptx_kernel"],
  [75, "spir_func"],
  [76, "spir_kernel"],
  [91, "amdgpu_kernel"],
]);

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
  const bodies = new BodyReader(bitcode, marker, isDebugIntrinsic);
  const attributesOf = stringAttributes(bitcode);
  const isCounted = new Uint8Array(bitcode.counts[Space.Value]);
  const annotated = annotatedKernels(annotations);
  bitcode.bodies = names.map(() => undefined);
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
    const facts =
      isFunction && isDefined
        ? bodies.read(id, functionBlocks[bodyCount++] ?? records.fail(record, "a function has no body"))
        : blankSymbol();
    const convention = annotated.has(id) ? "ptx_kernel" : CONVENTIONS.get(field(FunctionField.Convention));
    return {
      name: names[id],
      kind,
      isDefined,
      linkage: LINKAGES.get(field(SymbolField.Linkage)) ?? records.refuse(record, "a kind of linkage"),
      comdat: field(layout.comdat) - 1,
      qualifiers: {
        visibility: VISIBILITIES[field(layout.visibility)] ?? "default",
        dllStorage: DLL_STORAGES[field(layout.dllStorage)] ?? "",
        isDsoLocal: field(layout.dsoLocal) === 1,
        unnamedAddress: UNNAMED_ADDRESSES[field(layout.unnamedAddress)] ?? "",
        alignment: isVariable ? Math.floor(2 ** field(VariableField.Alignment) / 2) : 0,
      },
      isConstant: isVariable && (field(VariableField.Flags) & 1) === 1,
      addressSpace: isVariable ? bitcode.addressSpaceOf(id) : 0,
      convention: (isFunction && convention) || "other",
      signature: hasSignature ? field(SymbolField.Type) : NONE,
      attributes: attributesOf(field(layout.attributes)),
      indirectCalls: facts.indirectCalls,
      hasIrregularCall: facts.hasIrregularCall,
      returnsAtOnce: facts.returnsAtOnce,
      instructionCount: facts.instructionCount,
      size: initializer === NONE ? facts.size : initializerSize(bitcode, initializer, isCounted),
      debugSize: facts.debugSize,
    };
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

/** Many lists differ only in what they say of parameters, and share one map. */
function stringAttributes(bitcode: Bitcode): (list: number) => ReadonlyMap<string, string> {
  const byGroups = new Map<string, Map<string, string>>();
  const byList = new Map<number, Map<string, string>>();
  return (list) => {
    const known = byList.get(list);
    if (known) return known;
    const groups = groupsAt(bitcode, list, FUNCTION_SLOT).join();
    let attributes = byGroups.get(groups);
    if (!attributes) {
      byGroups.set(groups, (attributes = new Map()));
      for (const { key, value } of attributesAt(bitcode, list, FUNCTION_SLOT))
        if (typeof key === "string") attributes.set(key, value);
    }
    byList.set(list, attributes);
    return attributes;
  };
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
    if (!(records.roles[record] & Flag.Composite)) continue;
    for (let at = record + Word.Operands; at < records.next(record); at++)
      if (isValueRole(records.roles[at])) pending.push(records.words[at]);
  }
  return Math.ceil(bits / 8);
}
