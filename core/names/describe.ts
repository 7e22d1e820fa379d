// What one symbol's name says, without regard to the other symbols.

import type { ModuleSymbol } from "../module/module.ts";
import { isKernel } from "../module/symbols.ts";
import { parse } from "./itanium/parser.ts";
import { Printer } from "./itanium/printer.ts";
import { ifReadable, type Node, word } from "./itanium/tree.ts";
import { isLibraryPath, isLibrarySymbol } from "./library.ts";
import { argumentsOf, canonical, lambdaOrdinal, pathOf, type PathSegment, wordOf } from "./path.ts";
import type { Term, TermTable } from "./terms.ts";
import { wordingOf } from "./wording.ts";

/** Why the SYCL headers made a kernel that the user did not write. */
export type KernelRole = "rounding twin" | "reduction helper";

export interface Description {
  /** For a SYCL kernel, the user's type that names it. */
  readonly term: Term;
  /** Such as "vtable for ". */
  readonly prefix: string;
  /** Such as ".esimd". */
  readonly suffix: string;
  readonly role: KernelRole | undefined;
  readonly isLibrary: boolean;
  /** As in `ParsedName`. */
  readonly keywords: number;
}

interface Subject extends Omit<Description, "term" | "isLibrary"> {
  /** For a kernel, the type that names the user's, or the wrapper's own if it does not say. */
  readonly type: Node;
  readonly path: readonly PathSegment[];
}

/** Clang names a function's constants after it: `__const._Z1fv.table`. */
const FUNCTION_CONSTANT =
  /^(__PRETTY_FUNCTION__|__func__|__FUNCTION__|__const|switch\.table)\.([^.]+)(?:\.(\D[^.]*))?(.*)$/;

function plainSubject(name: string): Subject {
  const type = word(name);
  return { type, path: pathOf(type), role: undefined, prefix: "", suffix: "", keywords: 0 };
}

function subjectOf(name: string, namesKernel: boolean): Subject {
  const parsed = parse(name);
  if (!parsed) {
    const [, kind, owner, variable, suffix] = FUNCTION_CONSTANT.exec(name) ?? [];
    return owner ? { ...subjectOf(owner, false), prefix: `${variable ?? kind} of `, suffix } : plainSubject(name);
  }
  const { tree, suffix, keywords } = parsed;
  if (tree.kind === "special" && namesKernel) {
    const kernel = unwrapKernel(tree.target);
    const spelled = spelledName(kernel.path);
    const { type, path, role } = spelled && parse(spelled) ? subjectOf(spelled, true) : kernel;
    return { type, path, role: kernel.role ?? role, prefix: "", suffix, keywords };
  }
  const [prefix, type] = tree.kind === "special" ? [tree.prefix, tree.target] : ["", tree];
  return { type, path: pathOf(type), role: undefined, prefix, suffix, keywords };
}

const MAX_WRAPPERS = 8;

/** The SYCL headers wrap a user's kernel in kernels of their own, whose names have the user's among their arguments. */
function unwrapKernel(type: Node): Pick<Subject, "type" | "path" | "role"> {
  let path = pathOf(type);
  let role: KernelRole | undefined;
  for (let count = 0; count < MAX_WRAPPERS && isLibraryPath(path); count++) {
    const last = path.at(-1)!;
    let inner: Node | undefined;
    if (/^(?:__pf_kernel_wrapper|RoundedRangeKernel)/.test(wordOf(last))) {
      role ??= "rounding twin";
      inner = last.args.at(-1);
    } else if (path.some((segment) => /^redu|^__sycl_reduction|Reduction$/.test(wordOf(segment)))) {
      role ??= "reduction helper";
      inner = reducedKernel(path, { visits: 200 });
    }
    if (!inner) break;
    type = inner;
    path = pathOf(inner);
  }
  return { type, path, role };
}

/** The first class or lambda of the user's among the arguments. A reduction's own value type and operation do not count. */
function reducedKernel(path: readonly PathSegment[], budget: { visits: number }): Node | undefined {
  const args = argumentsOf(path.filter((segment) => !wordOf(segment).startsWith("reduction_impl")));
  for (const arg of args) {
    if (--budget.visits < 0) break;
    if (arg.kind !== "scoped" && arg.kind !== "template" && !(arg.kind === "word" && arg.isIdentifier)) continue;
    const inner = pathOf(arg);
    if (!isLibraryPath(inner)) return arg;
    const found = lambdaOrdinal(inner.at(-1)!) ? reducedKernel(inner, budget) : undefined;
    if (found) return found;
  }
  return undefined;
}

/** A library that must name its kernels can spell a mangled name in `char` arguments, as oneDPL does. */
function spelledName(path: readonly PathSegment[]): string | undefined {
  const letterOf = (arg: Node): string =>
    arg.kind === "literal" && typeof arg.type === "object" && wordOf(pathOf(arg.type)[0]) === "char"
      ? String.fromCharCode(Number(arg.value))
      : " ";
  return /_Z[\w$.]+/.exec(argumentsOf(path).map(letterOf).join(""))?.[0];
}

/** A name that is past the limits anywhere counts as a plain one. */
function examine<T>(symbol: ModuleSymbol, name: string, read: (subject: Subject) => T): T {
  return ifReadable(() => read(subjectOf(name, isKernel(symbol)))) ?? read(plainSubject(name.slice(0, 1 << 20)));
}

/** `name` is the symbol's, or its number if it has none. */
export function describeName(symbol: ModuleSymbol, name: string, table: TermTable): Description {
  return examine(symbol, name, ({ type, path, role, prefix, suffix, keywords }) => {
    return { term: table.termOf(name, type), prefix, suffix, role, isLibrary: isLibrarySymbol(symbol, path), keywords };
  });
}

/** Overloads of a template can have one term. Their parameters tell them apart. */
export function parametersOf(symbol: ModuleSymbol, name: string): string {
  return examine(symbol, name, ({ path }) => wordingOf(name, path).exactParams);
}

/** The whole type that names a kernel. It is the same for the kernel's rounding twin and its reduction helpers. */
export function kernelTypeOf(symbol: ModuleSymbol, name: string): string {
  return examine(symbol, name, ({ type }) => new Printer(name, canonical).text(type));
}
