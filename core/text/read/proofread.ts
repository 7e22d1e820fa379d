// Splitting needs no local names, so the reader skips them, and it completes a fragment. For text that is being typed,
// both would hide mistakes. This second look finds them, and only those who ask for it pay.

import type { SymbolId } from "../../module/module.ts";
import { isIntrinsic } from "../../module/symbols.ts";
import type { Item } from "../../module/view/view.ts";
import { isNode } from "../../module/view/nodes.ts";
import { nameText } from "../../module/spelling.ts";
import { Token } from "../syntax/lexer.ts";
import { mistakeAt, suggestion } from "../syntax/mistakes.ts";
import { TextBodyDecoder, type LocalName } from "../view/body.ts";
import { viewOf } from "../view/view.ts";
import { danglingMarks, undefinedName } from "./resolve.ts";
import { Source } from "./source.ts";
import { TopLevelReader } from "./top-level.ts";

/** Throws an InputError at a fault of syntax, or at a symbol, type, value or label that nothing defines. */
export function proofread(name: string, bytes: Uint8Array): void {
  const { source } = new TopLevelReader(new Source(name, bytes));
  const { marks, entities } = source;
  for (const mark of danglingMarks(source)) {
    const entity = marks.entity(mark);
    const kind = entities.kind(entity);
    if (kind === Token.Local || (kind === Token.Global && !isIntrinsic(entities.name(entity))))
      throw undefinedName(source, mark);
  }
  source.symbols.forEach(({ kind, isDefined }, symbol) => {
    if (kind === "function" && isDefined) checkLocals(source, symbol);
  });
}

const VALUE_REMEDY = "A value is a parameter of this function, or the result of one of its instructions.";
const LABEL_REMEDY = "A block starts with its label and a colon, in the same function.";

function checkLocals(source: Source, symbol: SymbolId): void {
  const decoder = new TextBodyDecoder(viewOf(source), symbol);
  // Debug records and argument lists name values too, and are read only when they are asked.
  const itemsOf = (item: Item): readonly Item[] => (isNode(item) ? item.items() : []);
  for (const { records, operands } of decoder.decode().instructions)
    [...records.flatMap(itemsOf), ...operands].forEach(itemsOf);
  const { defined, awaited, repeated } = decoder;
  const spelled = (name: LocalName): string => `%${typeof name === "number" ? name : nameText(name)}`;
  if (repeated) {
    const hint = "Each value and label of a function needs a name of its own.";
    throw mistakeAt(source, repeated.position, `${spelled(repeated.name)} is defined twice`, hint);
  }
  for (const [{ kind }, { name, position }] of awaited) {
    const isLabel = kind === "block";
    const found = defined.get(name);
    if (found && (found.kind === "block" || !isLabel)) continue;
    const others = [...defined].flatMap(([other, local]) => (!isLabel || local.kind === "block" ? spelled(other) : []));
    const hint =
      (typeof name === "number" ? "" : suggestion(spelled(name), others)) + (isLabel ? LABEL_REMEDY : VALUE_REMEDY);
    throw mistakeAt(source, position, `${spelled(name)} is ${found ? "not a label" : "not defined"}`, hint);
  }
}
