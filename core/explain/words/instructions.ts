import { baseName } from "../../files/paths.ts";
import { symbolCode, symbolView } from "../../module/code.ts";
import { type Module, NONE, type Place, type SourceLocation, type SymbolId } from "../../module/module.ts";
import { sourceOf } from "../../module/view/nodes.ts";
import type { Body } from "../../module/view/view.ts";
import { isToolchainFile, ownFrameOf } from "../../names/toolchain.ts";

/** An instruction quoted as evidence. */
export interface Instruction {
  readonly symbol: SymbolId;
  readonly place: Place;
  readonly text: string;
  /** For example `color.hpp:12, inlined at filter.cpp:30`. Empty without debug info. */
  readonly source: string;
}

/** Mangled names make some calls thousands of characters long. */
const LONGEST_QUOTE = 240;

export function instructionAt(module: Module, symbol: SymbolId, place: Place): Instruction | undefined {
  if (place === NONE) return undefined;
  const { text, instructions } = symbolCode(module, symbol);
  if (place >= instructions.length) return undefined;
  const { line, source } = instructions[place];
  const quote = text
    .split("\n")
    [line].trim()
    .replace(/(, ![\w.-]+ !\d+)+$/, "");
  return {
    symbol,
    place,
    text: quote.length > LONGEST_QUOTE ? `${quote.slice(0, LONGEST_QUOTE)}…` : quote,
    source: sourceText(source),
  };
}

/** Such as `math.hpp:8`. */
export function lineLabel({ file, line }: Pick<SourceLocation, "file" | "line">): string {
  return baseName(file) + (line ? `:${line}` : "");
}

/** Looks up the line of the user's own that an instruction came from. It prints nothing, and decodes each body once. */
export function sourceLines(module: Module): (symbol: SymbolId, place: Place) => string | undefined {
  const bodies = new Map<SymbolId, Body | undefined>();
  return (symbol, place) => {
    if (module.symbols[symbol].debugSize === 0) return undefined;
    if (!bodies.has(symbol)) bodies.set(symbol, symbolView(module, symbol)?.body());
    const chain = sourceOf(bodies.get(symbol)?.instructions[place]?.location);
    const frame = ownFrameOf(chain) ?? chain.at(0);
    return frame && lineLabel(frame);
  };
}

/** The line itself, the innermost of the user's own, which is the one to edit, and the outermost. */
function sourceText(source: readonly SourceLocation[]): string {
  const own = source.filter((frame) => !isToolchainFile(frame));
  const shown = new Set([source.at(0), own.at(0), own.at(-1) ?? source.at(-1)]);
  return [...shown].flatMap((frame) => (frame ? lineLabel(frame) : [])).join(", inlined at ");
}
