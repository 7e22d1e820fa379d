import { TERMINATORS } from "../../module/view/operations.ts";
import type { Type } from "../../module/view/types.ts";
import type { Body, MetadataNode } from "../../module/view/view.ts";
import { instructionText } from "./instructions.ts";
import { MAX_LENGTH, tooLong } from "./limits.ts";
import type { Printer } from "./printer.ts";
import type { LocalNames } from "./value-text.ts";

/** A body as text, by place. */
export interface BodyText {
  /** What comes before the instruction: the label of its block, and debug records. */
  readonly leads: readonly string[];
  readonly instructions: readonly string[];
  readonly locations: readonly (MetadataNode | undefined)[];
}

const COMMENT_COLUMN = 50;

export function bodyText(printer: Printer, body: Body, locals: LocalNames, signature: Type): BodyText {
  const { metadata, values } = printer;
  /** By block, the blocks that branch to it, the latest first. */
  const predecessors = body.blocks.map(() => "");
  const leads: string[] = [];
  let [block, length] = [0, 0];
  values.locals = locals;
  const instructions = body.instructions.map((instruction, place) => {
    const { opcode, operands, records, location, attachments } = instruction;
    let lead = "";
    for (const record of records) lead += `    #${record.name}(${metadata.list(record.items())})\n`;
    leads.push(lead);
    const result = locals.results[place];
    let text = `  ${result && `${result} = `}${instructionText(printer, instruction, signature)}`;
    if (location) text += `, !dbg ${metadata.mention(location)}`;
    for (const attachment of attachments) text += `, ${metadata.attachment(attachment)}`;
    if ((length += lead.length + text.length) > MAX_LENGTH) throw tooLong(printer.bitcode.records);
    if (TERMINATORS.has(opcode)) {
      for (const target of operands)
        if (target.kind === "block")
          predecessors[target.index] =
            locals.blocks[block] + (predecessors[target.index] && `, ${predecessors[target.index]}`);
      block++;
    }
    // Joining makes one flat string, which is smaller than the tree of pieces that `text` is.
    return [text, "\n"].join("");
  });
  values.locals = undefined;

  for (const { index, start } of body.blocks) {
    const label = `${locals.blocks[index].slice(1)}:`;
    const comment = predecessors[index] ? `preds = ${predecessors[index]}` : "No predecessors!";
    if (index > 0) leads[start] = `\n${label.padEnd(COMMENT_COLUMN - 1)} ; ${comment}\n${leads[start]}`;
    else if (locals.isEntryNamed) leads[start] = `${label}\n${leads[start]}`;
  }
  return { leads, instructions, locations: body.instructions.map(({ location }) => location) };
}
