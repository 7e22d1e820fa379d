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
import { Role, Space, SYMBOL_LAYOUTS, type SymbolFieldPlaces } from "../schema.ts";
import { type RecordId, Word } from "../stream/records.ts";
import type { Additions } from "./additions.ts";
import type { Numbering } from "./numbering.ts";

const DATA_FIELDS = [FunctionField.Prologue, FunctionField.Prefix, FunctionField.Personality];
const HAS_VALUE_TYPE = 2;
const IS_CONSTANT = 1;
const BITCAST = 11;
const ADDRESS_SPACE_CAST = 12;

/** A copy of a symbol's record that spells what the plan makes of it. Ids in it are still the input's. */
export class SymbolRecord {
  code: ModuleCode;
  /** Pairs of a kind and a node, with the image's ids, if the edit sets attachments. */
  addedAttachments: readonly number[] | undefined = undefined;
  /** Of a variable whose array is pruned or joined. */
  private slices: readonly ArraySlice[] | undefined = undefined;
  private readonly record: RecordId;
  private readonly fields: number[];
  /** A bit for each field whose role in the input's record no longer applies. */
  private literals = 0;

  constructor(
    readonly part: Numbering,
    readonly resolved: ResolvedSymbol,
  ) {
    const { id, input, edit, kind, linkage, qualifiers } = resolved;
    this.record = part.bitcode.valueRecord(id);
    this.code = part.records.code(this.record);
    this.fields = part.records.operandList(this.record);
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

  /** Reaches what it needs. `parts` are all those of the image. */
  reach(parts: readonly Numbering[]): void {
    const { fields, part, body, resolved } = this;
    this.slices = listSources(resolved)?.map((list) => reachSlice(parts[list.part], list));
    if (this.slices) {
      this.set(SymbolField.Type, 0);
      this.set(VariableField.Initializer, 0);
    } else {
      // For casts, and since a merged struct has the name that the first file gives it.
      for (const other of resolved.merged)
        parts[other.part].reach(Space.Type, parts[other.part].bitcode.valueTypeOf(other.id));
    }
    for (let field = 0; field < fields.length; field++) part.reachOperand(fields[field], this.roleOf(field));
    if (body) return part.reachFromBody(body);
    for (const { kind, node } of this.keptAttachments()) {
      part.reach(Space.Kind, kind);
      part.reach(Space.Metadata, node);
    }
  }

  /** Gives a pruned or joined list its new type and initializer. */
  addList(additions: Additions): void {
    const { slices } = this;
    if (!slices) return;
    const [elementType, ...others] = slices.map(({ part, elementType }) => part.idOf(Space.Type, elementType));
    const odd = others.findIndex((other) => other !== elementType);
    if (odd >= 0) throw typeClash(this.resolved.name, this.part.module.name, slices[odd + 1].part.module.name);
    const elements = slices.flatMap(({ part, elements }) => elements.map((value) => part.idOf(Space.Value, value)));
    const type = additions.type(TypeCode.Array, [elements.length, elementType]);
    const code = elements.length > 0 ? ConstantCode.Aggregate : ConstantCode.Null;
    this.set(SymbolField.Type, type);
    this.set(VariableField.Initializer, additions.constant(type, code, elements) + 1);
  }

  /** Gives it the attributes and attachments of its edit. */
  addProperties(additions: Additions): void {
    const { part, layout } = this;
    const { attributes, attachments } = this.resolved.edit;
    if (attributes && Object.keys(attributes).length > 0)
      this.set(layout.attributes, additions.attributeList(part, this.get(layout.attributes), attributes));
    this.addedAttachments =
      attachments &&
      Object.entries(attachments).flatMap(([kind, items]) => [additions.kind(kind), additions.metadata(part, items)]);
  }

  /** All of its attachments, each as a kind and a node with the image's ids. */
  attachmentPairs(): number[] {
    const { part, addedAttachments } = this;
    const pairs: number[] = [];
    for (const { kind, node } of this.keptAttachments()) pairs.push(part.idOf(Space.Kind, kind), part.metadataId(node));
    return addedAttachments ? pairs.concat(addedAttachments) : pairs;
  }

  /** Turns the ids in it into those of the image, and returns its operands. */
  renumber(): number[] {
    const { fields, part } = this;
    for (let field = 0; field < fields.length; field++)
      fields[field] = part.renumber(fields[field], this.roleOf(field));
    this.literals = -1;
    return fields;
  }

  private roleOf(field: number): Role {
    return this.literals & (1 << field) ? Role.Literal : this.part.records.roles[this.record + Word.Operands + field];
  }

  /** Those of the input that stay. */
  private keptAttachments(): AttachmentIds[] {
    const { bitcode } = this.part;
    const { declare, attachments: replaced } = this.resolved.edit;
    const attachments = declare ? [] : bitcode.attachmentsOf(this.resolved.id);
    return replaced ? attachments.filter(({ kind }) => !Object.hasOwn(replaced, bitcode.kindName(kind))) : attachments;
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

/** What one part gives to an array that the image makes anew. */
interface ArraySlice {
  readonly part: Numbering;
  readonly elementType: number;
  readonly elements: readonly number[];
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
    const subject = `@${name} in ${records.describe()}`;
    throw new InputError(`${subject} is not a list of symbols, so it cannot be joined or pruned.`, {
      hint: "Link the files with llvm-link, and open the result.",
    });
  }
  const all = hasElements ? records.operandList(list) : [];
  const elementType = records.operand(bitcode.typeRecord(type), 1);
  const elements = edit.elements?.map((index) => all[index]) ?? all;
  part.reach(Space.Type, elementType);
  for (const element of elements) part.reach(Space.Value, element);
  return { part, elementType, elements };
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
