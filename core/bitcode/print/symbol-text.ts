import type { SymbolId } from "../../module/module.ts";
import { isLocal } from "../../module/symbols.ts";
import { AliasField, FunctionField, ModuleCode, SymbolField, VariableField } from "../codes.ts";
import { LINKAGES } from "../linkage.ts";
import { Space, SYMBOL_LAYOUTS } from "../schema.ts";
import type { RecordId } from "../stream/records.ts";
import { type BodyText, bodyText } from "./body-text.ts";
import { ALIGNMENTS, alignmentTexts, conventionText } from "./keywords.ts";
import { localsOf } from "./locals.ts";
import type { Printer } from "./printer.ts";
import { commaList, flagWords, nameText, quoted } from "./spelling.ts";
import { addressSpaceText } from "./type-text.ts";

/** The operands that only the text needs. */
const VARIABLE = { alignment: 6, section: 7, isExternallyInitialized: 11, sanitizers: 18, codeModel: 19 };
const FUNCTION = { alignment: 7, section: 8, collector: 10, preferredAlignment: 21 };

const VISIBILITIES = ["", " hidden", " protected"];
const DLL_STORAGES = ["", " dllimport", " dllexport"];
const ADDRESSES = ["", " unnamed_addr", " local_unnamed_addr"];
const THREAD_MODELS = [
  "",
  ...["", "(localdynamic)", "(initialexec)", "(localexec)"].map((model) => ` thread_local${model}`),
];
const CODE_MODELS = ["", ...["tiny", "small", "kernel", "medium", "large"].map((model) => `, code_model "${model}"`)];
const FUNCTION_ALIGNMENTS = alignmentTexts(" ");
const PREFERRED_ALIGNMENTS = FUNCTION_ALIGNMENTS.map((text) => text.replace(/align (.*)/, "prefalign($1)"));
const SANITIZERS = {
  no_sanitize_address: 1,
  no_sanitize_hwaddress: 2,
  sanitize_memtag: 4,
  sanitize_address_dyninit: 8,
};

/** A symbol's text is its head, and for a defined function the body and a closing brace. */
export interface SymbolText {
  readonly head: string;
  readonly body?: BodyText;
}

export function symbolText(printer: Printer, symbol: SymbolId): SymbolText {
  const fields = new SymbolFields(printer, symbol);
  if (fields.code === ModuleCode.Function) return functionText(fields);
  return {
    head: `${fields.name} =${fields.code === ModuleCode.Variable ? variableText(fields) : aliasText(fields)}\n`,
  };
}

export function joined({ head, body }: SymbolText): string {
  if (!body) return head;
  let text = head;
  for (let place = 0; place < body.leads.length; place++) text += body.leads[place] + body.instructions[place];
  return `${text}}\n`;
}

/** Spells what symbols of several kinds have. Each part starts with its separator, or is empty. */
class SymbolFields {
  readonly record: RecordId;
  readonly code: ModuleCode;
  readonly name: string;

  constructor(
    readonly printer: Printer,
    readonly symbol: SymbolId,
  ) {
    this.record = printer.bitcode.valueRecord(symbol);
    this.code = printer.bitcode.records.code(this.record);
    this.name = printer.values.text(symbol);
  }

  operand(index?: number): number {
    return index === undefined ? 0 : this.printer.bitcode.records.operand(this.record, index);
  }

  choice(texts: readonly string[], index?: number): string {
    return texts[this.operand(index)] ?? this.printer.bitcode.records.refuse(this.record, "a property of a symbol");
  }

  /** Linkage, preemption, visibility and DLL storage. */
  exposure(): string {
    const layout = SYMBOL_LAYOUTS[this.code];
    const linkage = LINKAGES.get(this.operand(SymbolField.Linkage))!;
    if (isLocal(linkage)) return ` ${linkage}`;
    const visibility = this.choice(VISIBILITIES, layout.visibility);
    const isImplied = visibility !== "" && linkage !== "extern_weak";
    const preemption = this.operand(layout.dsoLocal) && !isImplied ? " dso_local" : "";
    return `${linkage === "external" ? "" : ` ${linkage}`}${preemption}${visibility}${this.choice(DLL_STORAGES, layout.dllStorage)}`;
  }

  unnamedAddress(): string {
    return this.choice(ADDRESSES, SYMBOL_LAYOUTS[this.code].unnamedAddress);
  }

  /** A section or collector, which the operand has as its id plus 1. */
  listed(opening: string, space: Space, index: number): string {
    const { records, tables } = this.printer.bitcode;
    const id = this.operand(index) - 1;
    return id < 0 ? "" : `${opening} ${quoted(records.operands(tables[space][id]))}`;
  }

  partition(separator: string): string {
    const { partition } = SYMBOL_LAYOUTS[this.code];
    if (this.operand(partition + 1) === 0) return "";
    return `${separator}partition ${quoted(this.printer.bitcode.nameBytes(this.record, partition))}`;
  }

