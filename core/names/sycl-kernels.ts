// The SYCL headers wrap a user's kernel in kernels of their own, whose names have the user's among their template arguments.

import type { Node } from "./itanium/tree.ts";
import { isLibraryPath } from "./library.ts";
import { argumentsOf, lambdaOrdinal, pathOf, type PathSegment, wordOf } from "./path.ts";

/** Why the SYCL headers made a kernel that the user did not write. */
export type KernelRole = "rounding twin" | "reduction helper";

export interface Unwrapped {
  /** The type that names the user's kernel, or the wrapper's own if it does not say. */
  readonly type: Node;
  readonly path: readonly PathSegment[];
  readonly role: KernelRole | undefined;
}

const MAX_WRAPPERS = 8;

export function unwrapKernel(type: Node): Unwrapped {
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
export function spelledName(path: readonly PathSegment[]): string | undefined {
  const letterOf = (arg: Node): string =>
    arg.kind === "literal" && typeof arg.type === "object" && wordOf(pathOf(arg.type)[0]) === "char"
      ? String.fromCharCode(Number(arg.value))
      : " ";
  return /_Z[\w$.]+/.exec(argumentsOf(path).map(letterOf).join(""))?.[0];
}
