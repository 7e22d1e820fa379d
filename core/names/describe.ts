// What one symbol's name says, without regard to the other symbols. Trees are large, so none outlives a call.

import { NONE, type ModuleSymbol } from "../module/module.ts";
import { isKernel } from "../module/symbols.ts";
import { parse } from "./itanium/parser.ts";
import { Printer } from "./itanium/printer.ts";
import { ifReadable, word, type Node } from "./itanium/tree.ts";
import { isLibrarySymbol } from "./library.ts";
import { argumentsOf, brief, canonical, lambdaOrdinal, pathOf, spoken, wordOf, type Segment } from "./path.ts";
import { unwrapKernel, type Role, type Unwrapped } from "./sycl-kernels.ts";

/** Found for every symbol. */
export interface Traits {
  /** Equal for names that differ only in template arguments. */
  readonly familyKey: number;
  /** Equal for a SYCL kernel, its twin and its helpers. NONE for other symbols. */
  readonly kernelKey: number;
  readonly args: readonly string[];
  readonly role: Role | undefined;
  readonly isLibrary: boolean;
  /** As in `ParsedName`. */
  readonly keywords: number;
}

/** The parts that a label can be made of. Found only for one member of a family, and for members that clash. */
export interface Wording {
  readonly stem: string;
  /** Outermost first. */
  readonly scopes: readonly string[];
  /** A lambda's place among its kind, such as `2` or `2.3`. */
  readonly ordinal: string;
  /** Of the lambda, or else of the innermost function: `(id)`, and `(id<1>)` in `exactParams`. */
  readonly params: string;
  readonly exactParams: string;
  /** The function that a kernel would call: an `operator()`. */
  readonly isBody: boolean;
  readonly suffix: string;
}

interface Subject extends Unwrapped {
  /** Such as "vtable for ". */
  readonly prefix: string;
  readonly suffix: string;
  readonly isSyclKernel: boolean;
  readonly keywords: number;
}

/** Clang names a function's constants after it: `__const._Z1fv.table`. */
const FUNCTION_CONSTANT =
  /^(__PRETTY_FUNCTION__|__func__|__FUNCTION__|__const|switch\.table)\.([^.]+)(?:\.(\D[^.]*))?(.*)$/;

/** Compilers put these before a user's name. */
const DECORATION = /^(?:__regcall\d__|__sycl_kernel_|__clang_ocl_kern_imp_)(?=.)/;

function plainSubject(name: string): Subject {
  const type = word(name);
  return { type, path: pathOf(type), role: undefined, prefix: "", suffix: "", isSyclKernel: false, keywords: 0 };
}

function subjectOf(name: string, namesKernel: boolean): Subject {
  const parsed = parse(name);
  if (!parsed) {
    const [, kind, owner, variable, suffix] = FUNCTION_CONSTANT.exec(name) ?? [];
    return owner ? { ...subjectOf(owner, false), prefix: `${variable ?? kind} of `, suffix } : plainSubject(name);
  }
  const { tree, suffix, keywords } = parsed;
  if (tree.kind === "special" && namesKernel) {
    const { type, path, role } = unwrapKernel(tree.target);
    return { type, path, role, prefix: "", suffix, isSyclKernel: true, keywords };
  }
  const [prefix, type] = tree.kind === "special" ? [tree.prefix, tree.target] : ["", tree];
  return { type, path: pathOf(type), role: undefined, prefix, suffix, isSyclKernel: false, keywords };
}

/** A name that is past the limits anywhere counts as a plain one. */
function examine<T>(symbol: ModuleSymbol, name: string, read: (subject: Subject) => T): T {
  return ifReadable(() => read(subjectOf(name, isKernel(symbol)))) ?? read(plainSubject(name.slice(0, 1 << 20)));
}

/** Numbers texts, so that what thousands of names have in common is kept once. */
export class TextTable {
  private readonly numbers = new Map<string, number>();
  private readonly texts: string[] = [];

  number(text: string): number {
    let number = this.numbers.get(text);
    if (number === undefined) this.numbers.set(text, (number = this.texts.push(text) - 1));
    return number;
  }

  shared(text: string): string {
    return this.texts[this.number(text)];
  }
}

/** `name` is the symbol's, or its number if it has none. Keys of one table can be compared. */
export function traitsOf(symbol: ModuleSymbol, name: string, table: TextTable): Traits {
  return examine(symbol, name, (subject) => {
    const { path, role, keywords } = subject;
    const exact = new Printer(name, canonical);
    const short = new Printer(name, brief(1));
    const args = argumentsOf(path).map((arg) => table.shared(short.text(arg)));
    return {
      familyKey: table.number(`${isKernel(symbol)} ${subject.prefix}${familyKey(path, args, exact)}${subject.suffix}`),
      kernelKey: subject.isSyclKernel ? table.number(exact.text(subject.type) + subject.suffix) : NONE,
      args,
      role,
      isLibrary: isLibrarySymbol(symbol, path),
      keywords,
    };
  });
}

/** Inside a template, the mangling no longer tells which parameter types come from the arguments. They are left out. */
function familyKey(path: readonly Segment[], args: readonly string[], exact: Printer): string {
  let key = "";
  let inTemplate = false;
  for (const { name, signature, args: own } of path) {
    inTemplate ||= own.length > 0;
    if (name.kind !== "lambda" || !inTemplate) key += `::${exact.text(name)}`;
    else key += `::λ${name.number}(${name.params.map((param) => fixedClass(param, args)).join()})`;
    if (signature && !inTemplate) key += `(${exact.items(signature.params)})${exact.text(signature.trailer)}`;
  }
  return key;
}

/** The class in a lambda's parameter, such as `nd_item`, unless it may be a template argument. */
function fixedClass(type: Node, args: readonly string[]): string {
  while (type.kind === "pointer" || type.kind === "qualified") type = type.target;
  const last = pathOf(type).at(-1)!.name;
  if (last.kind !== "word" || !last.isIdentifier) return "";
  return args.some((arg) => arg === last.text || arg.startsWith(`${last.text}<`)) ? "" : last.text;
}

export function wordingOf(symbol: ModuleSymbol, name: string): Wording {
  return examine(symbol, name, ({ path, prefix, suffix }) => {
    const bare = new Printer(name, brief(0));
    const exact = new Printer(name, brief(2));
    const isCall = wordOf(path.at(-1)) === "operator()" && path.length > 1;
    const last = path.at(isCall ? -2 : -1)!;
    const isLambda = lambdaOrdinal(last) > 0;
    const names = spoken(path).map((segment) => bare.text(segment.name).replace(DECORATION, ""));
    const own = names.pop() ?? (isLambda ? "" : wordOf(last));
    const ordinals = path.map(lambdaOrdinal).filter(Boolean);
    while (ordinals.length > 1 && ordinals.at(-1) === 1) ordinals.pop();
    const signature = path.findLast((segment) => segment.signature)?.signature;
    const params = last.name.kind === "lambda" ? last.name.params : signature?.params;
    const qualifiers = signature && !isLambda && typeof signature.trailer === "string" ? signature.trailer : "";
    return {
      stem: prefix + (isLambda ? `${own} λ`.trimStart() : own),
      scopes: prefix ? [] : names,
      ordinal: isLambda ? ordinals.join(".") : "",
      params: params ? `(${bare.items(params)})` : "",
      exactParams: params ? `(${exact.items(params)})${qualifiers}` : "",
      isBody: isCall || name.startsWith("__clang_ocl_kern_imp_"),
      suffix,
    };
  });
}
