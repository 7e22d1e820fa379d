import { Cursor, isDigit } from "./cursor.ts";
import { parseExpression, parseLiteral } from "./expressions.ts";
import { parseSpecialName } from "./special-names.ts";
import {
  ifReadable,
  type Lambda,
  list,
  type Node,
  phrase,
  type Printable,
  type TemplateParameter,
  word,
} from "./tree.ts";
import { parseQualifiers, parseType } from "./types.ts";
import { ABBREVIATED, keywordBit, OPERATORS, SPELLED_OUT, STD } from "./vocabulary.ts";

export interface ParsedName {
  readonly tree: Node;
  /** What a compiler pass appended, such as `.esimd` or `.1`. */
  readonly suffix: string;
  /** Which of `KEYWORDS` its text has. */
  readonly keywords: number;
}

/** Undefined for a name that is not mangled, or not readable. */
export function parse(name: string): ParsedName | undefined {
  if (!name.startsWith("_Z")) return undefined;
  return ifReadable(() => {
    const parser = new Parser(name);
    parser.expect("_Z");
    const tree = parser.encoding();
    const suffix = name.slice(parser.at);
    if (suffix && suffix[0] !== ".") parser.fail();
    return { tree, suffix, keywords: parser.keywords };
  });
}

/** What a function's name says about the signature after it. */
interface Signature {
  isTemplate: boolean;
  hasNoResult: boolean;
  hasExplicitThis: boolean;
  qualifiers: string;
}

const AUTO = word("auto");
const [STD_BIT, LAMBDA_BIT, OPERATOR_BIT] = ["std", "lambda", "operator"].map(keywordBit);

/** The grammar of names, with the tables that a name refers back to. Types, expressions and special names have their own files. */
export class Parser extends Cursor {
  readonly substitutions: Node[] = [];
  keywords = 0;
  /** In the type of a conversion operator, template arguments are the operator's own. */
  inConversion = false;
  /** The arguments that template parameters stand for, by nesting level. */
  private levels: Node[][] = [];
  /** The level at which an unknown parameter is the `auto` of a generic lambda. */
  private lambdaLevel = -1;
  private inConstraint = false;
  private refersForward = false;
  private forward: [TemplateParameter, number][] = [];
  private invented: Record<string, number> = {};

  type(): Node {
    this.enter();
    return this.leave(parseType(this));
  }

  expression(): Node {
    this.enter();
    return this.leave(parseExpression(this));
  }

  /** Makes a node available to later substitutions. */
  remember(node: Node): Node {
    this.substitutions.push(node);
    return node;
  }

  encoding(): Node {
    this.enter();
    const outer = this.levels;
    this.levels = [];
    const node = this.peek() === "T" || this.peek() === "G" ? parseSpecialName(this) : this.functionOrVariable();
    this.levels = outer;
    return this.leave(node);
  }

  private endsEncoding(): boolean {
    const next = this.peek();
    return next === "" || next === "E" || next === "." || next === "_";
  }

  private functionOrVariable(): Node {
    const signature = { isTemplate: false, hasNoResult: false, hasExplicitThis: false, qualifiers: "" };
    const pending = this.forward.length;
    const name = this.name(signature);
    while (this.forward.length > pending) {
      const [parameter, index] = this.forward.pop()!;
      parameter.argument = this.levels[0]?.[index] ?? this.fail();
    }
    if (this.endsEncoding()) return name;

    let trailer: Printable = signature.qualifiers;
    if (this.eat("Ua9enable_ifI")) trailer = phrase(trailer, list(" [enable_if:", this.argumentsToEnd(), "]"));
    const result = signature.isTemplate && !signature.hasNoResult ? this.type() : undefined;
    const params: Node[] = [];
    if (!this.eat("v")) {
      do params.push(this.type());
      while (!this.endsEncoding() && this.peek() !== "Q");
      if (signature.hasExplicitThis) params[0] = phrase("this ", params[0]);
    }
    if (this.peek() === "Q") trailer = phrase(trailer, this.requiresClause());
    return { kind: "encoding", name, result, params, trailer };
  }

  /** `signature` is given for the name of the function or variable being encoded. */
  name(signature?: Signature): Node {
    if (this.eat("N")) return this.nestedName(signature);
    if (this.eat("Z")) return this.localName(signature);
    if (this.peek() === "S" && this.peek(1) !== "t") return this.instantiate(this.substitution(), signature);
    const name = this.unqualifiedName(this.peek() === "S" ? this.substitution() : undefined, signature);
    return this.peek() === "I" ? this.instantiate(this.remember(name), signature) : name;
  }

