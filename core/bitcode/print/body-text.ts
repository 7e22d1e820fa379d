import { commaList, quotedText } from "../../module/spelling.ts";
import { BINARY_OPCODES, CAST_OPCODES, FLAGS, isCall, TERMINATORS } from "../../module/view/operations.ts";
import type { Type } from "../../module/view/types.ts";
import type { Body, Instruction, MetadataNode } from "../../module/view/view.ts";
import { MAX_TEXT_LENGTH } from "../stream/records.ts";
import { attributesText } from "./attribute-text.ts";
import { type LocalNames, operationHead, type Printer } from "./printer.ts";

/** A body as text, by place. */
export interface BodyText {
  /** What comes before the instruction: the label of its block, and debug records. */
  readonly leads: readonly string[];
  readonly instructions: readonly string[];
  readonly locations: readonly (MetadataNode | undefined)[];
}

const COMMENT_COLUMN = 50;

export function bodyText(printer: Printer, body: Body, locals: LocalNames, signature: Type): BodyText {
  const { metadata, view } = printer;
  /** By block, the blocks that branch to it, the latest first. */
  const predecessors = body.blocks.map(() => "");
  const leads: string[] = [];
  let [block, length] = [0, 0];
  printer.locals = locals;
  const instructions = body.instructions.map((instruction, place) => {
    const { opcode, operands, records, location, attachments } = instruction;
    let lead = "";
    for (const record of records) lead += `    #${record.name}(${metadata.list(record.items())})\n`;
    leads.push(lead);
    const result = locals.results[place];
    let text = `  ${result && `${result} = `}${instructionText(printer, instruction, signature)}`;
    if (location) text += `, !dbg ${metadata.mention(location)}`;
    for (const attachment of attachments) text += `, ${metadata.attachment(attachment)}`;
    if ((length += lead.length + text.length) > MAX_TEXT_LENGTH) throw view.bitcode.records.tooLong();
    if (TERMINATORS.has(opcode)) {
      for (const target of operands)
        if (target.kind === "block")
          predecessors[target.index] =
            locals.blocks[block] + (predecessors[target.index] && `, ${predecessors[target.index]}`);
      block++;
    }
    return `${text}\n`;
  });
  printer.locals = undefined;

  for (const { index, start } of body.blocks) {
    const label = `${locals.blocks[index].slice(1)}:`;
    const comment = predecessors[index] ? `preds = ${predecessors[index]}` : "No predecessors!";
    if (index > 0) leads[start] = `\n${label.padEnd(COMMENT_COLUMN - 1)} ; ${comment}\n${leads[start]}`;
    else if (locals.isEntryNamed) leads[start] = `${label}\n${leads[start]}`;
  }
  return { leads, instructions, locations: body.instructions.map(({ location }) => location) };
}

/** What a long instruction goes on after. */
const CONTINUATION = "\n          ";

/** With a space before it. LLVM prints a second space after AVR's conventions. */
export function conventionText(convention: string): string {
  return convention && ` ${convention}${convention.startsWith("avr_") ? " " : ""}`;
}

