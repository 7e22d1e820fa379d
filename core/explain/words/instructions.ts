import { type Module, NONE, type Place, type SourceLocation, type SymbolId } from "../../module/module.ts";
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
  return place === NONE ? undefined : firstInstruction(module, symbol, (_, at) => at === place);
}

/** The first instruction of a function that passes a test. One that does work, and has a source line, is preferred. */
export function firstInstruction(
  module: Module,
  symbol: SymbolId,
  test: (text: string, place: Place) => boolean,
): Instruction | undefined {
  const { text, instructions } = module.code(symbol);
  const lines = text.split("\n");
  const passing = [...instructions.keys()].filter((place) => test(lines[instructions[place].line], place));
  const computing = passing.filter((at) => !/ = (?:alloca|getelementptr|phi) /.test(lines[instructions[at].line]));
  const place = computing.find((at) => instructions[at].source[0]?.line > 0) ?? computing.at(0) ?? passing.at(0);
  if (place === undefined) return undefined;
  const { line, source } = instructions[place];
  const quote = lines[line].trim().replace(/(, ![\w.]+ !\d+)+$/, "");
  return {
    symbol,
    place,
    text: quote.length > LONGEST_QUOTE ? `${quote.slice(0, LONGEST_QUOTE)}…` : quote,
    source: sourceText(module, source),
  };
}

function sourceText(module: Module, source: readonly SourceLocation[]): string {
  const at = ({ file, line }: SourceLocation): string => namesOf(module).sourceLabel(file) + (line ? `:${line}` : "");
  // The outermost frames of a kernel are the SYCL headers' own, so the outermost that is not says more.
  const caller = source.findLast(({ file }) => !/\binclude[\\/]/.test(file)) ?? source.at(-1);
  if (!caller) return "";
  return caller === source[0] ? at(caller) : `${at(source[0])}, inlined at ${at(caller)}`;
}
