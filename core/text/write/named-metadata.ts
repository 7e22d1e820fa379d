import { isTuple } from "../../module/metadata.ts";
import { metadataNameText } from "../../module/spelling.ts";
import type { Span } from "../syntax/lexer.ts";
import type { Definitions } from "./definitions.ts";
import type { Output } from "../syntax/output.ts";
import type { Part } from "./part.ts";

const UNITS = "llvm.dbg.cu";

/** Writes the named lists. This is the last text to take definitions, and leaves them complete. */
export function writeNamedMetadata(output: Output, parts: readonly Part[], definitions: Definitions): void {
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
      } else if (name === UNITS && part.pruning) {
        for (const unit of part.pruning.units) definitions.take(part, unit);
      } else for (const run of runsOf(part.source.lists.get(name) ?? [])) list.push(part.text(run));
    }
  }
  definitions.complete();

  // LLVM rejects a unit that is reached but not listed, so only now is it known which stay.
  for (const part of parts) {
    if (!part.pruning || part.plan.namedMetadata.has(UNITS)) continue;
    for (const unit of part.pruning.listed(definitions.takenFrom(part))) lists.get(UNITS)?.push(part.text(unit));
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
