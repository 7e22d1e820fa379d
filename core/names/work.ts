// Libraries launch the user's code through wrappers, as in `Launch<Holder<Scale<float>>>`. A kernel is named for the work, `Scale`.

import { gather, groupBy } from "../module/group-by.ts";
import type { ModuleSymbol, SymbolId } from "../module/module.ts";
import type { Template, Term } from "./terms.ts";

/** The term that names a kernel, then each that was found among the arguments of the one before. The last is the work. */
export type Route = Term[];

/** Equal for kernels with the same code, and undefined for an empty one. */
export type BodyOf = (kernel: SymbolId) => unknown;

/** Steps from wrappers to their work, for all kernels of a wrapper or for none. */
export function routesToWork(
  kernels: ReadonlyMap<SymbolId, Term>,
  symbols: readonly ModuleSymbol[],
  bodyOf: BodyOf,
): Map<SymbolId, Route> {
  const routes = new Map(Array.from(kernels, ([kernel, term]) => [kernel, [term]]));
  const functors = functorsIn(new Set(kernels.values()));
  const stepIn = (group: SymbolId[]): SymbolId[] => {
    const works = group.map((kernel) => workIn(routes.get(kernel)!, functors));
    if (!works.every((work) => work !== undefined)) return [];
    // A wrapper's other lambdas also have the work among their arguments, but their code ignores it.
    const hasCode = (_: unknown, index: number): boolean => !symbols[group[index]].returnsAtOnce;
    if (!haveBodies(new Set(works.filter(hasCode)).size / 2, group.filter(hasCode), symbols, bodyOf)) return [];
    group.forEach((kernel, index) => routes.get(kernel)!.push(works[index]));
    return group;
  };
  for (let open = [...kernels.keys()]; open.length > 0;)
    open = gather(open, (kernel) => routes.get(kernel)!.at(-1)!.template).flatMap(stepIn);
  return routes;
}

/** Whether the kernels have at least so many different bodies. Only those of one length are decoded, the shortest first. */
function haveBodies(
  least: number,
  kernels: readonly SymbolId[],
  symbols: readonly ModuleSymbol[],
  bodyOf: BodyOf,
): boolean {
  const byLength = [...groupBy(kernels, (kernel) => symbols[kernel].instructionCount)].sort(([a], [b]) => a - b);
  let count = byLength.length;
  for (const [, alike] of byLength) {
    if (count >= least) break;
    if (alike.length > 1) count += new Set(alike.map(bodyOf)).size - 1;
  }
  return count >= least;
}

const isLambda = ({ template }: Term): boolean => template.kind === "lambda";
const isUsersClass = ({ template }: Term): boolean => template.kind === "class" && !template.isLibrary;
const libraryOf = ({ template }: Term): string | undefined => template.scopes[0];

function workIn(route: Route, functors: ReadonlySet<Template>): Term | undefined {
  const wrapper = route.at(-1)!;
  const [first] = wrapper.args;
  const lambda = wrapper.args.find(isLambda);
  if (lambda || !first) return lambda;
  if (first.template.kind === "function") return first;
  if (!isUsersClass(first)) return undefined;

  // The user's `run<lib::Array<int>>(array)`, reached through lib's launcher, is not about the array.
  const library = libraryOf(first);
  if (library && library !== libraryOf(wrapper) && route.some((term) => libraryOf(term) === library)) return undefined;
  const isWork = (term: Term): boolean => isLambda(term) || functors.has(term.template);
  return wrapper.takesFirst || firstArguments(first).some(isWork) ? first : undefined;
}

/** The term, its first argument, the first argument of that, and so on through the user's classes. */
function firstArguments(term: Term): Term[] {
  const chain = [term];
  while (term.args.length > 0 && (chain.length === 1 || isUsersClass(term))) chain.push((term = term.args[0]));
  return chain;
}

/** The classes that are ever a launcher's first argument. */
function functorsIn(kernels: ReadonlySet<Term>): Set<Template> {
  const mentioned = new Set(kernels);
  for (const term of mentioned) for (const arg of term.args) mentioned.add(arg);
  const mentions = groupBy(mentioned, ({ template }) => template);
  const classes = [...kernels].flatMap(firstArguments).filter(isUsersClass);
  const candidates = new Set(classes.map(({ template }) => template));
  return new Set(
    [...candidates].flatMap((template) => {
      const firsts = mentions.get(template)!.flatMap(({ args }) => args.slice(0, 1));
      return isLauncher(template, firsts) ? firsts.map((first) => first.template) : [];
    }),
  );
}

/** A launcher is given many kinds of work, where an ordinary template is given one kind of data, or tags. */
function isLauncher({ scopes }: Template, firsts: readonly Term[]): boolean {
  if (!firsts.every((first) => isLambda(first) || isUsersClass(first))) return false;
  const isTag = ({ template: tag }: Term): boolean =>
    scopes.length > 0 && tag.scopes[0] === scopes[0] && tag.scopes.join() !== scopes.join();
  const isVaried =
    new Set(firsts.map(({ template }) => template)).size > 1 && firsts.some(({ args }) => args.length > 0);
  return firsts.some(isLambda) || (isVaried && !firsts.every(isTag));
}
