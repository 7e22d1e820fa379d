import { baseName } from "../../files/paths.ts";
import { symbolCode, symbolView } from "../../module/code.ts";
import { symbolFact } from "../../module/facts.ts";
import { type Module, NONE, type Place, type SourceLocation, type SymbolId } from "../../module/module.ts";
import { usesBy } from "../../module/uses.ts";
import { sourceOf } from "../../module/view/nodes.ts";
import { isToolchainFile, ownFrameOf } from "../../names/toolchain.ts";

/** An instruction quoted as evidence. */
export interface Quote {
  readonly symbol: SymbolId;
  readonly place: Place;
  /** Empty in a saved report. */
  readonly text: string;
  /** For example `color.hpp:12, inlined at filter.cpp:30`. Empty without debug info. */
  readonly source: string;
}

/** Mangled names make some calls thousands of characters long. */
const LONGEST_QUOTE = 240;

export interface UseSource extends Pick<Quote, "source"> {
  /** The innermost line of the user's own, such as `math.hpp:8`. */
  readonly line: string;
}

/** Where a function's uses and indirect calls come from, by their places. It prints nothing. */
export const sourcesOfUses = symbolFact((module, symbol): ReadonlyMap<Place, UseSource> => {
  const { debugSize, indirectCalls } = module.symbols[symbol];
  const uses = debugSize > 0 ? [...usesBy(module.uses, symbol), ...indirectCalls] : [];
  const instructions = uses.length > 0 ? symbolView(module, symbol)?.body()?.instructions : undefined;
  return new Map(
    uses.flatMap(({ place }) => {
      const chain = sourceOf(instructions?.[place]?.location);
      const frame = ownFrameOf(chain) ?? chain.at(0);
      return frame ? [[place, { source: sourceText(chain), line: lineLabel(frame) }]] : [];
    }),
  );
});

export function instructionAt(module: Module, symbol: SymbolId, place: Place): Quote | undefined {
  if (place === NONE) return undefined;
  if (module.isSaved)
    return { symbol, place, text: "", source: sourcesOfUses(module, symbol).get(place)?.source ?? "" };
  const { text, instructions } = symbolCode(module, symbol);
  if (place >= instructions.length) return undefined;
  const { line, source } = instructions[place];
  const whole = text.split("\n")[line].trim();
  const quote = whole.replace(/(, ![\w.-]+ !\d+)+$/, "");
  const shown = quote.length > LONGEST_QUOTE ? `${quote.slice(0, LONGEST_QUOTE)}…` : quote;
  return { symbol, place, text: shown, source: sourceText(source) };
}

/** Such as `math.hpp:8`. */
export function lineLabel({ file, line }: Pick<SourceLocation, "file" | "line">): string {
  return baseName(file) + (line ? `:${line}` : "");
}

/** The line itself, the innermost of the user's own, which is the one to edit, and the outermost. */
export function sourceText(source: readonly SourceLocation[]): string {
  const own = source.filter((frame) => !isToolchainFile(frame));
  const shown = new Set([source.at(0), own.at(0), own.at(-1) ?? source.at(-1)]);
  return [...shown].flatMap((frame) => (frame ? lineLabel(frame) : [])).join(", inlined at ");
}
