import type { SymbolId } from "../../module/module.ts";
import { comdatClause, commaList, flagWords, qualifiersText, quoted } from "../../module/spelling.ts";
import { addressSpaceText } from "../../module/view/types.ts";
import { AliasField, FunctionField, VariableField } from "../codes.ts";
import { Space, SYMBOL_LAYOUTS } from "../schema.ts";
import { attributeComment, attributesText } from "./attribute-text.ts";
import { type BodyText, bodyText, conventionText } from "./body-text.ts";
import { LocalNames, type Printer } from "./printer.ts";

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

export function joined({ head, body }: SymbolText): string {
  if (!body) return head;
  let text = head;
  for (let place = 0; place < body.leads.length; place++) text += body.leads[place] + body.instructions[place];
  return `${text}}\n`;
}

export function symbolText(printer: Printer, id: SymbolId): SymbolText {
  const { bitcode, symbols, comdats } = printer.file;
  const { records, tables } = bitcode;
  const symbol = symbols[id];
  const record = bitcode.valueRecord(id);
  const name = printer.text(printer.view.constants.at(id));
  const view = printer.view.symbol(id);
  const { type, attributes } = view;
  const operand = (index: number): number => records.operand(record, index);

  // What symbols of several kinds have. Each part starts with its separator, or is empty.
  const qualifiers = ` ${qualifiersText(symbol)}`.trimEnd();
  const unnamedAddress = ` ${symbol.qualifiers.unnamedAddress}`.trimEnd();
  const comdat = comdatClause(symbol, comdats[symbol.comdat]);
  const choice = (texts: readonly string[], index: number): string =>
    texts[operand(index)] ?? records.refuse(record, "a property of a symbol");
  /** A section or collector, which the operand has as its id plus 1. */
  const listed = (opening: string, space: Space, index: number): string =>
    operand(index) === 0 ? "" : `${opening} ${quoted(records.operands(tables[space][operand(index) - 1]))}`;
  const partition = (separator: string): string => {
    const index = SYMBOL_LAYOUTS[records.code(record)].partition;
    return operand(index + 1) === 0 ? "" : `${separator}partition ${quoted(bitcode.nameBytes(record, index))}`;
  };
  const attachments = (separator: string): string =>
    view.attachments.map((attachment) => separator + printer.metadata.attachment(attachment)).join("");

  function variableText(): string {
    const initializer = view.initializer();
    return (
      choice(THREAD_MODELS, VariableField.ThreadLocal) +
      unnamedAddress +
      addressSpaceText(symbol.addressSpace) +
      (operand(VARIABLE.isExternallyInitialized) ? " externally_initialized" : "") +
      ` ${symbol.isConstant ? "constant" : "global"} ${type.text}` +
      (initializer ? ` ${printer.text(initializer)}` : "") +
      listed(", section", Space.Section, VARIABLE.section) +
      partition(", ") +
      choice(CODE_MODELS, VARIABLE.codeModel) +
      ["", ...flagWords(operand(VARIABLE.sanitizers), SANITIZERS)].join(", ") +
      comdat +
      choice(ALIGNMENTS, VariableField.Alignment) +
      attachments(", ") +
      printer.group(attributes)
    );
  }

  /** An alias or an ifunc. */
  function aliasText(): string {
    const properties = symbol.kind === "alias" ? choice(THREAD_MODELS, AliasField.ThreadLocal) + unnamedAddress : "";
    const target = view.initializer()!;
    const isExpression =
      target.kind === "expression" && /^(getelementptr|bitcast|addrspacecast|inttoptr)$/.test(target.opcode);
    const targetText = isExpression ? printer.text(target) : printer.typed(target);
    return `${properties} ${symbol.kind} ${type.text}, ${targetText}${partition(", ")}${attachments(", ")}`;
  }

  function functionText(): SymbolText {
    const body = view.body();
    const locals = body && new LocalNames(body);
    const [result, ...parameters] = type.parts;
    const parameter = (index: number): string =>
      index === parameters.length
        ? "..."
        : parameters[index].text +
          attributesText(attributes.parameters[index]) +
          (locals ? ` ${locals.parameters[index]}` : "");
    const space = operand(FunctionField.AddressSpace);
    const header =
      qualifiers +
      conventionText(view.convention) +
      `${attributesText(attributes.result)} ${result.text} ${name}` +
      `(${commaList(parameters.length + Number(type.isMarked), parameter)})` +
      unnamedAddress +
      (space !== 0 || printer.view.programSpace !== 0 ? ` addrspace(${space})` : "") +
      printer.group(attributes) +
      listed(" section", Space.Section, FUNCTION.section) +
      partition(" ") +
      comdat +
      choice(FUNCTION_ALIGNMENTS, FUNCTION.alignment) +
      choice(PREFERRED_ALIGNMENTS, FUNCTION.preferredAlignment) +
      listed(" gc", Space.Collector, FUNCTION.collector) +
      Object.entries(view.headerData())
        .map(([word, data]) => (data ? ` ${word} ${printer.typed(data)}` : ""))
        .join("");
    const comment = attributeComment(attributes.own);
    if (!body || !locals) return { head: `${comment}declare${attachments(" ")}${header}\n` };
    return { head: `${comment}define${header}${attachments(" ")} {\n`, body: bodyText(printer, body, locals, type) };
  }

  if (symbol.kind === "function") return functionText();
  return { head: `${name} =${qualifiers}${symbol.kind === "variable" ? variableText() : aliasText()}\n` };
}
