// How LLVM prints names, strings and flags. Bitcode has bytes, or operands that are one byte each; their text is ASCII.

import type { Comdat, ModuleSymbol } from "./module.ts";
import { decodeName, encodeName } from "./name-bytes.ts";
import { impliesDsoLocal, isLocal } from "./symbols.ts";

type ByteValues = Uint8Array | Int32Array;

const decoder = new TextDecoder();
export const BACKSLASH = 0x5c;
const HEX_DIGITS = Uint8Array.from("0123456789ABCDEF", (digit) => digit.charCodeAt(0));

function byteSet(characters: RegExp): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) => Number(characters.test(String.fromCharCode(byte))));
}

const IN_STRING = byteSet(/[ !#-[\]-~]/);
const IN_METADATA_NAME = byteSet(/[\w.$-]/);

const scratch = new Uint8Array(1 << 12);

function escape(bytes: ByteValues, plain: Uint8Array): string {
  const text = 3 * bytes.length <= scratch.length ? scratch : new Uint8Array(3 * bytes.length);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] & 255;
    text[length++] = plain[byte] ? byte : BACKSLASH;
    if (plain[byte]) continue;
    if (byte === BACKSLASH && plain === IN_STRING) text[length++] = BACKSLASH;
    else {
      text[length++] = HEX_DIGITS[byte >> 4];
      text[length++] = HEX_DIGITS[byte & 15];
    }
  }
  return decoder.decode(text.subarray(0, length));
}

export function quoted(bytes: ByteValues): string {
  return `"${escape(bytes, IN_STRING)}"`;
}

/** The same for decoded text. */
export function quotedText(text: string): string {
  return `"${text.replace(/[^ !#-[\]-~]+/g, (run) => escape(encodeName(run), IN_STRING))}"`;
}

/** The name of a symbol, local, type or comdat, without its sigil. */
export function nameText(name: string): string {
  return /^[a-zA-Z_.-][\w.-]*$/.test(name) ? name : quotedText(name);
}

/** The name of a metadata list or kind, which has escapes but no quotes. */
export function metadataNameText(name: string): string {
  return `!${escape(encodeName(name), IN_METADATA_NAME).replace(/^\d/, "\\3$&")}`;
}

/** Unlike `join`, this copies no text, so that deep nesting takes linear time. */
export function commaList(count: number, item: (index: number) => string): string {
  let text = count > 0 ? item(0) : "";
  for (let index = 1; index < count; index++) text += `, ${item(index)}`;
  return text;
}

/** The words whose bits are all set, in the table's order. A word uses up its bits. */
export function flagWords(flags: number, table: Readonly<Record<string, number>>): string[] {
  const words: string[] = [];
  for (const word in table) {
    if ((flags & table[word]) !== table[word]) continue;
    words.push(word);
    flags &= ~table[word];
  }
  return words;
}

export const wordsOf = (text: string): string[] => text.split(/\s+/).filter(Boolean);

/** Each word of a key gets that key's value. */
export function byWord<Value>(table: Readonly<Record<string, Value>>): ReadonlyMap<string, Value> {
  return new Map(Object.entries(table).flatMap(([words, value]) => wordsOf(words).map((word) => [word, value])));
}

/** A table of names, from runs of consecutive numbers. A `-` leaves a gap. */
export function numbered(runs: Readonly<Record<number, string>>, prefix = ""): ReadonlyMap<number, string> {
  const entries = Object.entries(runs).flatMap(([first, run]) =>
    run.split(/\s+/).flatMap((name, index) => (name === "-" ? [] : [[Number(first) + index, prefix + name] as const])),
  );
  return new Map(entries);
}

/** The only escapes are `\\` and `\XX`; any other backslash stands for itself. */
export function unescape(bytes: Uint8Array): Uint8Array {
  if (!bytes.includes(BACKSLASH)) return bytes;
  const plain = new Uint8Array(bytes.length);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    let byte = bytes[at];
    if (byte === BACKSLASH) {
      const digits = String.fromCharCode(bytes[at + 1], bytes[at + 2]);
      if (bytes[at + 1] === BACKSLASH) at++;
      else if (/^[\da-f]{2}$/i.test(digits)) [byte, at] = [parseInt(digits, 16), at + 2];
    }
    plain[length++] = byte;
  }
  return plain.subarray(0, length);
}

/** What a name or string says, with or without its quotes. */
export function unquote(text: string): string {
  return decodeName(unescape(encodeName(text.replace(/^"|"$/g, ""))));
}

/** Linkage, `dso_local`, visibility and DLL storage, each with a space after it. What LLVM infers is left out. */
export function qualifiersText(symbol: Pick<ModuleSymbol, "kind" | "isDefined" | "linkage" | "qualifiers">): string {
  const { kind, isDefined, linkage, qualifiers } = symbol;
  let text = linkage !== "external" || (kind === "variable" && !isDefined) ? `${linkage} ` : "";
  if (isLocal(linkage)) return text;
  if (qualifiers.isDsoLocal && !impliesDsoLocal(linkage, qualifiers.visibility)) text += "dso_local ";
  if (qualifiers.visibility !== "default") text += `${qualifiers.visibility} `;
  return qualifiers.dllStorage ? `${text}${qualifiers.dllStorage} ` : text;
}

/** The clause of a symbol that is in this comdat. */
export function comdatClause({ kind, name }: Pick<ModuleSymbol, "kind" | "name">, comdat: Comdat | undefined): string {
  if (!comdat) return "";
  return `${kind === "function" ? "" : ","} comdat${comdat.name === name ? "" : `($${nameText(comdat.name)})`}`;
}

export function comdatLine({ name, selection }: Comdat): string {
  return `$${nameText(name)} = comdat ${selection}\n`;
}
