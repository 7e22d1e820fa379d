import type { ModuleSymbol, SymbolId } from "../../module/module.ts";
import { comdatClause, commaList, flagWords, qualifiersText, quoted } from "../../module/spelling.ts";
import { addressSpaceText } from "../../module/view/types.ts";
import type { SymbolView } from "../../module/view/view.ts";
import { AliasField, FunctionField, VariableField } from "../codes.ts";
import { Space, SYMBOL_LAYOUTS } from "../schema.ts";
import type { RecordId } from "../stream/records.ts";
import { attributeComment, attributesText } from "./attribute-text.ts";
import { type BodyText, bodyText, conventionText } from "./body-text.ts";
import type { Printer } from "./printer.ts";
import { LocalNames } from "./value-text.ts";

/** The operands that only the text needs. */
const VARIABLE = { section: 7, isExternallyInitialized: 11, sanitizers: 18, codeModel: 19 };
const FUNCTION = { alignment: 7, section: 8, collector: 10, preferredAlignment: 21 };

const THREAD_MODELS = [
  "",
  ...["", "(localdynamic)", "(initialexec)", "(localexec)"].map((model) => ` thread_local${model}`),
];
const CODE_MODELS = ["", ...["tiny", "small", "kernel", "medium", "large"].map((model) => `, code_model "${model}"`)];
/** By the stored number: the logarithm plus 1, or 0 for none. */
const alignments = (spell: (bytes: number) => string): string[] => [
  "",
  ...Array.from({ length: 33 }, (_, logarithm) => spell(2 ** logarithm)),
];
const ALIGNMENTS = alignments((bytes) => `, align ${bytes}`);
const FUNCTION_ALIGNMENTS = alignments((bytes) => ` align ${bytes}`);
const PREFERRED_ALIGNMENTS = alignments((bytes) => ` prefalign(${bytes})`);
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
  const { kind } = fields.symbol;
  if (kind === "function") return functionText(fields);
  return { head: `${fields.name} =${kind === "variable" ? variableText(fields) : aliasText(fields)}\n` };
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
  readonly symbol: ModuleSymbol;
  readonly name: string;
  readonly view: SymbolView;

  constructor(
    readonly printer: Printer,
    id: SymbolId,
  ) {
    this.symbol = printer.symbols[id];
    this.record = printer.bitcode.valueRecord(id);
    this.name = printer.values.text(printer.view.constants.at(id));
    this.view = printer.view.symbol(id);
  }

  operand(index: number): number {
    return this.printer.bitcode.records.operand(this.record, index);
  }

  choice(texts: readonly string[], index: number): string {
    return texts[this.operand(index)] ?? this.printer.bitcode.records.refuse(this.record, "a property of a symbol");
  }

  qualifiers(): string {
    return ` ${qualifiersText(this.symbol)}`.trimEnd();
  }

  unnamedAddress(): string {
    return ` ${this.symbol.qualifiers.unnamedAddress}`.trimEnd();
  }

  /** A section or collector, which the operand has as its id plus 1. */
  listed(opening: string, space: Space, index: number): string {
    const { records, tables } = this.printer.bitcode;
    const id = this.operand(index) - 1;
    return id < 0 ? "" : `${opening} ${quoted(records.operands(tables[space][id]))}`;
  }

  partition(separator: string): string {
    const { partition } = SYMBOL_LAYOUTS[this.printer.bitcode.records.code(this.record)];
    if (this.operand(partition + 1) === 0) return "";
    return `${separator}partition ${quoted(this.printer.bitcode.nameBytes(this.record, partition))}`;
  }

  comdat(): string {
    return comdatClause(this.symbol, this.printer.comdats[this.symbol.comdat]);
  }

  attachments(separator: string): string {
    return this.view.attachments.map((attachment) => separator + this.printer.metadata.attachment(attachment)).join("");
  }
}

function variableText(fields: SymbolFields): string {
  const { values, groups } = fields.printer;
  const { addressSpace, isConstant } = fields.symbol;
  const initializer = fields.view.initializer();
  return (
    fields.qualifiers() +
    fields.choice(THREAD_MODELS, VariableField.ThreadLocal) +
    fields.unnamedAddress() +
    addressSpaceText(addressSpace) +
    (fields.operand(VARIABLE.isExternallyInitialized) ? " externally_initialized" : "") +
    ` ${isConstant ? "constant" : "global"} ${fields.view.type.text}` +
    (initializer ? ` ${values.text(initializer)}` : "") +
    fields.listed(", section", Space.Section, VARIABLE.section) +
    fields.partition(", ") +
    fields.choice(CODE_MODELS, VARIABLE.codeModel) +
    ["", ...flagWords(fields.operand(VARIABLE.sanitizers), SANITIZERS)].join(", ") +
    fields.comdat() +
    fields.choice(ALIGNMENTS, VariableField.Alignment) +
    fields.attachments(", ") +
    groups.reference(fields.view.attributes)
  );
}

/** An alias or an ifunc. */
function aliasText(fields: SymbolFields): string {
  const { values } = fields.printer;
  const kind =
    fields.symbol.kind === "alias"
      ? `${fields.choice(THREAD_MODELS, AliasField.ThreadLocal)}${fields.unnamedAddress()} alias`
      : " ifunc";
  const target = fields.view.initializer()!;
  const isExpression =
    target.kind === "expression" && /^(getelementptr|bitcast|addrspacecast|inttoptr)$/.test(target.opcode);
  return (
    `${fields.qualifiers()}${kind} ${fields.view.type.text}, ` +
    (isExpression ? values.text(target) : values.typed(target)) +
    fields.partition(", ") +
    fields.attachments(", ")
  );
}

function functionText(fields: SymbolFields): SymbolText {
  const { printer, view } = fields;
  const { groups, values } = printer;
  const { type: signature, attributes } = view;
  const body = view.body();
  const locals = body && new LocalNames(body);
  const { parts } = signature;
  const parameter = (index: number): string =>
    index + 1 === parts.length
      ? "..."
      : parts[index + 1].text +
        attributesText(attributes.parameters[index]) +
        (locals ? ` ${locals.parameters[index]}` : "");
  const space = fields.operand(FunctionField.AddressSpace);
  const header =
    fields.qualifiers() +
    conventionText(view.convention) +
    `${attributesText(attributes.result)} ${parts[0].text} ${fields.name}` +
    `(${commaList(parts.length - 1 + Number(signature.isMarked), parameter)})` +
    fields.unnamedAddress() +
    (space !== 0 || printer.view.dialect.programSpace !== 0 ? ` addrspace(${space})` : "") +
    groups.reference(attributes) +
    fields.listed(" section", Space.Section, FUNCTION.section) +
    fields.partition(" ") +
    fields.comdat() +
    fields.choice(FUNCTION_ALIGNMENTS, FUNCTION.alignment) +
    fields.choice(PREFERRED_ALIGNMENTS, FUNCTION.preferredAlignment) +
    fields.listed(" gc", Space.Collector, FUNCTION.collector) +
    Object.entries(view.headerData())
      .map(([word, data]) => (data ? ` ${word} ${values.typed(data)}` : ""))
      .join("");
  const comment = attributeComment(attributes.own);
  if (!body || !locals) return { head: `${comment}declare${fields.attachments(" ")}${header}\n` };
  return {
    head: `${comment}define${header}${fields.attachments(" ")} {\n`,
    body: bodyText(printer, body, locals, signature),
  };
}
