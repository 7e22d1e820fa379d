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

function escape(text: string, special: RegExp): string {
  const hex = (byte: number): string => `\\${byte.toString(16).toUpperCase().padStart(2, "0")}`;
  return text.replace(special, (run) => Array.from(encodeName(run), hex).join(""));
}

export function quote(text: string): string {
  return `"${escape(text, /[^ !#-[\]-~]+/g)}"`;
}

/** The name of a symbol, type or comdat, as it follows its sigil. */
export function spellName(name: string): string {
  return /^[a-zA-Z._-][\w.-]*$/.test(name) ? name : quote(name);
}

/** The name of a metadata list or attachment, with its `!`. Such names have escapes but no quotes. */
export function spellMetadataName(name: string): string {
  return `!${escape(name, /^\d|[^\w.$-]+/g)}`;
}
