import { NONE, type Qualifiers } from "../../module/module.ts";
import type { ResolvedSymbol } from "../../module/resolve-plan.ts";
import type { Body } from "../bitcode.ts";
import { AliasField, FunctionField, ModuleCode, SymbolField, VariableField } from "../codes.ts";
import { DLL_STORAGES, LINKAGE_CODES, UNNAMED_ADDRESSES, VISIBILITIES } from "../linkage.ts";
import { Space, SYMBOL_LAYOUTS, type SymbolLayout } from "../schema.ts";
import { Word } from "../stream/records.ts";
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

  get layout(): SymbolLayout {
    return SYMBOL_LAYOUTS[this.code];
  }

  get body(): Body | undefined {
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
