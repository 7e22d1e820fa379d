import { isDigit } from "./cursor.ts";
import type { Parser } from "./parser.ts";
import { list, type Node, phrase, type Printable, word } from "./tree.ts";
import { BUILTIN_TYPES, keywordBit } from "./vocabulary.ts";

const [CONST_BIT, FLOAT16_BIT] = ["const", "_Float16"].map(keywordBit);

export function parseType(parser: Parser): Node {
  const next = parser.peek();
  if (next === "N") return parser.remember(parser.name());
  if (next === "S" && parser.peek(1) !== "t") {
    const known = parser.substitution();
    return takesArguments(parser) ? parser.remember(parser.instantiate(known)) : known;
  }
  const code = next === "D" ? parser.code() : next;
  const builtin = BUILTIN_TYPES.get(code);
  if (builtin) {
    parser.at += code.length;
    parser.keywords |= builtin.bit;
    return builtin.node;
  }
  if (parser.eat("DF16b")) return word("std::bfloat16_t");
  if (parser.eat("DF")) {
    const bits = parser.digits();
    parser.expect("_");
    if (bits === "16") parser.keywords |= FLOAT16_BIT;
    return word(`_Float${bits}`);
  }
  if (parser.eat("Dk")) return phrase(parser.name(), " auto");
  if (parser.eat("DK")) return phrase(parser.name(), " decltype(auto)");
  return parser.remember(compoundType(parser, code));
}

function takesArguments(parser: Parser): boolean {
  return parser.peek() === "I" && !parser.inConversion;
}

const ELABORATIONS = new Map([
  ["s", "struct "],
  ["u", "union "],
  ["e", "enum "],
]);

function compoundType(parser: Parser, code: string): Node {
  switch (code) {
    case "P":
    case "R":
    case "O":
      parser.at++;
      return { kind: "pointer", target: parser.type(), sigil: code === "P" ? "*" : code === "R" ? "&" : "&&" };
    case "r":
    case "V":
    case "K":
    case "U":
    case "F":
    case "Do":
    case "DO":
    case "Dw":
    case "Dx":
      return qualifiedType(parser);
    case "T": {
      const elaboration = ELABORATIONS.get(parser.peek(1));
      if (elaboration) {
        parser.at += 2;
        return phrase(elaboration, parser.name());
      }
      const parameter = parser.templateParameter();
      return takesArguments(parser) ? parser.instantiate(parser.remember(parameter)) : parameter;
    }
    case "A": {
      parser.at++;
      const size = dimension(parser);
      return { kind: "array", element: parser.type(), size };
    }
    case "M": {
      parser.at++;
      const owner = parser.type();
      return { kind: "member pointer", target: parser.type(), owner };
    }
    case "C":
    case "G":
      parser.at++;
      return phrase(parser.type(), code === "C" ? " complex" : " imaginary");
    case "u": {
      parser.at++;
      const name = parser.sourceName();
      return parser.eat("I") ? phrase(name, list("(", parser.argumentsToEnd(), ")")) : name;
    }
    case "Dt":
    case "DT":
      return parser.decltype();
    case "Dp":
      parser.at += 2;
      return { kind: "expansion", pattern: parser.type() };
    case "Dv": {
      parser.at += 2;
      const size = dimension(parser);
      return phrase(parser.type(), " vector[", size, "]");
    }
    case "DB":
    case "DU":
      parser.at += 2;
      return phrase(code === "DU" ? "unsigned " : "", "_BitInt(", dimension(parser), ")");
    default:
      return parser.name();
  }
}

function dimension(parser: Parser): Printable {
  const size = isDigit(parser.peek()) || parser.peek() === "_" ? parser.digits() : parser.expression();
  parser.expect("_");
  return size;
}

export function parseQualifiers(parser: Parser): string {
  const restrict = parser.eat("r") ? " restrict" : "";
  const volatile = parser.eat("V") ? " volatile" : "";
  if (!parser.eat("K")) return volatile + restrict;
  parser.keywords |= CONST_BIT;
  return ` const${volatile}${restrict}`;
}

/** All qualifiers of a type, address spaces such as `U3AS4` among them, make one substitution. */
function qualifiedType(parser: Parser): Node {
  if (parser.eat("U")) {
    parser.enter();
    const name = parser.sourceName();
    const qualifier = parser.peek() === "I" ? parser.instantiate(name) : name;
    return parser.leave(phrase(/[UrVK]/.test(parser.peek()) ? qualifiedType(parser) : parser.type(), " ", qualifier));
  }
  const qualifiers = parseQualifiers(parser);
  const isFunction = parser.peek() === "F" || (parser.peek() === "D" && /[oOwx]/.test(parser.peek(1)));
  return isFunction ? functionType(parser, qualifiers) : { kind: "qualified", target: parser.type(), qualifiers };
}

function functionType(parser: Parser, qualifiers: string): Node {
  let exceptions: Printable = "";
  if (parser.eat("Do")) exceptions = " noexcept";
  else if (parser.eat("DO")) exceptions = parser.listToEnd(" noexcept(", () => parser.expression(), ")");
  else if (parser.eat("Dw")) exceptions = parser.listToEnd(" throw(", () => parser.type(), ")");
  parser.eat("Dx");
  parser.expect("F");
  parser.eat("Y");
  const result = parser.type();
  const params: Node[] = [];
  for (;;) {
    const reference = parser.eat("E") ? "" : parser.eat("RE") ? " &" : parser.eat("OE") ? " &&" : undefined;
    if (reference !== undefined)
      return { kind: "function", result, params, trailer: phrase(qualifiers, reference, exceptions) };
    if (!parser.eat("v")) params.push(parser.type());
  }
}
