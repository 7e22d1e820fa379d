import type { Metadata } from "../../../module/metadata.ts";
import type { Module, ModuleSymbol, SymbolId } from "../../../module/module.ts";
import { type Cut, type HeldSymbol, heldSymbols } from "../../engine/cut.ts";
import type { PropertyContext } from "./rule.ts";

/** A question that is put to every symbol of every image, and that few symbols answer. */
export type Probe<Answer> = (cut: Cut) => readonly (HeldSymbol & { readonly answer: Answer })[];

const NO_ANSWERS: readonly never[] = [];

/** Asks each symbol of the module once. An image then costs a look-up per symbol, or nothing if no symbol answered. */
export function probe<Answer>(
  module: Module,
  ask: (symbol: ModuleSymbol, id: SymbolId) => Answer | undefined,
): Probe<Answer> {
  const { symbols } = module;
  let found: (Answer | undefined)[] | undefined;
  for (let id = 0; id < symbols.length; id++) {
    const answer = ask(symbols[id], id);
    if (answer !== undefined) (found ??= Array<Answer | undefined>(symbols.length))[id] = answer;
  }
  if (!found) return () => NO_ANSWERS;
  const answers = found;
  const hasAnswer = (symbol: SymbolId): boolean => answers[symbol] !== undefined;
  return (cut) =>
    heldSymbols(cut, hasAnswer).map(({ symbol, name, isDefined, hasAttachments, piece }) => ({
      symbol,
      name,
      isDefined,
      hasAttachments,
      piece,
      answer: answers[symbol] as Answer,
    }));
}

/** The functions that have one of these attachments. A definition that became a declaration has lost it. */
export function attachmentProbe(
  { module, attachment }: PropertyContext,
  ...kinds: string[]
): Probe<readonly Metadata[]> {
  const find = probe(module, ({ kind }, id) => {
    let items: readonly Metadata[] | undefined;
    if (kind === "function") for (let i = 0; i < kinds.length; i++) items ??= attachment(id, kinds[i]);
    return items;
  });
  return (cut) => {
    const found = find(cut);
    return found.length === 0 ? found : found.filter(({ hasAttachments }) => hasAttachments);
  };
}

export function firstOf<Item, Value>(
  items: readonly Item[],
  read: (item: Item) => Value | undefined,
): Value | undefined {
  for (const item of items) {
    const value = read(item);
    if (value !== undefined) return value;
  }
  return undefined;
}