/** Spells an instruction without its name and attachments. `signature` is that of its function. */
function instructionText(printer: Printer, instruction: Instruction, signature: Type): string {
  if (isCall(instruction)) return callText(printer, instruction, signature);
  const { opcode, type, operands, flags, subject, indexes, alignment, scope, ordering } = instruction;
  const { length } = operands;
  const head = operationHead(instruction);
  const typed = (from = 0, to = length): string => printer.typedList(operands, from, to);
  const bare = (index: number): string => printer.text(operands[index]);
  const unwinds = flags & FLAGS.caller ? 0 : 1;
  const tail =
    (scope && ` syncscope(${quotedText(scope)})`) +
    (ordering && ` ${ordering}`) +
    (alignment ? `, align ${alignment}` : "");
  if (BINARY_OPCODES.has(opcode)) return `${head} ${typed(0, 1)}, ${bare(1)}`;
  if (CAST_OPCODES.has(opcode)) return `${head} ${typed()} to ${type.text}`;
  switch (opcode) {
    case "load":
    case "getelementptr":
      return `${head} ${(subject ?? type).text}, ${typed()}${tail}`;
    case "alloca":
      return `${head} ${subject!.text}${typed() === "i32 1" ? "" : `, ${typed()}`}${tail}${type.size ? `, addrspace(${type.size})` : ""}`;
    case "phi":
      return `${head} ${type.text} ${commaList(length / 2, (pair) => `[ ${bare(2 * pair)}, ${bare(2 * pair + 1)} ]`)}`;
    case "ret":
      return `ret ${typed() || "void"}`;
    case "shufflevector": {
      const mask = operands[2];
      return `${head} ${typed(0, 2)}, ${mask.kind === "splat" ? `${mask.type.text} ${printer.inFull(mask)}` : typed(2)}`;
    }
    case "va_arg":
      return `va_arg ${typed()}, ${type.text}`;
    case "switch": {
      let text = `switch ${typed(0, Math.min(2, length))} [`;
      for (let at = 2; at < length; at += 2) text += `\n    ${typed(at, at + 2)}`;
      return `${text}\n  ]`;
    }
    case "indirectbr":
      return `indirectbr ${typed(0, 1)}, [${typed(1)}]`;
    case "landingpad": {
      const clauses = operands.map(
        (clause, at) => `${clause.type.kind === "array" ? "filter" : "catch"} ${typed(at, at + 1)}`,
      );
      return [`landingpad ${type.text}`, ...(flags & FLAGS.cleanup ? ["cleanup"] : []), ...clauses].join(CONTINUATION);
    }
    case "catchswitch":
      return `catchswitch within ${bare(0)} [${typed(1, length - unwinds)}] unwind ${typed(length - unwinds) || "to caller"}`;
    case "catchpad":
    case "cleanuppad":
      return `${opcode} within ${bare(0)} [${typed(1)}]`;
    case "catchret":
      return `catchret from ${bare(0)} to ${typed(1)}`;
    case "cleanupret":
      return `cleanupret from ${bare(0)} unwind ${typed(1) || "to caller"}`;
    default:
      return `${head}${length > 0 ? " " : ""}${typed()}${indexes.length > 0 ? `, ${indexes.join(", ")}` : ""}${tail}`;
  }
}

function callText(printer: Printer, call: Instruction, caller: Type): string {
  const { opcode, operands, flags, attributes, bundles } = call;
  const signature = call.subject!;
  const [callee] = operands;
  const end = opcode === "call" ? operands.length : operands.findLastIndex(({ kind }) => kind !== "block") + 1;
  let text =
    flags & FLAGS.musttail ? "musttail " : flags & FLAGS.notail ? "notail " : flags & FLAGS.tail ? "tail " : "";
  text += operationHead(call) + conventionText(call.convention) + attributesText(attributes.result);
  if (callee.type.size !== 0 || printer.view.programSpace !== 0) text += ` addrspace(${callee.type.size})`;
  text += ` ${(signature.isMarked ? signature : call.type).text} ${printer.text(callee)}(`;
  for (let at = 1; at < end; at++) {
    const type = signature.parts[at] ?? operands[at].type;
    const value = type.kind === "metadata" ? printer.metadata.mention(operands[at]) : printer.text(operands[at]);
    text += `${at > 1 ? ", " : ""}${type.text}${attributesText(attributes.parameters[at - 1])} ${value}`;
  }
  if (flags & FLAGS.musttail && caller.isMarked) text += end > 1 ? ", ..." : "...";
  text += `)${printer.group(attributes)}`;
  if (bundles.length > 0)
    text += ` [ ${bundles.map(({ tag, operands }) => `${quotedText(tag)}(${printer.typedList(operands)})`).join(", ")} ]`;
  if (opcode === "call") return text;
  const others = printer.typedList(operands, end + 1);
  return `${text}${CONTINUATION}to ${printer.typedList(operands, end, end + 1)} ${opcode === "invoke" ? `unwind ${others}` : `[${others}]`}`;
}
