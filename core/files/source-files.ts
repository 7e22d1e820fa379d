// The user's source files, where they were opened beside the device code.

import { cached } from "../module/cached.ts";
import { groupBy } from "../module/group-by.ts";
import { unlessRefused } from "../module/input-error.ts";
import type { SourceLocation } from "../module/module.ts";
import { wholePath } from "../names/toolchain.ts";
import { wholeOf } from "./containers/byte-source.ts";
import { plainText } from "./inputs/plain-text.ts";
import type { InputFile } from "./opened.ts";
import { baseName, normalPath } from "./paths.ts";

const LARGEST_FILE = 2 ** 24;
const LONGEST_LINE = 240;

export function isSourceFile({ path }: Pick<InputFile, "path">): boolean {
  return /\.(?:[chit](?:pp|xx|\+\+)|c|h|cc|hh|cuh?|cl|hip|inl|inc|tcc)$/i.test(path);
}

const byName = cached((sources: readonly InputFile[]) => groupBy(sources, ({ path }) => baseName(path)));

const linesIn = cached(({ bytes }: InputFile) => {
  const whole = bytes.length <= LARGEST_FILE ? unlessRefused(() => wholeOf(bytes)) : undefined;
  return whole ? new TextDecoder().decode(plainText(whole)).split(/\r\n?|\n/) : [];
});

/**
 * The file may have been compiled elsewhere, so it goes by the end of its path. In a folder, the name alone is not enough
 * where debug info gives more, and of two files that fit equally well neither is taken.
 */
function fileOf(sources: readonly InputFile[], at: SourceLocation): InputFile | undefined {
  const stepsOf = (path: string): string[] => normalPath(path).split("/").reverse();
  const wanted = stepsOf(wholePath(at));
  const least = Math.min(2, stepsOf(at.file).filter((step) => step !== "..").length);
  const fitting = (byName(sources).get(baseName(at.file)) ?? [])
    .map((file) => ({
      file,
      fit: [...stepsOf(file.path), undefined].findIndex((step, index) => !step || step !== wanted[index]),
    }))
    .filter(({ file, fit }) => fit >= least || !file.isFromFolder)
    .sort((a, b) => b.fit - a.fit);
  return fitting.at(0)?.fit === fitting.at(1)?.fit ? undefined : fitting[0].file;
}

/** Without its indentation. */
export function lineText(sources: readonly InputFile[], at: SourceLocation | undefined): string | undefined {
  const file = at && fileOf(sources, at);
  const text =
    file &&
    linesIn(file)
      .at(at.line - 1)
      ?.trim();
  return text && text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text || undefined;
}
