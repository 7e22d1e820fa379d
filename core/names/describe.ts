// What one symbol's name says, without regard to the other symbols.

import type { ModuleSymbol } from "../module/module.ts";
import { isKernel } from "../module/symbols.ts";
import { parse } from "./itanium/parser.ts";
import { Printer } from "./itanium/printer.ts";
import { ifReadable, word } from "./itanium/tree.ts";
import { isLibrarySymbol } from "./library.ts";
import { canonical, pathOf } from "./path.ts";
import { type KernelRole, spelledName, unwrapKernel, type Unwrapped } from "./sycl-kernels.ts";
import type { Term, TermTable } from "./terms.ts";
import { wordingOf } from "./wording.ts";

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

interface Subject extends Unwrapped, Pick<Description, "prefix" | "suffix" | "keywords"> {}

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
    const { type, path, role } = unwrapKernel(tree.target);
    const spelled = spelledName(path);
    const own = spelled && parse(spelled) ? subjectOf(spelled, true) : { type, path, role };
    return { type: own.type, path: own.path, role: role ?? own.role, prefix: "", suffix, keywords };
  }
  const [prefix, type] = tree.kind === "special" ? [tree.prefix, tree.target] : ["", tree];
  return { type, path: pathOf(type), role: undefined, prefix, suffix, keywords };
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
