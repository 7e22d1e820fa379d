import { isDigit } from "./cursor.ts";
import type { Parser } from "./parser.ts";
import { list, type Node, phrase, type Printable, word } from "./tree.ts";
import { parseQualifiers } from "./types.ts";
import { LITERAL_SUFFIXES, OPERATORS, PRECEDENCE, type Operator } from "./vocabulary.ts";

const binding = (precedence: number, ...parts: Printable[]): Node => ({ kind: "phrase", parts, precedence });
const parenthesized = (...parts: Printable[]): Node => list("(", [phrase(...parts)], ")");
const expansion = (pattern: Node): Node => ({ kind: "expansion", pattern });

/** In parentheses, if it binds less tightly than `loosest`. */
function operand(node: Node, loosest: number): Node {
  return "precedence" in node && node.precedence > loosest ? parenthesized(node) : node;
}

function expressions(parser: Parser, end = "E"): Node[] {
  return parser.until(end, () => operand(parser.expression(), PRECEDENCE.assignment));
}

export function parseExpression(parser: Parser): Node {
  const global = parser.eat("gs") ? "::" : "";
  const code = parser.code();
  if (code[0] === "L") return parseLiteral(parser);
  if (code[0] === "T") return parser.templateParameter();
  if (code === "fp" || (code === "fL" && isDigit(parser.peek(2)))) return functionParameter(parser);
  if (isDigit(code) || code === "sr" || code === "on" || code === "dn") return unresolvedName(parser, global);
  if (parser.eat("u")) return vendorExpression(parser);
  parser.at += 2;
  const operator = OPERATORS.get(code);
  if (operator) return operation(parser, operator, code, global);
  switch (code) {
    case "cv": {
      const { inConversion } = parser;
      parser.inConversion = true;
      const type = parser.type();
      parser.inConversion = inConversion;
      const values = parser.eat("_") ? expressions(parser) : [parser.expression()];
      return binding(PRECEDENCE.cast, parenthesized(type), list("(", values, ")"));
    }
    case "tl":
      return phrase(parser.type(), initializers(parser));
    case "il":
      return initializers(parser);
    case "di":
    case "dx":
    case "dX":
      return designated(parser, code);
    case "sp":
      return expansion(parser.expression());
    case "sZ":
      return parser.peek() === "T"
        ? phrase("sizeof...", parenthesized(expansion(parser.expression())))
        : phrase("sizeof... ", parenthesized(parser.expression()));
    case "sP":
      return phrase("sizeof... ", list("(", parser.argumentsToEnd(), ")"));
    case "tw":
      return phrase("throw ", parser.expression());
    case "tr":
      return word("throw");
    case "fl":
    case "fr":
    case "fL":
    case "fR":
      return fold(parser, code);
    case "rq":
    case "rQ":
      return requirements(parser, code);
    case "so":
      return subobject(parser);
    default:
      return parser.fail();
  }
}

function operation(parser: Parser, { symbol, form, precedence }: Operator, code: string, global: string): Node {
  const next = (loosest: number): Node => operand(parser.expression(), loosest);
  switch (form) {
    case "binary": {
      const assigns = precedence === PRECEDENCE.assignment;
      const left = next(assigns ? PRECEDENCE.and : precedence);
      const right = next(assigns ? precedence : precedence - 1);
      const expression = binding(precedence, left, symbol === "," ? ", " : ` ${symbol} `, right);
      return symbol === ">" || symbol === ">>" ? { kind: "greater", expression, precedence } : expression;
    }
    case "prefix":
      return binding(precedence, symbol, next(precedence - 1));
    case "step":
      return parser.eat("_")
        ? binding(precedence, symbol, next(precedence - 1))
        : binding(precedence, next(precedence), symbol);
    case "access":
      return binding(precedence, next(precedence), symbol, next(precedence - 1));
    case "index":
      return binding(precedence, next(precedence - 1), list("[", [parser.expression()], "]"));
    case "call": {
      const callee = code === "cp" ? parenthesized(parser.expression()) : parser.expression();
      return binding(precedence, callee, list("(", expressions(parser), ")"));
    }
    case "conditional":
      return binding(precedence, next(precedence - 1), " ? ", parser.expression(), " : ", next(PRECEDENCE.assignment));
    case "new": {
      const placement = expressions(parser, "_");
      const type = parser.type();
      parser.eat("pi");
      const optional = (items: Node[]): Printable => (items.length > 0 ? list("(", items, ")") : "");
      return binding(precedence, global, symbol, optional(placement), " ", type, optional(expressions(parser)));
    }
    case "delete":
      return binding(precedence, global, symbol, " ", parser.expression());
    case "named cast":
      return binding(precedence, symbol, list("<", [parser.type()], ">"), parenthesized(parser.expression()));
    case "of type":
    case "of value":
      return binding(precedence, symbol, " ", parenthesized(form === "of type" ? parser.type() : parser.expression()));
  }
}

function functionParameter(parser: Parser): Node {
  if (parser.eat("fpT")) return word("this");
  parser.at++;
  if (parser.eat("L")) parser.digits();
  parser.expect("p");
  parseQualifiers(parser);
  const number = parser.digits();
  parser.expect("_");
  return word(`fp${number}`);
}

function vendorExpression(parser: Parser): Node {
  return binding(PRECEDENCE.postfix, parser.sourceName(), list("(", parser.argumentsToEnd(), ")"));
}

function initializers(parser: Parser): Node {
  return list("{", expressions(parser), "}");
}

