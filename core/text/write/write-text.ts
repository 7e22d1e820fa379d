import type { WrittenImage } from "../../module/module.ts";
import type { ImagePlan } from "../../module/plan.ts";
import { resolvePlan } from "../../module/resolve-plan.ts";
import { nameText } from "../../module/spelling.ts";
import { arrangeMembers } from "./members.ts";
import { MergedDefinitions } from "./merged-definitions.ts";
import { writeNamedMetadata } from "./named-metadata.ts";
import { Output } from "../syntax/output.ts";
import { Part } from "./part.ts";
import { SlicedDefinitions } from "./sliced-definitions.ts";
import { writeSymbol } from "./symbols.ts";

/** Symbols are written first, since copying them shows which types, groups and nodes the image needs. */
export function writeText(given: ImagePlan): WrittenImage {
  const plan = resolvePlan(given);
  const definitions = plan.parts.length === 1 ? new SlicedDefinitions() : new MergedDefinitions();
  const parts = plan.parts.map((part) => new Part(part, plan, definitions));
  if (definitions instanceof SlicedDefinitions) definitions.start(parts[0]);
  const members = arrangeMembers(plan, parts);
  const code = new Output();
  let debugSize = 0;
  for (const member of members) {
    if (member.layout.start >= member.part.source.implicitStart) continue;
    if (member.symbol.kind === "function") code.paragraph();
    writeSymbol(code, member, parts, plan.comdats[member.symbol.comdat]);
    if (member.hasBody) debugSize += member.symbol.input.debugSize;
  }
  code.paragraph();

  const lists = new Output();
  writeNamedMetadata(lists, parts, definitions);
  lists.paragraph();
  debugSize += definitions.writeNodes(lists);
  definitions.writeGroups(code);
  code.paragraph();

  const head = new Output();
  writeSettings(head, parts);
  head.paragraph();
  definitions.writeTypes(head);
  head.paragraph();
  for (const { name, selection } of plan.comdats) head.text(`$${nameText(name)} = comdat ${selection}\n`);
  head.paragraph();
  return { bytes: head.bytes(code, lists), debugSize };
}

function writeSettings(output: Output, parts: readonly Part[]): void {
  const writeLine = ({ source }: Part, start: number, end: number): void => {
    output.slice(source.bytes, start, end);
    output.text("\n");
  };
  for (const name of ["source_filename", "datalayout", "triple", "device_triples"]) {
    const part = parts.find(({ source }) => source.settings.get(name)?.value);
    const setting = part?.source.settings.get(name);
    if (part && setting) writeLine(part, setting.start, setting.end);
  }
  for (const part of parts) for (const { start, end } of part.source.assembly) writeLine(part, start, end);
}
