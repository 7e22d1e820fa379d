// The user's source files, where they were opened beside the device code.

import { cached } from "../module/cached.ts";
import { groupBy } from "../module/group-by.ts";
import { unlessRefused } from "../module/input-error.ts";
import type { SourceLocation } from "../module/module.ts";
import { ranked } from "../module/ranked.ts";
import { wholePath } from "../names/toolchain.ts";
import { wholeOf } from "./containers/byte-source.ts";
import { decodeText } from "./inputs/saved-text.ts";
import type { InputFile } from "./opened.ts";
import { baseName, normalPath, sharedEnding } from "./paths.ts";

const LARGEST_FILE = 2 ** 24;
const LONGEST_LINE = 240;

export function isSourceFile({ path }: Pick<InputFile, "path">): boolean {
  return /\.(?:[chit](?:pp|xx|\+\+)|c|h|cc|hh|cuh?|cl|hip|inl|inc|tcc)$/i.test(path);
}

const byName = cached((sources: readonly InputFile[]) => groupBy(sources, ({ path }) => baseName(path)));

const linesIn = cached(({ bytes }: InputFile) => {
  const whole = bytes.length <= LARGEST_FILE ? unlessRefused(() => wholeOf(bytes)) : undefined;
  return whole ? decodeText(whole).split(/\r\n?|\n/) : [];
});

/**
 * The file may have been compiled elsewhere, so it goes by the end of its path. In a folder, the name alone is not enough
 * where debug info gives more, and of two files that fit equally well neither is taken.
 */
function fileOf(sources: readonly InputFile[], at: SourceLocation): InputFile | undefined {
  const fitOf = ({ path }: InputFile): number => sharedEnding(path, wholePath(at));
  const statedParts = normalPath(at.file)
    .split("/")
    .filter((part) => part !== "..");
  const fits = (file: InputFile): boolean => !file.isFromFolder || fitOf(file) >= Math.min(2, statedParts.length);
  const [best, second] = ranked(byName(sources).get(baseName(at.file))?.filter(fits) ?? [], fitOf);
  return second && fitOf(second) === fitOf(best) ? undefined : best;
}

/** Without its indentation. */
export function lineText(sources: readonly InputFile[], at: SourceLocation | undefined): string | undefined {
  const file = at && fileOf(sources, at);
  const lines = file ? linesIn(file) : [];
  const text = at && lines.at(at.line - 1)?.trim();
  return text && text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text || undefined;
}
