import type { SymbolId } from "../../module/module.ts";
import type { SymbolEdit } from "../../module/plan.ts";
import { isLocal } from "../../module/symbols.ts";
import type { Body } from "../bitcode.ts";
import { AliasField, FunctionField, ModuleCode, SymbolField, TypeCode, VariableField } from "../codes.ts";
import { LINKAGE_CODES } from "../linkage.ts";
import { Space, SYMBOL_LAYOUTS, type SymbolLayout } from "../schema.ts";
import { Word } from "../stream/records.ts";
import type { Numbering } from "./numbering.ts";

const DATA_FIELDS = [FunctionField.Prologue, FunctionField.Prefix, FunctionField.Personality];
const HAS_VALUE_TYPE = 2;
const HIDDEN = 1;
/** The codes of each property, from the one that gives way to the one that prevails. */
const VISIBILITIES = [0, 2, HIDDEN];
const UNNAMED_ADDRESSES = [1, 2, 0];

/** A symbol of one part, with its edit applied to a copy of its record. Ids in it are still the input's. */
export class SymbolRecord {
  code: ModuleCode;
  readonly isDefined: boolean;
  /** Those of other parts that are one symbol with it, and give way to it. */
  twins: SymbolRecord[] | undefined = undefined;
  private readonly fields: number[];
  /** A bit for each field whose role in the input's record no longer applies. */
  private literals = 0;

  constructor(
    readonly part: Numbering,
    readonly id: SymbolId,
    readonly edit: SymbolEdit,
    readonly rank: number,
  ) {
    const record = part.bitcode.valueRecord(id);
    this.code = part.records.code(record);
    this.fields = part.records.operandList(record);
    this.isDefined = part.module.symbols[id].isDefined && !edit.declare;

    const { visibility, dllStorage, dsoLocal, comdat } = this.layout;
    const linkage = edit.linkage ?? part.module.symbols[id].linkage;
    if (edit.linkage) this.set(SymbolField.Linkage, LINKAGE_CODES[linkage]);
    if (edit.visibility) this.set(visibility, HIDDEN);
    if (isLocal(linkage)) {
      this.set(visibility, 0);
      this.set(dllStorage, 0);
    }
    // A local linkage implies this only for as long as it lasts.
    if ((edit.linkage || edit.declare) && (isLocal(linkage) || isLocal(part.module.symbols[id].linkage)))
      this.set(dsoLocal, 1);
    if (edit.comdat === "drop") this.set(comdat, 0);
    if (edit.declare) this.declare();
    else if (!this.isDefined && this.code === ModuleCode.Function) this.dropLostData();
    if (edit.addressSpace !== undefined) this.moveVariable(edit.addressSpace);
  }

  get layout(): SymbolLayout {
    return SYMBOL_LAYOUTS[this.code];
  }

  get name(): string {
    return this.edit.name ?? this.part.module.symbols[this.id].name;
  }

  get body(): Body | undefined {
    return this.isDefined ? this.part.bitcode.bodies[this.id] : undefined;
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

  /** As LLVM's linker does, keeps only the promises that both make. */
  absorb(twin: SymbolRecord): void {
    (this.twins ??= []).push(twin);
    const prevail = (codes: readonly number[], field: "visibility" | "unnamedAddress"): void => {
      const [own, other] = [this.get(this.layout[field]), twin.get(twin.layout[field])];
      if (codes.indexOf(other) > codes.indexOf(own)) this.set(this.layout[field], other);
    };
    prevail(VISIBILITIES, "visibility");
    prevail(UNNAMED_ADDRESSES, "unnamedAddress");
    if (this.code === ModuleCode.Variable && twin.code === ModuleCode.Variable && !this.isDefined)
      this.set(VariableField.Flags, this.get(VariableField.Flags) & (twin.get(VariableField.Flags) | ~1));
  }

  reachFields(): void {
    const { fields, part, literals } = this;
    const { roles } = part.records;
    const first = part.bitcode.valueRecord(this.id) + Word.Operands;
    for (let field = 0; field < fields.length; field++)
      if ((literals & (1 << field)) === 0) part.reachOperand(fields[field], roles[first + field]);
  }

  /** Turns the ids in it into those of the image, and returns its operands. */
  renumber(): number[] {
    const { fields, part, literals } = this;
    const { roles } = part.records;
    const first = part.bitcode.valueRecord(this.id) + Word.Operands;
    for (let field = 0; field < fields.length; field++)
      if ((literals & (1 << field)) === 0) fields[field] = part.renumber(fields[field], roles[first + field]);
    this.literals = -1;
    return fields;
  }

  private declare(): void {
    if (this.code === ModuleCode.Alias || this.code === ModuleCode.Ifunc) this.replaceAlias();
    this.set(SymbolField.Linkage, LINKAGE_CODES.external);
    this.set(this.layout.comdat, 0);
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
    const isFunction = this.part.bitcode.typeCode(this.get(SymbolField.Type)) === TypeCode.Function;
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
    this.set(VariableField.Flags, (addressSpace << 2) | HAS_VALUE_TYPE | (this.get(VariableField.Flags) & 1));
  }
}
