import { decodeName, encodeName } from "../../module/name-bytes.ts";

export const BACKSLASH = 0x5c;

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
