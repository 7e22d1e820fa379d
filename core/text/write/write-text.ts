import type { WrittenImage } from "../../module/module.ts";
import type { ImagePlan } from "../../module/plan.ts";

import type { Definitions } from "./definitions.ts";
import { arrangeMembers, type Member } from "./members.ts";
import { MergedDefinitions } from "./merged-definitions.ts";
import { writeNamedMetadata } from "./named-metadata.ts";
import { Output } from "../syntax/output.ts";
import { Part } from "./part.ts";
import { SlicedDefinitions } from "./sliced-definitions.ts";
import { comdatOf, writeSymbol } from "./symbols.ts";

/** Symbols are written first, since copying them shows which types, groups and nodes the image needs. */
export function writeText(plan: ImagePlan): WrittenImage {
  const { parts, definitions } = prepare(plan);
  const members = arrangeMembers(parts);
  const code = new Output();
  let debugSize = 0;
  for (const member of members) {
    if (member.layout.start >= member.part.source.implicitStart) continue;
    if (member.symbol.kind === "function") code.paragraph();
    writeSymbol(code, member);
    if (member.hasBody) debugSize += member.symbol.debugSize;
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
  writeComdats(head, members);
  head.paragraph();
  return { bytes: head.bytes(code, lists), debugSize };
}

function prepare(plan: ImagePlan): { parts: Part[]; definitions: Definitions } {
  const [first, second] = plan.parts;
  // The second half of a module is linked into the first, where files are all linked into an empty module.
  const staysWhole = (part: Part): boolean => part.plan === first && first.module === second.module;
  const definitions = plan.parts.length === 1 ? new SlicedDefinitions() : new MergedDefinitions(staysWhole);
  const parts = plan.parts.map((part) => new Part(part, plan, definitions));
  if (definitions instanceof SlicedDefinitions) definitions.start(parts[0]);
  return { parts, definitions };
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

/** Of comdats with one name, the first is written, unless another's selection kind is changed. */
function writeComdats(output: Output, members: readonly Member[]): void {
  const owners = new Map<string, Member>();
  for (const member of members) {
    const name = comdatOf(member)?.name;
    if (name !== undefined && (member.edit.comdat || !owners.has(name))) owners.set(name, member);
  }
  for (const { part, symbol, edit } of owners.values()) {
    const { entities, comdatEntities, bytes } = part.source;
    const entity = comdatEntities[symbol.comdat];
    output.slice(bytes, entities.start(entity), edit.comdat ? entities.body(entity).start : entities.end(entity));
    output.text(edit.comdat ? `comdat ${edit.comdat}\n` : "\n");
  }
}
