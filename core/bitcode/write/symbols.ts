// What an image's symbols need, and their ids.

import { InputError } from "../../module/input-error.ts";
import { LINKAGE_CODES, NONE, type Qualifiers } from "../../module/module.ts";
import { listSources, type ResolvedSymbol, typeClash } from "../../module/resolve-plan.ts";
import type { AttachmentIds, BodyIndex } from "../bitcode.ts";
import {
  AliasField,
  ConstantCode,
  DLL_STORAGES,
  FunctionField,
  ModuleCode,
  SymbolField,
  TypeCode,
  UNNAMED_ADDRESSES,
  VariableField,
  VISIBILITIES,
} from "../codes.ts";
import { Space, SYMBOL_LAYOUTS, type SymbolFieldPlaces } from "../schema.ts";
import { Word } from "../stream/records.ts";
import type { Additions } from "./additions.ts";
import type { Numbering } from "./numbering.ts";

const DATA_FIELDS = [FunctionField.Prologue, FunctionField.Prefix, FunctionField.Personality];
const HAS_VALUE_TYPE = 2;
const IS_CONSTANT = 1;

/** A copy of a symbol's record that spells what the plan makes of it. Ids in it are still the input's. */
export class SymbolRecord {
  code: ModuleCode;
  private readonly fields: number[];
  /** A bit for each field whose role in the input's record no longer applies. */
  private literals = 0;

  constructor(
    readonly part: Numbering,
    readonly resolved: ResolvedSymbol,
  ) {
    const { id, input, edit, kind, linkage, qualifiers } = resolved;
    const record = part.bitcode.valueRecord(id);
    this.code = part.records.code(record);
    this.fields = part.records.operandList(record);
    if (kind !== input.kind) this.replaceAlias();
    if (linkage !== input.linkage) this.set(SymbolField.Linkage, LINKAGE_CODES[linkage]);
    if (input.comdat !== NONE) this.set(this.layout.comdat, resolved.comdat + 1);
    if (qualifiers !== input.qualifiers) this.qualify(qualifiers);
    if (edit.declare) this.declare();
    else if (!resolved.isDefined && kind === "function") this.dropLostData();
    if (input.isConstant && !resolved.isConstant)
      this.set(VariableField.Flags, this.get(VariableField.Flags) & ~IS_CONSTANT);
    if (edit.addressSpace !== undefined) this.moveVariable(edit.addressSpace);
  }

  get layout(): SymbolFieldPlaces {
    return SYMBOL_LAYOUTS[this.code];
  }

  get body(): BodyIndex | undefined {
    return this.resolved.isDefined ? this.part.bitcode.bodies[this.resolved.id] : undefined;
  }

  get(field: number | undefined): number {
    return field === undefined || field >= this.fields.length ? 0 : this.fields[field];
  }

  /** The value is written as it is given. A field that this kind of symbol lacks is passed over. */
  set(field: number | undefined, value: number): void {
    if (field === undefined || (field >= this.fields.length && value === 0)) return;
    while (this.fields.length <= field) {
      this.literals |= 1 << this.fields.length;
      this.fields.push(0);
    }
    this.fields[field] = value;
    this.literals |= 1 << field;
  }

  reachFields(): void {
    const { fields, part, literals } = this;
    const { roles } = part.records;
    const first = part.bitcode.valueRecord(this.resolved.id) + Word.Operands;
    for (let field = 0; field < fields.length; field++)
      if ((literals & (1 << field)) === 0) part.reachOperand(fields[field], roles[first + field]);
  }

  /** Turns the ids in it into those of the image, and returns its operands. */
  renumber(): number[] {
    const { fields, part, literals } = this;
    const { roles } = part.records;
    const first = part.bitcode.valueRecord(this.resolved.id) + Word.Operands;
    for (let field = 0; field < fields.length; field++)
      if ((literals & (1 << field)) === 0) fields[field] = part.renumber(fields[field], roles[first + field]);
    this.literals = -1;
    return fields;
  }

  private qualify({ visibility, dllStorage, isDsoLocal, unnamedAddress, alignment }: Qualifiers): void {
    const { layout } = this;
    this.set(layout.visibility, VISIBILITIES.indexOf(visibility));
    this.set(layout.dllStorage, DLL_STORAGES.indexOf(dllStorage));
    this.set(layout.dsoLocal, Number(isDsoLocal));
    this.set(layout.unnamedAddress, UNNAMED_ADDRESSES.indexOf(unnamedAddress));
    if (alignment > 0) this.set(VariableField.Alignment, Math.log2(alignment) + 1);
  }

  private declare(): void {
    if (this.code === ModuleCode.Variable) return this.set(VariableField.Initializer, 0);
    this.set(FunctionField.IsDeclaration, 1);
    for (const field of DATA_FIELDS) this.set(field, 0);
  }

  /** A declaration can have prefix or prologue data too, but a plan holds only what definitions use. */
  private dropLostData(): void {
    const { part } = this;
    for (const field of DATA_FIELDS) {
      if (this.get(field) === 0) continue;
      part.bitcode.forEachSymbolIn(this.get(field) - 1, undefined, new Set(), (symbol) => {
        if (!part.has(Space.Value, symbol)) this.set(field, 0);
      });
    }
  }

  /** Only the name, the type, the address space and a variable's thread-local mode carry over. */
  private replaceAlias(): void {
    const addressSpace = this.get(AliasField.AddressSpace);
    const threadLocal = this.code === ModuleCode.Alias ? this.get(AliasField.ThreadLocal) : 0;
    const isFunction = this.resolved.kind === "function";
    const length = isFunction ? FunctionField.AddressSpace + 1 : VariableField.ThreadLocal + 1;
    this.code = isFunction ? ModuleCode.Function : ModuleCode.Variable;
    this.fields.length = SymbolField.Type + 1;
    while (this.fields.length < length) this.fields.push(0);
    this.literals = ~(1 << SymbolField.Type);
    if (isFunction) return this.set(FunctionField.AddressSpace, addressSpace);
    this.moveVariable(addressSpace);
    this.set(VariableField.ThreadLocal, threadLocal);
  }

