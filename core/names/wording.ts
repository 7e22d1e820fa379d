import { Printer } from "./itanium/printer.ts";
import { brief, itemTypeOf, lambdaOrdinal, type PathSegment, spoken, wordOf } from "./path.ts";

/** The parts that a label can be made of. */
export interface Wording {
  readonly stem: string;
  /** Outermost first. */
  readonly scopes: readonly string[];
  /** The innermost scope is a class template, whose name says more than that of its `run` or `launch`. */
  readonly isMember: boolean;
  /** A lambda's place among those of its signature, such as `2` or `2.3`. Empty for all else. */
  readonly ordinal: string;
  /** Of a function, `(int, id)`. Of a lambda, only what SYCL passes it: `(id)`. */
  readonly params: string;
  /** Of the lambda, or else of the innermost function, with template arguments: `(int, id<1>)`. */
  readonly exactParams: string;
  /** The function that a kernel would call: an `operator()`. */
  readonly isBody: boolean;
}

/** Compilers put these before a user's name. */
const DECORATION = /^(?:__regcall\d__|__sycl_kernel_|__clang_ocl_kern_imp_)(?=.)/;

/** `path` is from the tree of the mangled `name`. */
export function wordingOf(name: string, path: readonly PathSegment[]): Wording {
  const bare = new Printer(name, brief(0));
  const exact = new Printer(name, brief(2));
  const isCall = wordOf(path.at(-1)) === "operator()" && path.length > 1;
  const last = path.at(isCall ? -2 : -1)!;
  const isLambda = lambdaOrdinal(last) > 0;
  const said = spoken(path);
  const names = said.map((segment) => bare.text(segment.name).replace(DECORATION, ""));
  const own = names.pop() ?? (isLambda ? "" : wordOf(last));
  const owner = said.at(-2);
  const ordinals = path.map(lambdaOrdinal).filter(Boolean);
  while (ordinals.length > 1 && ordinals.at(-1) === 1) ordinals.pop();
  const signature = path.findLast((segment) => segment.signature)?.signature;
  const params = last.name.kind === "lambda" ? last.name.params : signature?.params;
  const shown = isLambda
    ? last.name.kind === "lambda" && last.name.params.map(itemTypeOf).find(Boolean)
    : params && bare.items(params);
  const qualifiers = signature && !isLambda && typeof signature.trailer === "string" ? signature.trailer : "";
  return {
    stem: isLambda ? `${own} λ`.trimStart() : own,
    scopes: names,
    isMember: owner !== undefined && owner.args.length > 0 && !owner.signature,
    ordinal: isLambda ? ordinals.join(".") : "",
    params: typeof shown === "string" ? `(${shown})` : "",
    exactParams: params ? `(${exact.items(params)})${qualifiers}` : "",
    isBody: isCall || wordOf(last).startsWith("__clang_ocl_kern_imp_"),
  };
}