  private nestedName(signature?: Signature): Node {
    const hasExplicitThis = this.eat("H");
    const qualifiers = parseQualifiers(this) + (this.eat("O") ? " &&" : this.eat("R") ? " &" : "");
    if (signature) {
      signature.hasExplicitThis = hasExplicitThis;
      signature.qualifiers = qualifiers;
    }
    let name = this.peek() === "S" ? this.substitution() : undefined;
    for (;;) {
      const next = this.peek();
      if (signature) signature.isTemplate = false;
      if (next === "I") name = this.instantiate(name ?? this.fail(), signature);
      else if (!name && next === "T") name = this.templateParameter();
      else if (!name && next === "D" && "tT".includes(this.peek(1))) name = this.decltype();
      else name = this.unqualifiedName(name, signature);
      this.eat("M");
      if (this.eat("E")) return name;
      this.remember(name);
    }
  }

  private localName(signature?: Signature): Node {
    const scope = this.encoding();
    this.expect("E");
    this.enter();
    const outer = this.levels;
    this.levels = [];
    if (this.eat("d")) this.index(10);
    const name = this.eat("s") ? word("string literal") : this.name(signature);
    if (!signature) this.levels = outer;
    this.skipDiscriminator();
    return this.leave({ kind: "scoped", scope, name });
  }

  private skipDiscriminator(): void {
    if (this.peek() !== "_" && !isDigit(this.peek())) return;
    const discriminator = /_\d|__\d+_|\d+$/y;
    discriminator.lastIndex = this.at;
    if (discriminator.test(this.text)) this.at = discriminator.lastIndex;
  }

  private unqualifiedName(scope: Node | undefined, signature?: Signature): Node {
    let name: Node;
    const isFriend = scope !== undefined && this.eat("F");
    this.eat("L");
    const next = this.peek();
    if (isDigit(next)) name = this.sourceName();
    else if (next === "U") name = this.unnamedType(signature);
    else if (this.eat("DC")) name = this.listToEnd("[", () => this.sourceName(), "]");
    else if (next === "C" || next === "D") {
      scope = scope ? (SPELLED_OUT.get(scope) ?? scope) : this.fail();
      this.at++;
      const isInherited = this.eat("I");
      if (!isDigit(this.peek())) this.fail();
      this.at++;
      if (signature) signature.hasNoResult = true;
      if (isInherited) this.name(signature);
      name = word((next === "D" ? "~" : "") + className(scope));
    } else name = this.operatorName(signature);
    name = this.abiTags(name);
    if (isFriend) name = phrase("friend ", name);
    return scope ? { kind: "scoped", scope, name } : name;
  }

  sourceName(): Node {
    const text = this.identifier();
    if (text[0] === "_" && text.startsWith("_GLOBAL__N")) return word("(anonymous namespace)");
    return { kind: "word", text, isIdentifier: true };
  }

  private abiTags(name: Node): Node {
    while (this.eat("B")) name = { kind: "tagged", name, tag: this.identifier() };
    return name;
  }

  operatorName(signature?: Signature): Node {
    this.keywords |= OPERATOR_BIT;
    const code = this.code();
    this.at += 2;
    if (code === "li") return phrase('operator"" ', this.sourceName());
    if (/v\d/.test(code)) return phrase("operator ", this.sourceName());
    if (code !== "cv") {
      const { symbol } = OPERATORS.get(code) ?? this.fail();
      return word(/^\w/.test(symbol) ? `operator ${symbol}` : `operator${symbol}`);
    }
    const { inConversion, refersForward } = this;
    this.inConversion = true;
    this.refersForward ||= signature !== undefined;
    const type = this.type();
    this.inConversion = inConversion;
    this.refersForward = refersForward;
    if (signature) signature.hasNoResult = true;
    return phrase("operator ", type);
  }

  private unnamedType(signature?: Signature): Node {
    if (signature) this.levels = [];
    if (this.peek(1) === "l") return this.lambda();
    const isBlock = this.eat("Ub");
    if (!isBlock) this.expect("Ut");
    const number = this.digits();
    this.expect("_");
    return word(isBlock ? "'block-literal'" : `'unnamed${number}'`);
  }

  lambda(): Lambda {
    this.expect("Ul");
    this.keywords |= LAMBDA_BIT;
    const { lambdaLevel, levels } = this;
    const own: Node[] = [];
    this.lambdaLevel = levels.length;
    this.levels = [...levels, own];
    const declarations: Node[] = [];
    while (this.declaresParameter()) declarations.push(this.parameterDeclaration(own));
    if (declarations.length === 0) this.levels = levels;
    const before = this.peek() === "Q" ? phrase(this.requiresClause(), " ") : "";
    const params: Node[] = [];
    if (!this.eat("v")) while (this.peek() !== "E" && this.peek() !== "Q") params.push(this.type());
    const after = this.peek() === "Q" ? this.requiresClause() : "";
    this.expect("E");
    const number = this.digits();
    this.expect("_");
    this.lambdaLevel = lambdaLevel;
    this.levels = levels;
    const header = declarations.length > 0 ? list("<", declarations, ">") : "";
    return { kind: "lambda", number, params, declarator: phrase(header, before, list("(", params, ")"), after) };
  }

