// LLVM's names and strings are bytes, and must reach symbol files and sort keys unchanged. Nearly all are UTF-8.
// In one that is not, each byte above 127 is kept as a lone surrogate, which no valid text can hold.

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();
const ESCAPE = 0xdc00;

export function decodeName(bytes: Uint8Array): string {
  const name = decoder.decode(bytes);
  if (!name.includes("\ufffd")) return name;
  return Array.from(bytes, (byte) => String.fromCharCode(byte < 128 ? byte : ESCAPE + byte)).join("");
}

/** The inverse of `decodeName`, also for text with such names in it. */
export function encodeName(text: string): Uint8Array {
  if (!/\p{Surrogate}/u.test(text)) return encoder.encode(text);
  const bytesOf = (character: string): number[] =>
    /\p{Surrogate}/u.test(character) ? [character.charCodeAt(0) - ESCAPE] : [...encoder.encode(character)];
  return Uint8Array.from(Array.from(text, bytesOf).flat());
}

/** A string that compares as the name's unsigned bytes do; UTF-16 units would not. */
export function byteOrderKey(name: string): string {
  return /[^ -~]/.test(name) ? Array.from(encodeName(name), (byte) => String.fromCharCode(byte)).join("") : name;
}
