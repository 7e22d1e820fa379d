// The classes of `std` that have a substitution of their own, such as `Ss`.

import { type Node, word } from "./tree.ts";
import { ABBREVIATIONS } from "./vocabulary.ts";

export const STD = word("std");

const inStd = (name: string): Node => ({ kind: "scoped", scope: STD, name: word(name) });

export const ABBREVIATED = new Map([...ABBREVIATIONS].map(([letter, name]) => [letter, inStd(name)]));

const SPELLED_OUT = new Map(
  ["s", "i", "o", "d"].map((letter): [Node, Node] => {
    const args = ["char", "std::char_traits<char>", ...(letter === "s" ? ["std::allocator<char>"] : [])].map(word);
    return [ABBREVIATED.get(letter)!, { kind: "template", name: inStd(`basic_${ABBREVIATIONS.get(letter)}`), args }];
  }),
);

/** A constructor is named after its class, never after a typedef such as `std::string`. */
export function spelledOut(scope: Node): Node {
  return SPELLED_OUT.get(scope) ?? scope;
}
