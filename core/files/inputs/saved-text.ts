import { withUnixLines } from "../../module/bytes.ts";
import { startsWith } from "../containers/container.ts";

const NEWLINE = 0x0a;

/**
 * Text as Windows tools save it, made the same as clean text: UTF-8 without a byte-order mark, lines ending in `\n`.
 * Clean text is returned as it is, after a look at its first line.
 */
export function cleanText(saved: Uint8Array): Uint8Array {
  return withUnixLines(withoutMark(saved));
}

export function decodeText(saved: Uint8Array): string {
  return new TextDecoder().decode(cleanText(saved));
}

/** Each with its newline. */
export function* linesOf(text: Uint8Array): Generator<Uint8Array> {
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = text.indexOf(NEWLINE, start) + 1 || text.length;
    yield text.subarray(start, end);
  }
}

function withoutMark(bytes: Uint8Array): Uint8Array {
  if (startsWith(bytes, "\xef\xbb\xbf")) return bytes.subarray(3);
  const encoding = startsWith(bytes, "\xff\xfe") ? "utf-16le" : startsWith(bytes, "\xfe\xff") ? "utf-16be" : undefined;
  // A symbol file may start with any bytes, but unlike UTF-16 it holds no zero.
  return encoding && bytes.includes(0) ? new TextEncoder().encode(new TextDecoder(encoding).decode(bytes)) : bytes;
}
