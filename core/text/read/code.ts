import type { SourceLocation, SymbolCode, SymbolId } from "../../module/module.ts";

import { countLines } from "../syntax/mistakes.ts";
import type { Nodes } from "./nodes.ts";
import type { Source } from "./source.ts";

type Scope = Pick<SourceLocation, "file" | "scope">;

/** Scopes and inlining nest far less than this; a longer chain is a cycle. */
const MAX_CHAIN = 1000;

export function symbolCode(source: Source, nodes: Nodes, symbol: SymbolId): SymbolCode {
  const { start, end, firstInstruction } = source.layouts[symbol];
  const locate = locator(nodes);
  let [line, counted] = [0, start];
  const instructions = Array.from({ length: source.symbols[symbol].instructionCount }, (_, place) => {
    const row = (firstInstruction + place) * 2;
    const { [row]: position, [row + 1]: location } = source.instructions.values;
    line += countLines(source.bytes, counted, position);
    counted = position;
    return { line, source: location < 0 ? [] : locate(location) };
  });
  return { text: source.text({ start, end }), instructions };
}

/** Follows a `!dbg` attachment out through the places where its code was inlined. Each node is read once. */
function locator(nodes: Nodes): (position: number) => SourceLocation[] {
  const once = <Value>(read: (position: number) => Value): ((position: number) => Value) => {
    const known = new Map<number, Value>();
    return (position) => {
      const { start } = nodes.open(position);
      if (!known.has(start)) known.set(start, read(start));
      return known.get(start) as Value;
    };
  };

  const scopeAt = once((position): Scope => {
    let node = nodes.debug(position);
    const file = nodes.text(nodes.child(node, "file"), "filename");
    for (let step = 0; step < MAX_CHAIN && node.kind.startsWith("DILexicalBlock"); step++) {
      node = nodes.child(node, "scope");
    }
    return { file, scope: nodes.text(node, "name") };
  });

  const locationAt = once((position) => {
    const node = nodes.debug(position);
    const scope = node.fields.get("scope");
    if (node.kind !== "DILocation" || !scope) return undefined;
    const [line, column] = [Number(nodes.text(node, "line")), Number(nodes.text(node, "column"))];
    return { location: { ...scopeAt(scope.start), line, column }, inlinedAt: node.fields.get("inlinedAt") };
  });

  return (position) => {
    const chain: SourceLocation[] = [];
    for (let at = locationAt(position); at && chain.length < MAX_CHAIN;) {
      chain.push(at.location);
      at = at.inlinedAt && locationAt(at.inlinedAt.start);
    }
    return chain;
  };
}
