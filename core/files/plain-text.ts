import { startsWith } from "./containers/container.ts";

const [RETURN, NEWLINE] = [13, 10];

/**
 * Text as Windows tools save it, made the same as clean text: UTF-8 without a byte-order mark, lines ending in `\n`.
 * Clean text is returned as it is, after a look at its first line.
 */
export function plainText(saved: Uint8Array): Uint8Array {
  const bytes = withoutMark(saved);
  if (bytes[bytes.indexOf(NEWLINE) - 1] !== RETURN) return bytes;
  const plain = new Uint8Array(bytes.length);
  let length = 0;
  for (let index = 0; index < bytes.length; index++)
    if (bytes[index] !== RETURN || bytes[index + 1] !== NEWLINE) plain[length++] = bytes[index];
  return plain.subarray(0, length);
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