function designated(parser: Parser, code: string): Node {
  const place =
    code === "di"
      ? phrase(".", parser.sourceName())
      : phrase("[", parser.expression(), code === "dX" ? phrase(" ... ", parser.expression()) : "", "]");
  return phrase(place, /d[ixX]/.test(parser.code()) ? "" : " = ", parser.expression());
}

function fold(parser: Parser, code: string): Node {
  const { symbol } = OPERATORS.get(parser.code()) ?? parser.fail();
  parser.at += 2;
  const pack = (): Node => parenthesized(expansion(parser.expression()));
  const initial = (): Node => operand(parser.expression(), PRECEDENCE.cast);
  if (code === "fl") return parenthesized(`... ${symbol} `, pack());
  if (code === "fr") return parenthesized(pack(), ` ${symbol} ...`);
  const dots = ` ${symbol} ... ${symbol} `;
  return code === "fL" ? parenthesized(initial(), dots, pack()) : parenthesized(pack(), dots, initial());
}

function requirements(parser: Parser, code: string): Node {
  const types = code === "rQ" ? parser.until("_", () => parser.type()) : undefined;
  const params = types ? list(" (", types, ")") : "";
  const parts = parser.until("E", (): Node => {
    if (parser.eat("T")) return phrase(" typename ", parser.type(), ";");
    if (parser.eat("Q")) return phrase(" requires ", parser.expression(), ";");
    parser.expect("X");
    const value = parser.expression();
    const noexcept = parser.eat("N") ? " noexcept" : "";
    const result = parser.eat("R") ? phrase(" -> ", parser.name()) : "";
    return phrase(" ", noexcept || result ? list("{", [value], "}") : value, noexcept, result, ";");
  });
  return phrase("requires", params, list(" {", [{ kind: "phrase", parts, precedence: 0 }], " }"));
}

function subobject(parser: Parser): Node {
  const type = parser.type();
  const object = parser.expression();
  const offset = /[n\d]/.test(parser.peek()) ? parser.integer() : "0";
  while (parser.eat("_")) parser.digits();
  parser.eat("p");
  parser.expect("E");
  return phrase(object, ".<", type, ` at offset ${offset}>`);
}

/** A name that depends on a template parameter, such as `T::value`. */
function unresolvedName(parser: Parser, global: string): Node {
  const withArguments = (name: Node): Node => (parser.peek() === "I" ? parser.instantiate(name) : name);
  const simple = (): Node => withArguments(parser.sourceName());
  const dependentType = (): Node => {
    if (parser.peek() === "S") return parser.substitution();
    if (parser.peek() === "T") return parser.remember(parser.templateParameter());
    return parser.peek() === "D" ? parser.remember(parser.decltype()) : parser.fail();
  };
  let path: Node[] = [];
  if (parser.eat("srN")) path = [withArguments(dependentType()), ...parser.until("E", simple)];
  else if (parser.eat("sr"))
    path = isDigit(parser.peek()) ? parser.until("E", simple) : [withArguments(dependentType())];

  if (isDigit(parser.peek())) path.push(simple());
  else if (parser.eat("dn")) path.push(phrase("~", isDigit(parser.peek()) ? simple() : dependentType()));
  else {
    parser.eat("on");
    path.push(withArguments(parser.operatorName()));
  }
  return phrase(
    global,
    path.reduce((scope, name) => ({ kind: "scoped", scope, name })),
  );
}

export function parseLiteral(parser: Parser): Node {
  parser.expect("L");
  const value = literalValue(parser);
  parser.expect("E");
  return value;
}

function literalValue(parser: Parser): Node {
  const code = parser.peek();
  const suffix = LITERAL_SUFFIXES.get(code);
  if (suffix !== undefined) {
    parser.at++;
    return { kind: "literal", value: parser.integer(), type: suffix };
  }
  if (parser.eat("b0")) return word("false");
  if (parser.eat("b1")) return word("true");
  if (parser.eat("_Z") || parser.eat("Z")) return parser.encoding();
  if (parser.eat("Dn0") || parser.eat("Dn")) return word("nullptr");
  if (parser.eat("f")) return word(`${hexFloat(parser, 4)}f`);
  if (parser.eat("d")) return word(hexFloat(parser, 8));
  if (code === "U") return phrase("[]", parser.lambda().declarator, "{...}");
  const type = parser.type();
  return code === "A" ? phrase('"<', type, '>"') : { kind: "literal", value: parser.integer(), type };
}

/** IEEE bits in hexadecimal, as C's `%a` prints their value. */
function hexFloat(parser: Parser, size: 4 | 8): string {
  const digits = parser.text.slice(parser.at, (parser.at += size * 2));
  if (!/^[\da-f]+$/.test(digits)) parser.fail();
  const view = new DataView(new ArrayBuffer(8));
  view.setBigUint64(0, BigInt(`0x${digits}`));
  if (size === 4) view.setFloat64(0, view.getFloat32(4));
  const sign = view.getInt8(0) < 0 ? "-" : "";
  const exponent = (view.getUint16(0) >> 4) & 0x7ff;
  const fraction = view.getBigUint64(0).toString(16).padStart(16, "0").slice(3).replace(/0+$/, "");
  if (exponent === 0x7ff) return sign + (fraction ? "nan" : "inf");
  const power = exponent > 0 ? exponent - 1023 : fraction ? -1022 : 0;
  return `${sign}0x${exponent > 0 ? 1 : 0}${fraction && `.${fraction}`}p${power < 0 ? "" : "+"}${power}`;
}
