import { checkImages } from "../../core/files/finished/check.ts";
import type { Opened } from "../../core/files/open.ts";
import { cached } from "../../core/module/cached.ts";
import { symbolNamed } from "../../core/module/symbols.ts";
import type { Settings } from "../../core/split/settings.ts";
import type { Session, SymbolRef } from "../worker/session.ts";

export interface Verdict {
  readonly total: number;
  readonly differences: readonly { readonly message: string; readonly symbols: readonly SymbolRef[] }[];
  readonly notes: readonly string[];
}

const checks = cached((opened: Opened) => cached((settings: Settings) => checkImages(opened, settings)));

/** Whether a real tool's images equal Splitscope's own under the current settings. */
export function verdict(session: Session, limit: number): Verdict {
  const { differences, notes } = checks(session.opened)(session.realSplit.settings);
  const refs = (names: readonly string[]): SymbolRef[] =>
    names.flatMap((name) => symbolNamed(session.module, name) ?? []).map((symbol) => session.symbolRef(symbol));
  const shown = differences
    .slice(0, limit)
    .map(({ message, symbols }) => ({ message, symbols: refs(symbols.slice(0, 3)) }));
  return { total: differences.length, differences: shown, notes };
}
