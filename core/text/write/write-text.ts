import { UNIT_LIST } from "../../module/debug-units.ts";
import { isTuple } from "../../module/metadata.ts";
import type { WrittenImage } from "../../module/module.ts";
import type { ImagePlan } from "../../module/plan.ts";
import { resolvePlan } from "../../module/resolve-plan.ts";
import { comdatLine, metadataNameText } from "../../module/spelling.ts";
import { type Span, Token } from "../syntax/lexer.ts";
import { Output } from "../syntax/output.ts";
import { unitsOf } from "./debug-info.ts";
import { MergedDefinitions } from "./merged-definitions.ts";
import { type Definitions, Part } from "./part.ts";
import { SlicedDefinitions } from "./sliced-definitions.ts";
import { writeSymbols } from "./symbols.ts";

/** Symbols are written first, since copying them shows which types, groups and nodes the image needs. */
export function writeText(given: ImagePlan): WrittenImage {
  const plan = resolvePlan(given);
  const merged = plan.parts.length > 1 ? new MergedDefinitions() : undefined;
  const parts = plan.parts.map((part) => new Part(part, plan, (only) => merged ?? new SlicedDefinitions(only)));
  const [{ definitions }] = parts;
  const code = new Output();
  writeSymbols(code, plan, parts);
  code.paragraph();

  const lists = new Output();
  writeNamedMetadata(lists, parts, definitions);
  lists.paragraph();
  definitions.write(lists, Token.Node);
  definitions.write(code, Token.Group);
  code.paragraph();

  const head = new Output();
  writeSettings(head, parts);
  head.paragraph();
  definitions.write(head, Token.Local);
  head.paragraph();
  for (const comdat of plan.comdats) head.text(comdatLine(comdat));
  head.paragraph();
  return { bytes: head.bytes(code, lists) };
}

function writeSettings(output: Output, parts: readonly Part[]): void {
  const writeLine = (part: Part, { start, end }: Span): void => {
    output.slice(part.source.bytes, start, end);
    output.text("\n");
  };
  for (const name of ["source_filename", "datalayout", "triple", "device_triples"]) {
    const part = parts.find(({ source }) => source.settings.get(name)?.value);
    if (part) writeLine(part, part.source.settings.get(name)!);
  }
  for (const part of parts) for (const line of part.source.assembly) writeLine(part, line);
}

/** Writes the named lists. This is the last text to take definitions, and leaves them complete. */
function writeNamedMetadata(output: Output, parts: readonly Part[], definitions: Definitions): void {
  const lists = new Map<string, string[]>();
  for (const part of parts) {
    const changes = part.plan.namedMetadata;
    for (const name of new Set([...part.source.lists.keys(), ...changes.keys()])) {
      const nodes = changes.get(name);
      if (nodes === null) continue;
      const list = lists.get(name) ?? [];
      lists.set(name, list);
      if (nodes) {
        for (const node of nodes) {
          const text = part.metadataText(isTuple(node) ? node : []);
          list.push(/^!\d/.test(text) ? text : definitions.addNode(text));
        }
      } else if (name === UNIT_LIST && part.pruning) {
        for (const unit of part.pruning.units) definitions.take(part, unit);
      } else for (const run of runsOf(part.source.lists.get(name) ?? [])) list.push(part.text(run));
    }
  }
  definitions.complete();

  // LLVM rejects a unit that is reached but not listed, so only now is it known which stay.
  for (const part of parts) {
    if (!part.pruning || part.plan.namedMetadata.has(UNIT_LIST)) continue;
    for (const [unit, { node }] of unitsOf(part.source))
      if (definitions.has(part, unit)) lists.get(UNIT_LIST)?.push(part.text(node.mention));
  }
  for (const [name, list] of lists) output.text(`${metadataNameText(name)} = !{${list.join(", ")}}\n`);
}

/** Joins the nodes that only a comma and a space part, to copy them at once. */
function runsOf(nodes: readonly Span[]): Span[] {
  const runs: { start: number; end: number }[] = [];
  for (const { start, end } of nodes) {
    const last = runs.at(-1);
    if (last && start - last.end <= 2) last.end = end;
    else runs.push({ start, end });
  }
  return runs;
}