  private declaresParameter(): boolean {
    return this.peek() === "T" && /[yptnk]/.test(this.peek(1));
  }

  /** The ABI drops the names of a lambda's template parameters, so they are made up: `$T`, `$T0`, `$N`. */
  private parameterDeclaration(level: Node[], ellipsis = ""): Node {
    const invent = (stem: string): Node => {
      const count = this.invented[stem] ?? 0;
      this.invented[stem] = count + 1;
      level.push(word(count === 0 ? stem : stem + (count - 1)));
      return phrase(ellipsis, level.at(-1)!);
    };
    this.enter();
    if (this.eat("Tp")) return this.leave(this.parameterDeclaration(level, "..."));
    if (this.eat("Ty")) return this.leave(phrase("typename ", invent("$T")));
    if (this.eat("Tk")) {
      const concept = this.constrained(() => this.name());
      return this.leave(phrase(concept, " ", invent("$T")));
    }
    if (this.eat("Tn")) {
      const name = invent("$N");
      return this.leave(phrase(this.type(), " ", name));
    }
    this.expect("Tt");
    const name = invent("$TT");
    const { levels } = this;
    const own: Node[] = [];
    this.levels = [...levels, own];
    const declarations: Node[] = [];
    while (this.declaresParameter()) declarations.push(this.parameterDeclaration(own));
    const clause = this.peek() === "Q" ? this.requiresClause() : "";
    this.expect("E");
    this.levels = levels;
    return this.leave(phrase(list("template<", declarations, ">"), " typename ", name, clause));
  }

  private requiresClause(): Node {
    this.expect("Q");
    const clause = this.constrained(() => this.expression());
    return phrase(" requires ", clause);
  }

  private constrained(read: () => Node): Node {
    const { inConstraint } = this;
    this.inConstraint = true;
    const node = read();
    this.inConstraint = inConstraint;
    return node;
  }

  substitution(): Node {
    this.at++;
    const next = this.peek();
    if (next.charCodeAt(0) < 97) return this.substitutions[this.index(36)] ?? this.fail();
    this.at++;
    this.keywords |= STD_BIT;
    if (next === "t") return STD;
    const name = ABBREVIATED.get(next) ?? this.fail();
    return this.peek() === "B" ? this.remember(this.abiTags(name)) : name;
  }

  templateParameter(): Node {
    const start = this.at++;
    const level = this.eat("L") ? this.index(10) : 0;
    const index = this.index(10);
    // A constraint counts the levels of enclosing templates, which the name does not record.
    if (this.inConstraint) return { kind: "parameter", argument: word(this.text.slice(start, this.at - 1)) };
    const parameter: TemplateParameter = { kind: "parameter", argument: undefined };
    if (this.refersForward && level === 0) this.forward.push([parameter, index]);
    else parameter.argument = this.levels[level]?.[index] ?? (level === this.lambdaLevel ? AUTO : this.fail());
    return parameter;
  }

  /** `name` with the template arguments that come next. */
  instantiate(name: Node, signature?: Signature): Node {
    this.expect("I");
    const args: Node[] = [];
    if (signature) {
      this.levels = [args];
      signature.isTemplate = true;
    }
    while (!this.eat("E")) {
      if (this.peek() === "Q") this.requiresClause();
      else args.push(this.templateArgument());
    }
    return { kind: "template", name, args };
  }

  /** The items up to the next `E`, between brackets. */
  listToEnd(open: string, item: () => Node, close: string): Node {
    return list(open, this.until("E", item), close);
  }

  argumentsToEnd(): Node[] {
    return this.until("E", () => this.templateArgument());
  }

  templateArgument(): Node {
    while (this.declaresParameter()) this.parameterDeclaration([]);
    this.enter();
    switch (this.peek()) {
      case "L":
        return this.leave(parseLiteral(this));
      case "J":
        this.at++;
        return this.leave({ kind: "pack", items: this.argumentsToEnd() });
      case "X": {
        this.at++;
        const value = this.expression();
        this.expect("E");
        return this.leave(value);
      }
      default:
        return this.leave(parseType(this));
    }
  }

  decltype(): Node {
    this.at += 2;
    const value = this.expression();
    this.expect("E");
    return phrase("decltype", list("(", [phrase(value)], ")"));
  }
}

function className(node: Node): string {
  while (node.kind === "scoped" || node.kind === "template" || node.kind === "tagged") node = node.name;
  return node.kind === "word" ? node.text : "";
}
