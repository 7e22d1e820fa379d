// Which kernels a run launched, from the runtime's trace or from any text that names them.

import { startsWith } from "../../files/containers/container.ts";
import { decodeText } from "../../files/inputs/saved-text.ts";
import { InputError } from "../../module/input-error.ts";
import type { Module, SymbolId } from "../../module/module.ts";
import { isKernel } from "../../module/symbols.ts";
import { type Mention, mentionsIn, withoutMarkup } from "../../names/mentions.ts";
import { wholeSymbol } from "../../names/raw-mentions.ts";
import { counted, formatCount } from "../words/format.ts";
import { checkLogSize, readTrace, RECORD_COMMAND } from "./trace.ts";

/** Plain data, by raw names, so that it outlasts the split and the worker. */
export interface LaunchLog {
  /** The file's name. */
  readonly title: string;
  /** In the order of the log. */
  readonly kernels: readonly string[];
  /** The log's names that are no kernel of this build. */
  readonly notFound: readonly string[];
  /** Those that fit several kernels, all of which count as launched. */
  readonly vague: readonly string[];
  /** The bytes of each image that the runtime compiled, if the log is its trace. */
  readonly loaded?: readonly number[];
  /** The kernels were chosen one by one, and read from no text. */
  readonly isTicked?: boolean;
}

const HOW_TO_RECORD = `Record a run of this build with \`${RECORD_COMMAND}\`, or list its kernels, one on each line.`;
/** Bitcode, ELF, archives, zip and gzip. Code holds the names of all its kernels, which would pass for launched. */
const MAGIC = ["BC\xc0\xde", "\x7fELF", "!<arch>\n", "PK\x03\x04", "\x1f\x8b"];

export function readLaunchLog(module: Module, title: string, bytes: Uint8Array): LaunchLog {
  checkLogSize(title, bytes.length);
  if (MAGIC.some((magic) => startsWith(bytes, magic)))
    throw new InputError(`${title} is code or an archive, not a launch log.`, { hint: HOW_TO_RECORD });
  const text = decodeText(bytes);
  const isLaunchable = (symbol: SymbolId): boolean =>
    module.symbols[symbol].isDefined && isKernel(module.symbols[symbol]);
  const { created, loaded, tasks } = readTrace(withoutMarkup(text));
  const mentions: readonly Omit<Mention, "others">[] =
    created.length === 0
      ? mentionsIn(module, tasks.length > 0 ? tasks.join("\n") : text, isLaunchable)
      : created.map((name) => ({ text: name, symbols: [wholeSymbol(module, name) ?? []].flat().filter(isLaunchable) }));
  const namesWith = (fits: (count: number) => boolean): string[] =>
    mentions.filter(({ symbols }) => fits(symbols.length)).map((mention) => mention.text);
  return {
    title,
    kernels: [...new Set(mentions.flatMap(({ symbols }) => symbols))].map((symbol) => module.symbols[symbol].name),
    notFound: namesWith((count) => count === 0),
    vague: namesWith((count) => count > 1),
    loaded: loaded.length > 0 ? loaded : undefined,
  };
}

/** For those who were given a log to work from: one that names no kernel is the wrong file, or of another build. */
export function throwIfEmpty(log: LaunchLog, module: Module): void {
  if (log.kernels.length > 0) return;
  const others = log.notFound.length > 0 ? `, only others such as ${log.notFound[0].slice(0, 200)}` : "";
  throw new InputError(`${log.title} names no kernel of ${module.name}${others}.`, { hint: HOW_TO_RECORD });
}

const NAMES_SHOWN = 5;

/** How many names were found, and which were not. */
export function launchLogNote({ title, kernels, notFound, vague }: LaunchLog): string {
  const listed = (names: readonly string[]): string =>
    names.slice(0, NAMES_SHOWN).join("; ") +
    (names.length > NAMES_SHOWN ? `; and ${formatCount(names.length - NAMES_SHOWN)} more` : "");
  return [
    `${title} names ${counted(kernels.length, "kernel")} of this build.`,
    ...(notFound.length > 0 ? [`${counted(notFound.length, "name")} not found: ${listed(notFound)}.`] : []),
    ...(notFound.length === 0 && kernels.length > 0 ? ["Every name was found."] : []),
    ...(vague.length > 0 ? [`These fit several kernels, which all count: ${listed(vague)}.`] : []),
  ].join(" ");
}
