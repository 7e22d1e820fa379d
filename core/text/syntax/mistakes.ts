import { InputError } from "../../module/input-error.ts";
import { decodeName } from "../../module/name-bytes.ts";

export interface TextFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export const NEWLINE = 0x0a;

export function countLines(bytes: Uint8Array, start: number, end: number): number {
  const span = bytes.subarray(start, end);
  let count = 0;
  for (let at = span.indexOf(NEWLINE); at >= 0; at = span.indexOf(NEWLINE, at + 1)) count++;
  return count;
}

/** The column counts UTF-16 units, as editors do. */
export function mistakeAt({ name, bytes }: TextFile, offset: number, problem: string, hint: string): InputError {
  const lineStart = bytes.subarray(0, offset).lastIndexOf(NEWLINE) + 1;
  const line = countLines(bytes, 0, lineStart) + 1;
  let column = 1;
  for (let at = lineStart; at < offset; at++) column += bytes[at] >= 0xf0 ? 2 : (bytes[at] & 0xc0) === 0x80 ? 0 : 1;
  return new InputError(`${name}:${line}:${column}: ${problem}`, { hint, position: { line, column } });
}

/** A piece of the input that is short and harmless enough for a message. */
export function excerpt(bytes: Uint8Array, start: number, end: number): string {
  const shown = Math.min(end, start + 80);
  return decodeName(bytes.subarray(start, shown)).replace(/[\p{Cc}\p{Cs}]/gu, "\ufffd") + (shown < end ? "…" : "");
}

/** "Did you mean …? " if a candidate is a slip of the finger away, else nothing. */
export function suggestion(typed: string, candidates: Iterable<string>): string {
  let best = "";
  let least = typed.length > 4 ? 3 : 2;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) >= least) continue;
    const distance = editDistance(typed, candidate);
    if (distance < least) [best, least] = [candidate, distance];
  }
  return best && `Did you mean ${best}? `;
}

/** Swapping two neighbours counts as one edit. */
function editDistance(a: string, b: string): number {
  let before: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swap = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? before[j - 2] + 1 : Infinity;
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1), swap);
    }
    [before, above] = [above, row];
  }
  return above[b.length];
}
