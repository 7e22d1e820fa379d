// A module's names as one shared graph of templates and their arguments. Parse trees are large, so none outlives a call.

import { Printer } from "./itanium/printer.ts";
import { MAX_DEPTH, type Node, UNREADABLE } from "./itanium/tree.ts";
import { isLibraryPath } from "./library.ts";
import { argumentsOf, brief, canonical, itemTypeOf, lambdaOrdinal, pathOf, type PathSegment, wordOf } from "./path.ts";
import { type Wording, wordingOf } from "./wording.ts";

/** A name without its template arguments, or those of its scopes. A plain name is a template too. */
export interface Template {
  /** The same in every module. */
  readonly key: string;
  readonly kind: "lambda" | "function" | "class" | "value";
  /** As an argument: `View`, `&scale` or `4`. */
  readonly name: string;
  /** Its scopes, outermost first. */
  readonly scopes: readonly string[];
  /** It is of `sycl` or `std`. */
  readonly isLibrary: boolean;
  readonly wording: Wording;
}

/** A class, function, lambda or value. Equal terms of one table are one object. */
export interface Term {
  readonly id: number;
  readonly template: Template;
  /** With those of its scopes, outermost first. */
  readonly args: readonly Term[];
  /** How many of `args` belong to its scopes. A lambda has only those, and counts them as its own. */
  readonly scopeArgs: number;
  /** A function in its name takes the first argument by value or by reference. */
  readonly takesFirst: boolean;
}

/** A term is found by its template, then by each of its arguments in turn. */
interface Branch {
  term?: Term;
  next?: Map<Term, Branch>;
}

export class TermTable {
  private readonly roots = new Map<string, Branch & { template: Template }>();
  private count = 0;

  /** `node` is from the tree of the mangled `name`. Throws UNREADABLE past the limits. */
  termOf(name: string, node: Node): Term {
    const [full, exact] = [new Printer(name), new Printer(name, canonical)];
    const seen = new Map<Node, Term>();

    const visit = (written: Node, depth: number): Term => {
      if (depth > MAX_DEPTH) throw UNREADABLE;
      if (written.kind === "parameter" && written.argument) return visit(written.argument, depth + 1);
      const known = seen.get(written);
      if (known) return known;
      const path = pathOf(namedBy(written));
      const kind = kindOf(path);
      const key = kind === "value" ? full.text(written) : templateKey(path, exact);
      let root = this.roots.get(key);
      if (!root) {
        const label = new Printer(name, brief(kind === "value" ? 1 : 0)).text(written);
        const scopes = path.slice(0, -1).map(wordOf);
        const wording = wordingOf(name, path);
        root = { template: { key, kind, name: label, scopes, isLibrary: isLibraryPath(path), wording } };
        this.roots.set(key, root);
      }

      const nodes = argumentsOf(path);
      const args = nodes.map((arg) => visit(arg, depth + 1));
      const branch = args.reduce(branchFor, root);
      branch.term ??= {
        id: this.count++,
        template: root.template,
        args,
        scopeArgs: kind === "lambda" ? 0 : argumentsOf(path.slice(0, -1)).length,
        takesFirst: takes(path, nodes[0]),
      };
      seen.set(written, branch.term);
      return branch.term;
    };
    return visit(node, 0);
  }
}

function branchFor(branch: Branch, arg: Term): Branch {
  let next = branch.next?.get(arg);
  if (!next) (branch.next ??= new Map()).set(arg, (next = {}));
  return next;
}

/** The class in `const X`, or the function in `&f`. */
function namedBy(node: Node): Node {
  if (node.kind === "qualified") return node.target;
  if (node.kind !== "phrase" || node.parts[0] !== "&") return node;
  const operand = node.parts[1];
  return typeof operand === "object" && operand.kind === "encoding" ? operand : node;
}

function kindOf(path: readonly PathSegment[]): Template["kind"] {
  const last = path.at(-1)!;
  if (lambdaOrdinal(last) > 0) return "lambda";
  if (last.signature) return "function";
  return path.length > 1 || last.args.length > 0 || (last.name.kind === "word" && last.name.isIdentifier)
    ? "class"
    : "value";
}

/** Inside a template, the mangling does not tell which parameter types come from the arguments, so most are left out. */
function templateKey(path: readonly PathSegment[], exact: Printer): string {
  const outline = (param: Node): string =>
    itemTypeOf(param) + (param.kind === "pointer" && param.sigil === "&" ? "&" : "_");
  let key = "";
  let inTemplate = false;
  for (const { name, signature, args } of path) {
    inTemplate ||= args.length > 0;
    if (name.kind !== "lambda" || !inTemplate) key += `::${exact.text(name)}`;
    else key += `::λ${name.number}(${name.params.map(outline).join()})`;
    if (signature && !inTemplate) key += `(${exact.items(signature.params)})${exact.text(signature.trailer)}`;
  }
  return key;
}

function takes(path: readonly PathSegment[], argument: Node | undefined): boolean {
  const isArgument = (param: Node, depth = 0): boolean => {
    if (param === argument || depth > 8) return param === argument;
    if (param.kind === "parameter") return param.argument !== undefined && isArgument(param.argument, depth + 1);
    const isSameObject = param.kind === "qualified" || (param.kind === "pointer" && param.sigil !== "*");
    return isSameObject && isArgument(param.target, depth + 1);
  };
  return path.some(({ signature }) => signature?.params.some((param) => isArgument(param)));
}
