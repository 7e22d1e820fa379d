import type { Module, SymbolId } from "../module/module.ts";
import { Engine } from "./engine/engine.ts";
import type { Image } from "./split.ts";
import type { Chain, Half, Reason, Step } from "./trace.ts";

/** The reasons that the engine recorded for an image, or for one half of it. */
export interface Reasons {
  readonly half?: Half;
  /** Also for symbols that were reached and then lost, since a chain may pass through them. */
  readonly reasons: ReadonlyMap<SymbolId, Reason>;
  readonly lost: ReadonlySet<SymbolId>;
}

let latest: { image: Image; parts: Reasons[] } | undefined;

/** One entry, or two for a joined image. */
export function reasonsIn(image: Image): readonly Reasons[] {
  if (latest?.image === image) return latest.parts;
  const start = (half?: Half) => ({ half, reasons: new Map<SymbolId, Reason>(), lost: new Set<SymbolId>() });
  const parts = [start()];
  for (const step of image.trace()) {
    const current = parts[parts.length - 1];
    if (step.kind === "half") parts.push(start(step.half));
    else if (step.kind === "reach") current.reasons.set(step.symbol, step.reason);
    else if (step.kind === "lose")
      (parts.find(({ half }) => half && half === step.half) ?? current).lost.add(step.symbol);
  }
  latest = { image, parts: parts.length > 1 ? parts.slice(1) : parts };
  return latest.parts;
}

/** Why an image defines a symbol: a shortest chain for each copy that it holds, so none if it holds none. */
export function chainsIn(image: Image, symbol: SymbolId): { half?: Half; chain: Chain }[] {
  return reasonsIn(image)
    .filter(({ reasons, lost }) => reasons.has(symbol) && !lost.has(symbol))
    .map(({ half, reasons }) => ({ half, chain: chainTo(reasons, symbol) }));
}

export function chainTo(reasons: ReadonlyMap<SymbolId, Reason>, last: SymbolId): Chain {
  const chain: Chain[number][] = [];
  for (let symbol = last, reason = reasons.get(symbol); reason; reason = reasons.get(symbol)) {
    chain.push({ symbol, reason });
    if (!("from" in reason)) break;
    symbol = reason.from;
  }
  return chain.reverse();
}

/** The trace of a module that is a finished image: what its entry points reach, and then the rest. */
export function traceFrom(module: Module, entryPoints: readonly SymbolId[]): Step[] {
  const engine = new Engine(module);
  return engine.trace(() => engine.passThrough(entryPoints));
}
