import type { Printer, Style } from "./itanium/printer.ts";
import { UNREADABLE, type Encoding, type Node } from "./itanium/tree.ts";

/** One step of a qualified name: a namespace, class, function or lambda. */
export interface PathSegment {
  readonly name: Node;
  readonly args: readonly Node[];
  /** Of a function. */
  readonly signature: Encoding | undefined;
}

const MAX_SEGMENTS = 100;
const NO_ARGS: readonly Node[] = [];

/** From the outermost scope to the name itself. */
export function pathOf(tree: Node): PathSegment[] {
  const path: PathSegment[] = [];
  const scopes = [tree];
  for (let node; (node = scopes.pop());) {
    let args = NO_ARGS;
    let signature: Encoding | undefined;
    for (; hasInnerName(node); node = node.name) {
      if (node.kind === "scoped") scopes.push(node.scope);
      else if (node.kind === "template") args = node.args;
      else if (node.kind === "encoding") signature = node;
    }
    if (path.push({ name: node, args, signature }) > MAX_SEGMENTS) throw UNREADABLE;
  }
  return path.reverse();
}

function hasInnerName(node: Node): node is Extract<Node, { name: Node }> {
  const { kind } = node;
  return kind === "scoped" || kind === "template" || kind === "encoding" || kind === "tagged";
}

/** Empty for a lambda or a conversion. */
export function wordOf(segment: PathSegment | undefined): string {
  return segment?.name.kind === "word" ? segment.name.text : "";
}

/** Which lambda of its scope and signature this is, from 1; 0 if it is none. Clang calls a file's own lambdas `$_0`, `$_1`... */
export function lambdaOrdinal({ name }: PathSegment): number {
  if (name.kind === "lambda") return name.number ? Number(name.number) + 2 : 1;
  return name.kind === "word" && name.text.startsWith("$_") ? Number(name.text.slice(2)) + 1 || 0 : 0;
}

/** What SYCL passes to a lambda, such as `nd_item`; empty for any other parameter. */
export function itemTypeOf(param: Node): string {
  for (let depth = 0; depth < MAX_SEGMENTS && "target" in param; depth++) param = param.target;
  return /^(?:id|(?:nd_|h_)?item|group|handler)$/.exec(wordOf(pathOf(param).at(-1)))?.[0] ?? "";
}

const INNER_NAMESPACE = /^(?:_V\d|detail|__detail|__\d|__cxx11|\(anonymous namespace\))$/;

/** The segments that a person would say: no lambdas, call operators or inner namespaces. */
export function spoken(path: readonly PathSegment[]): PathSegment[] {
  return path.filter((segment, index) => {
    const text = wordOf(segment);
    return (
      !lambdaOrdinal(segment) && text !== "operator()" && (index === path.length - 1 || !INNER_NAMESPACE.test(text))
    );
  });
}

/** A path's template arguments, outermost first, with packs opened. */
export function argumentsOf(path: readonly PathSegment[]): Node[] {
  const all: Node[] = [];
  for (const { args } of path) {
    for (const arg of args) {
      if (arg.kind !== "pack") all.push(arg);
      else for (const item of arg.items) all.push(item);
    }
  }
  return all;
}

/** Last names only, plain numbers, and template arguments down to `depth` levels. */
export function brief(depth: number): Style {
  return (node: Node, printer: Printer): string | undefined => {
    if (node.kind === "literal") return printer.spend(node.value);
    if (!hasInnerName(node)) return undefined;
    const path = pathOf(node);
    const last = path.at(-1)!;
    const isLambda = lambdaOrdinal(last) > 0;
    const named = isLambda ? spoken(path).at(-1) : last;
    const name = named ? printer.text(named.name) + (isLambda ? " λ" : "") : "λ";
    if (depth === 0) return name;
    depth--;
    const args = printer.items(isLambda ? argumentsOf(path) : last.args);
    depth++;
    return args ? `${name}<${args}>` : name;
  };
}

/**
 * The same text for a type wherever it is mangled. A substitution can stand for the template parameter
 * of another template, so parameters are not replaced by their arguments.
 */
export const canonical: Style = (node) => (node.kind === "parameter" ? "T" : undefined);
