import { InputError } from "../../module/input-error.ts";
import type { PropertySet, PropertyValue } from "../../split/split.ts";

// A string of bits is its length as 64 bits and then its bytes, six bits to a character. It looks like Base64, but the
// lowest bit comes first and nothing pads it.
const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const LENGTH_BYTES = 8;

function encode({ bits, bytes }: Exclude<PropertyValue, number>): string {
  let text = "";
  let pending = 0;
  let count = 0;
  for (let i = -LENGTH_BYTES; i < bytes.length; i++) {
    const byte = i >= 0 ? bytes[i] : i < -4 ? (bits >>> (8 * (i + LENGTH_BYTES))) & 255 : 0;
    for (pending |= byte << count, count += 8; count >= 6; pending >>= 6, count -= 6) text += ALPHABET[pending & 63];
  }
  return count > 0 ? text + ALPHABET[pending] : text;
}

function decode(text: string): PropertyValue {
  const all = new Uint8Array(Math.floor((text.length * 6) / 8));
  let [pending, count, length] = [0, 0, 0];
  for (const character of text) {
    pending |= ALPHABET.indexOf(character) << count;
    for (count += 6; count >= 8; pending >>= 8, count -= 8) all[length++] = pending;
  }
  const bytes = all.slice(LENGTH_BYTES);
  return { bits: Math.min(new DataView(all.buffer).getUint32(0, true), bytes.length * 8), bytes };
}

/** The text of a `.prop` file. */
export function writeProperties(sets: readonly PropertySet[]): string {
  let text = "";
  for (const { name, values } of sets) {
    text += `[${name}]\n`;
    for (const [key, value] of values)
      text += typeof value === "number" ? `${key}=1|${value}\n` : `${key}=2|${encode(value)}\n`;
  }
  return text;
}

export function readProperties(path: string, text: string): PropertySet[] {
  const sets: { name: string; values: Map<string, PropertyValue> }[] = [];
  text.split(/\r?\n/).forEach((line, index) => {
    const [, key, number, bits] = /^(.*)=(?:1\|(\d+)|2\|([A-Za-z\d+/]{11,}))$/.exec(line) ?? [];
    const set = sets.at(-1);
    if (set && key !== undefined) set.values.set(key, bits ? decode(bits) : Number(number));
    else if (/^\[.*\]$/.test(line)) sets.push({ name: line.slice(1, -1), values: new Map() });
    else if (line !== "") {
      throw new InputError(`${path}, line ${index + 1}: this is neither a [set] nor a property of one.`, {
        hint: "Open the .prop files as sycl-post-link wrote them.",
      });
    }
  });
  return sets;
}
