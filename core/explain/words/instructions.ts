import { cached } from "../../module/cached.ts";
import { symbolCode, symbolView } from "../../module/code.ts";
import { type Module, NONE, type Place, type SourceLocation, type SymbolId } from "../../module/module.ts";
import { numberAt } from "../../module/view/nodes.ts";
import type { Type, TypeKind } from "../../module/view/types.ts";
import { namesOf } from "../../names/names.ts";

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
    .replace(/(, ![\w.]+ !\d+)+$/, "");
  return {
    symbol,
    place,
    text: quote.length > LONGEST_QUOTE ? `${quote.slice(0, LONGEST_QUOTE)}…` : quote,
    source: sourceText(module, source),
  };
}

/** The first instruction of a function that has such a type. One that does work, and has a source line, is preferred. */
export function instructionWith(module: Module, symbol: SymbolId, kind: TypeKind): Instruction | undefined {
  const holds = cached((type: Type): boolean => {
    // A named struct is only mentioned, and what it holds may never be touched.
    const inside = new Set([type]);
    for (const { parts, text } of inside) if (!text.startsWith("%")) for (const part of parts) inside.add(part);
    return [...inside].some((part) => part.kind === kind);
  });
  const passing = (symbolView(module, symbol)?.body()?.instructions ?? []).filter(
    ({ type, subject, operands }) =>
      holds(type) || (subject && holds(subject)) || operands.some(({ type }) => holds(type)),
  );
  const computing = passing.filter(
    ({ opcode }) => opcode !== "alloca" && opcode !== "getelementptr" && opcode !== "phi",
  );
  const best = computing.find(({ location }) => numberAt(location, "line") > 0) ?? computing.at(0) ?? passing.at(0);
  return instructionAt(module, symbol, best?.place ?? NONE);
}

function sourceText(module: Module, source: readonly SourceLocation[]): string {
  const at = ({ file, line }: SourceLocation): string => namesOf(module).sourceLabel(file) + (line ? `:${line}` : "");
  // The outermost frames of a kernel are the SYCL headers' own, so the outermost that is not says more.
  const caller = source.findLast(({ file }) => !/\binclude[\\/]/.test(file)) ?? source.at(-1);
  if (!caller) return "";
  return caller === source[0] ? at(caller) : `${at(source[0])}, inlined at ${at(caller)}`;
}
