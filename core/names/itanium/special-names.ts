// What the compiler makes for a type, variable or function: tables, guards and thunks.

import type { Parser } from "./parser.ts";
import { type Node, phrase } from "./tree.ts";
import { SPECIAL_OBJECTS, SPECIAL_TYPES } from "./vocabulary.ts";

export function parseSpecialName(parser: Parser): Node {
  const special = (words: string, target: Node): Node => ({ kind: "special", prefix: `${words} `, target });
  const code = parser.code();
  parser.at += 2;
  if (SPECIAL_TYPES.has(code)) return special(SPECIAL_TYPES.get(code)!, parser.type());
  if (SPECIAL_OBJECTS.has(code)) {
    const object = parser.name();
    if (code === "GR" && parser.peek()) parser.index(36);
    return special(SPECIAL_OBJECTS.get(code)!, object);
  }
  switch (code) {
    case "TA":
      return special("template parameter object for", parser.templateArgument());
    case "TC": {
      const derived = parser.type();
      parser.integer();
      parser.expect("_");
      return special("construction vtable for", phrase(parser.type(), "-in-", derived));
    }
    case "Tc":
      skipCallOffset(parser);
      skipCallOffset(parser);
      return special("covariant return thunk to", parser.encoding());
    case "Th":
    case "Tv":
      parser.at--;
      skipCallOffset(parser);
      return special(code === "Tv" ? "virtual thunk to" : "non-virtual thunk to", parser.encoding());
    default:
      return parser.fail();
  }
}

function skipCallOffset(parser: Parser): void {
  for (let count = parser.eat("v") ? 2 : parser.eat("h") ? 1 : parser.fail(); count > 0; count--) {
    parser.integer();
    parser.expect("_");
  }
}
