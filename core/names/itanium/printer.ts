import { MAX_DEPTH, type Node, type Printable, UNREADABLE, word } from "./tree.ts";

/** Gives its own text for a node, or undefined for the usual one. */
export type Style = (node: Node, printer: Printer) => string | undefined;

/** A name's text may be this many times as long as the name. Substitutions can double it with every few letters. */
const MAX_GROWTH = 300;

/**
 * Prints the nodes of one name in LLVM's spelling, and throws UNREADABLE past the limits.
 * A type wraps around what it declares, as in `int (*)[3]`, so it has a left and a right half.
 */
export class Printer {
  private readonly style: Style | undefined;
  private budget: number;
  private depth = 0;
  private inAngles = false;
  /** The element that the innermost pack expansion is at, and how many it has: -1 until it meets a pack. */
  private packIndex = 0;
  private packSize = -1;

  constructor(name: string, style?: Style) {
    this.budget = Math.min(name.length * MAX_GROWTH, 1 << 24);
    this.style = style;
  }

  text(part: Printable): string {
    if (typeof part === "string") return this.spend(part);
    if (++this.depth > MAX_DEPTH) throw UNREADABLE;
    const text = this.left(part) + this.right(part);
    this.depth--;
    return text;
  }

  /** Separated by commas. An empty pack leaves no gap. */
  items(items: readonly Node[]): string {
    let joined = "";
    for (const item of items) {
      const text = this.text(item);
      if (text) joined = joined ? `${joined}, ${text}` : text;
    }
    return joined;
  }

  /** Counts text against the name's limit. */
  spend(text: string): string {
    this.budget -= text.length + 1;
    if (this.budget < 0) throw UNREADABLE;
    return text;
  }

  private left(node: Node): string {
    if (++this.depth > MAX_DEPTH || --this.budget < 0) throw UNREADABLE;
    const text = this.style?.(node, this) ?? this.leftHalf(node);
    this.depth--;
    return text;
  }

  private leftHalf(node: Node): string {
    switch (node.kind) {
      case "word":
        return this.spend(node.text);
      case "scoped":
        return `${this.text(node.scope)}::${this.text(node.name)}`;
      case "template":
        return this.text(node.name) + this.list("<", node.args, ">");
      case "tagged":
        return `${this.text(node.name)}[abi:${this.spend(node.tag)}]`;
      case "lambda":
        return `'lambda${this.spend(node.number)}'${this.text(node.declarator)}`;
      case "special":
        return node.prefix + this.text(node.target);
      case "encoding": {
        const { result } = node;
        const before = result ? this.left(result) : "";
        const call = this.text(node.name) + this.list("(", node.params, ")");
        const after = result ? this.right(result) : "";
        return (result && !after ? `${before} ` : before) + call + after + this.text(node.trailer);
      }
      case "pointer": {
        const { target, sigil } = this.collapse(node);
        const shape = this.shape(target);
        return this.left(target) + (shape === "array" ? " (" : shape === "function" ? "(" : "") + sigil;
      }
      case "member pointer":
        return `${this.left(node.target)}${this.shape(node.target) ? "(" : " "}${this.text(node.owner)}::*`;
      case "qualified":
        return this.left(node.target) + node.qualifiers;
      case "array":
        return this.left(node.element);
      case "function":
        return `${this.left(node.result)} `;
      case "parameter":
        return this.left(this.resolve(node));
      case "pack":
        return this.items(node.items);
      case "expansion":
        return this.expand(node.pattern);
      case "list":
        return this.list(node.open, node.items, node.close);
      case "literal":
        return this.spend(
          typeof node.type === "string" ? node.value + node.type : `(${this.text(node.type)})${node.value}`,
        );
      case "phrase":
        return node.parts.reduce<string>((text, part) => text + this.text(part), "");
      case "greater":
        return this.inAngles ? this.list("(", [node.expression], ")") : this.text(node.expression);
    }
  }

  private right(node: Node, followsBracket = false): string {
    if (++this.depth > MAX_DEPTH) throw UNREADABLE;
    const text = this.rightHalf(node, followsBracket);
    this.depth--;
    return text;
  }

  private rightHalf(node: Node, followsBracket: boolean): string {
    switch (node.kind) {
      case "pointer":
      case "member pointer": {
        const { target } = node.kind === "pointer" ? this.collapse(node) : node;
        return this.shape(target) ? `)${this.right(target)}` : this.right(target, followsBracket);
      }
      case "qualified":
        return this.right(node.target, followsBracket);
      case "parameter":
        return this.right(this.resolve(node), followsBracket);
      case "array":
        return `${followsBracket ? "" : " "}[${this.text(node.size)}]${this.right(node.element, true)}`;
      case "function":
        return this.list("(", node.params, ")") + this.right(node.result) + this.text(node.trailer);
      default:
        return "";
    }
  }

  private list(open: string, items: readonly Node[], close: string): string {
    const { inAngles } = this;
    this.inAngles = close === ">";
    const text = open + this.items(items) + close;
    this.inAngles = inAngles;
    return text;
  }

  /** What a template parameter stands for: of a pack, the current element. */
  private resolve(node: Node): Node {
    while (node.kind === "parameter") {
      const { argument } = node;
      if (!argument || --this.budget < 0) throw UNREADABLE;
      if (argument.kind === "pack" && this.packSize < 0) this.packSize = argument.items.length;
      node = argument.kind === "pack" ? (argument.items[this.packIndex] ?? NOTHING) : argument;
    }
    return node;
  }

  private expand(pattern: Node): string {
    const { packIndex, packSize } = this;
    this.packIndex = 0;
    this.packSize = -1;
    let text = this.text(pattern);
    if (this.packSize < 0) text += "...";
    else if (this.packSize === 0) text = "";
    while (++this.packIndex < this.packSize) text += `, ${this.text(pattern)}`;
    this.packIndex = packIndex;
    this.packSize = packSize;
    return text;
  }

  /** A reference to a reference is one reference, and `&` wins. */
  private collapse(node: Node & { kind: "pointer" }): { target: Node; sigil: string } {
    if (node.sigil === "*") return node;
    let { target, sigil } = node;
    for (let inner; (inner = this.resolve(target)).kind === "pointer" && inner.sigil !== "*"; target = inner.target) {
      if (this.spend(inner.sigil) === "&") sigil = "&";
    }
    return { target, sigil };
  }

  /** A pointer to either needs parentheses. */
  private shape(node: Node): "array" | "function" | undefined {
    for (node = this.resolve(node); node.kind === "qualified"; node = this.resolve(node.target)) this.spend("");
    return node.kind === "array" || node.kind === "function" ? node.kind : undefined;
  }
}

const NOTHING = word("");