  comdat(separator: string): string {
    const { bitcode } = this.printer;
    const comdat = this.operand(SYMBOL_LAYOUTS[this.code].comdat) - 1;
    if (comdat < 0) return "";
    const name = bitcode.name(bitcode.tables[Space.Comdat][comdat]);
    return `${separator}comdat${name === bitcode.name(this.record) ? "" : `($${nameText(name)})`}`;
  }

  /** A constant, which the operand has as its id plus 1. */
  constant(opening: string, index: number): string {
    const value = this.operand(index) - 1;
    return value < 0 ? "" : `${opening} ${this.printer.values.typed(value)}`;
  }

  attachments(separator: string): string {
    const { bitcode, metadata } = this.printer;
    let text = "";
    for (const { kind, node } of bitcode.attachmentsOf(this.symbol))
      text += separator + metadata.attachment(kind, node, bitcode.bodies[this.symbol]);
    return text;
  }

  get attributeList(): number {
    return this.operand(SYMBOL_LAYOUTS[this.code].attributes);
  }
}

function variableText(fields: SymbolFields): string {
  const { types, values, attributes } = fields.printer;
  const flags = fields.operand(VariableField.Flags);
  const initializer = fields.operand(VariableField.Initializer) - 1;
  return (
    (initializer < 0 && fields.operand(SymbolField.Linkage) === 0 ? " external" : "") +
    fields.exposure() +
    fields.choice(THREAD_MODELS, VariableField.ThreadLocal) +
    fields.unnamedAddress() +
    addressSpaceText(flags >>> 2) +
    (fields.operand(VARIABLE.isExternallyInitialized) ? " externally_initialized" : "") +
    ` ${flags & 1 ? "constant" : "global"} ${types.byId[fields.operand(SymbolField.Type)].text}` +
    (initializer < 0 ? "" : ` ${values.text(initializer)}`) +
    fields.listed(", section", Space.Section, VARIABLE.section) +
    fields.partition(", ") +
    fields.choice(CODE_MODELS, VARIABLE.codeModel) +
    ["", ...flagWords(fields.operand(VARIABLE.sanitizers), SANITIZERS)].join(", ") +
    fields.comdat(", ") +
    fields.choice(ALIGNMENTS, VARIABLE.alignment) +
    fields.attachments(", ") +
    attributes.reference(fields.attributeList)
  );
}

/** An alias or an ifunc. */
function aliasText(fields: SymbolFields): string {
  const { types, values } = fields.printer;
  const kind =
    fields.code === ModuleCode.Alias
      ? `${fields.choice(THREAD_MODELS, AliasField.ThreadLocal)}${fields.unnamedAddress()} alias`
      : " ifunc";
  const target = fields.operand(AliasField.Target);
  const isExpression = /^(getelementptr|bitcast|addrspacecast|inttoptr) /.test(values.text(target));
  return (
    `${fields.exposure()}${kind} ${types.byId[fields.operand(SymbolField.Type)].text}, ` +
    (isExpression ? values.text(target) : values.typed(target)) +
    fields.partition(", ") +
    fields.attachments(", ")
  );
}

function functionText(fields: SymbolFields): SymbolText {
  const { printer, attributeList: list } = fields;
  const { bitcode, types, attributes, dialect } = printer;
  const body = bitcode.bodies[fields.symbol];
  const locals = body && localsOf(bitcode, body);
  const signature = types.byId[fields.operand(SymbolField.Type)];
  const { parts } = signature;
  const parameter = (index: number): string =>
    index + 1 === parts.length
      ? "..."
      : parts[index + 1].text + attributes.at(list, index + 1) + (locals ? ` ${locals.values[index]}` : "");
  const space = fields.operand(FunctionField.AddressSpace);
  const header =
    fields.exposure() +
    conventionText(fields.operand(FunctionField.Convention), dialect.version) +
    `${attributes.at(list, 0)} ${parts[0].text} ${fields.name}` +
    `(${commaList(parts.length - 1 + Number(signature.isMarked), parameter)})` +
    fields.unnamedAddress() +
    (space !== 0 || dialect.programSpace !== 0 ? ` addrspace(${space})` : "") +
    attributes.reference(list) +
    fields.listed(" section", Space.Section, FUNCTION.section) +
    fields.partition(" ") +
    fields.comdat(" ") +
    fields.choice(FUNCTION_ALIGNMENTS, FUNCTION.alignment) +
    fields.choice(PREFERRED_ALIGNMENTS, FUNCTION.preferredAlignment) +
    fields.listed(" gc", Space.Collector, FUNCTION.collector) +
    fields.constant(" prefix", FunctionField.Prefix) +
    fields.constant(" prologue", FunctionField.Prologue) +
    fields.constant(" personality", FunctionField.Personality);
  const comment = attributes.comment(list);
  if (!body || !locals) return { head: `${comment}declare${fields.attachments(" ")}${header}\n` };
  return {
    head: `${comment}define${header}${fields.attachments(" ")} {\n`,
    body: bodyText(printer, body, locals, signature),
  };
}