  private moveVariable(addressSpace: number): void {
    this.set(VariableField.Flags, (addressSpace << 2) | HAS_VALUE_TYPE | (this.get(VariableField.Flags) & IS_CONSTANT));
  }
}

const BITCAST = 11;
const ADDRESS_SPACE_CAST = 12;

/** The attachments of the input that a symbol keeps. */
export function keptAttachments({ part, resolved: { id, edit } }: SymbolRecord): AttachmentIds[] {
  if (edit.declare) return [];
  const attachments = part.bitcode.attachmentsOf(id);
  const { attachments: replaced } = edit;
  return replaced
    ? attachments.filter(({ kind }) => !Object.hasOwn(replaced, part.bitcode.kindName(kind)))
    : attachments;
}

/** What one part gives to an array that the image makes anew. */
interface ArraySlice {
  readonly part: Numbering;
  readonly elementType: number;
  readonly elements: readonly number[];
}

/** The variables whose arrays are pruned or joined. */
type RemadeArrays = Map<SymbolRecord, readonly ArraySlice[]>;

export function reachFromSymbols(symbols: readonly SymbolRecord[], parts: readonly Numbering[]): RemadeArrays {
  const lists: RemadeArrays = new Map();
  for (const symbol of symbols) {
    const { part, body, resolved } = symbol;
    const sources = listSources(resolved);
    if (sources) {
      lists.set(
        symbol,
        sources.map((list) => reachSlice(parts[list.part], list)),
      );
      symbol.set(SymbolField.Type, 0);
      symbol.set(VariableField.Initializer, 0);
    } else {
      // For casts, and since a merged struct has the name that the first file gives it.
      for (const other of resolved.merged)
        parts[other.part].reach(Space.Type, parts[other.part].bitcode.valueTypeOf(other.id));
    }
    symbol.reachFields();
    if (body) part.reachFromBody(body);
    else {
      for (const { kind, node } of keptAttachments(symbol)) {
        part.reach(Space.Kind, kind);
        part.reach(Space.Metadata, node);
      }
    }
  }
  return lists;
}

function reachSlice(part: Numbering, { id, name, kind, edit }: ResolvedSymbol): ArraySlice {
  const { bitcode, records } = part;
  const type = bitcode.valueTypeOf(id);
  const initializer = records.operand(bitcode.valueRecord(id), VariableField.Initializer) - 1;
  const list = bitcode.valueRecord(initializer);
  const isArray = bitcode.typeCode(type) === TypeCode.Array && records.length(bitcode.typeRecord(type)) === 2;
  const hasElements = initializer >= bitcode.symbolCount && records.code(list) === ConstantCode.Aggregate;
  const kept = edit.elements?.length ?? records.operand(bitcode.typeRecord(type), 0);
  if (kind !== "variable" || !isArray || (!hasElements && kept > 0)) {
    throw new InputError(
      `@${name} in ${records.describe()} is not a list of symbols, so it cannot be joined or pruned.`,
      {
        hint: "Link the files with llvm-link, and open the result.",
      },
    );
  }
  const all = hasElements ? records.operandList(list) : [];
  const slice = {
    part,
    elementType: records.operand(bitcode.typeRecord(type), 1),
    elements: edit.elements?.map((index) => all[index]) ?? all,
  };
  part.reach(Space.Type, slice.elementType);
  for (const element of slice.elements) part.reach(Space.Value, element);
  return slice;
}

/** Gives each list its new type and initializer. */
export function addLists(lists: RemadeArrays, additions: Additions): void {
  for (const [symbol, slices] of lists) {
    const [elementType, ...others] = slices.map(({ part, elementType }) => part.idOf(Space.Type, elementType));
    const odd = others.findIndex((other) => other !== elementType);
    if (odd >= 0) throw typeClash(symbol.resolved.name, symbol.part.module.name, slices[odd + 1].part.module.name);
    const elements = slices.flatMap(({ part, elements }) => elements.map((value) => part.idOf(Space.Value, value)));
    const type = additions.type(TypeCode.Array, [elements.length, elementType]);
    const code = elements.length > 0 ? ConstantCode.Aggregate : ConstantCode.Null;
    symbol.set(SymbolField.Type, type);
    symbol.set(VariableField.Initializer, additions.constant(type, code, elements) + 1);
  }
}

/** Gives the symbols their ids, once types have theirs. A part that expects another type of address gets a cast. */
export function numberSymbols(
  symbols: readonly SymbolRecord[],
  parts: readonly Numbering[],
  additions: Additions,
): void {
  symbols.forEach(({ part, resolved }, newId) => {
    part.setId(Space.Value, resolved.id, newId);
    if (resolved.merged.length === 0) return;
    for (const { part: index, id, linkage } of resolved.merged) {
      const user = parts[index];
      const isSameSpace = user.bitcode.addressSpaceOf(id) === part.bitcode.addressSpaceOf(resolved.id);
      user.setId(Space.Value, id, newId);
      if (linkage === "appending" || (isSameSpace && !user.bitcode.hasTypedPointers)) continue;
      const [actual, expected] = [additions.typeOf(part, resolved.id), additions.typeOf(user, id)];
      if (actual === expected) continue;
      const cast = [isSameSpace ? BITCAST : ADDRESS_SPACE_CAST, actual, newId];
      user.setId(Space.Value, id, additions.constant(expected, ConstantCode.Cast, cast));
    }
  });
}
