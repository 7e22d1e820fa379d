// How printed code mentions symbols, for whoever makes links of the mentions.

import { unquote } from "../module/spelling.ts";

/** A mention of a symbol: plain, numbered or in quotes. */
export const MENTION = /@(?:[-\w$.]+|"[^"]*")/;

/** A symbol without a name goes by a number. */
export function readMention(mention: string): { name: string } | { number: string } {
  if (/^@\d+$/.test(mention)) return { number: mention.slice(1) };
  return { name: unquote(mention.slice(1)) };
}

/** The numbers by which the text mentions symbols, in its order. */
export function numbersIn(text: string): string[] {
  return text.match(/(?<=@)\d+\b/g) ?? [];
}
