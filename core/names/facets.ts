// The template arguments in which a family's members differ: what multiplies its code, and the way to one member.

import { gather } from "../module/group-by.ts";
import type { SymbolId } from "../module/module.ts";
import { sumOf } from "../module/sum.ts";
import { termTexts, wrapperName } from "./labels.ts";
import type { Term } from "./terms.ts";
import type { BodyOf, Route } from "./work.ts";

export interface Facet {
  /** From debug info, such as `Head`. Otherwise `Argument 3`, `Arguments 1, 2` or `launch, argument 2`. */
  readonly name: string;
  /** The places among the work's own arguments, from 0. Several if they vary together; none if only a wrapper's do. */
  readonly places: readonly number[];
  /** Each member has one. Numbers ascend; other values come as the members do. */
  readonly values: readonly { readonly text: string; readonly members: readonly SymbolId[] }[];
  /** See `codeFactorOf`. */
  readonly codeFactor: number;
}

/** Arguments that vary together, whatever the number of their values. */
export interface TemplateArgument extends Pick<Facet, "name" | "places"> {
  readonly changesCode: boolean;
  /** Equal for principals with the same value. */
  numberFor(member: SymbolId): number;
  texts(): string[];
}

/** The principals of one family. */
export interface Instances {
  readonly members: readonly SymbolId[];
  /** Beside `members`. */
  readonly routes: readonly Route[];
  readonly bodyOf: BodyOf;
  /** The names of the work's arguments, as far as they are known. */
  readonly parameters: readonly string[];
}

/** One argument of one template, for each member. A member that lacks it has no cell. */
interface Column {
  /** Its name; absent for the work's own. */
  readonly wrapper?: string;
  readonly place: number;
  readonly cells: (Term | undefined)[];
}

/** Columns that vary together, and for each member a number that stands for its cells. */
interface Axis {
  readonly columns: readonly Column[];
  readonly numbers: readonly number[];
  readonly size: number;
}

const MOST_FACETS = 4;
const MOST_VALUES = 32;

/** The members' different bodies over the mean for one value: 1 if the code ignores the argument. */
export function codeFactorOf(values: Facet["values"], bodyOf: BodyOf): number {
  const bodies = values.map(({ members }) => members.map(bodyOf));
  const sum = sumOf(bodies, (some) => new Set(some).size);
  return sum === 0 ? 1 : (new Set(bodies.flat()).size * values.length) / sum;
}

/** The facets that multiply the code most, in declared order. */
export function facetsOf({ members, routes, bodyOf, parameters }: Instances): Facet[] {
  const needed = freeAxesOf(routes);
  const short = needed.filter(({ size }) => size <= MOST_VALUES);
  const facets = (short.length > 0 ? short : needed.slice(0, 1)).map((axis): Facet => {
    const values = valuesOf(axis, members);
    return { ...headingOf(axis, parameters), values, codeFactor: codeFactorOf(values, bodyOf) };
  });
  const strongest = facets.toSorted((a, b) => b.codeFactor - a.codeFactor).slice(0, MOST_FACETS);
  return facets.filter((facet) => strongest.includes(facet));
}

/**
 * All the arguments that vary, in declared order. Those that change the code are together enough to tell each body:
 * the others were dropped one by one, those with the most values first. An empty kernel has no say.
 */
export function templateArgumentsOf({ members, routes, bodyOf, parameters }: Instances): TemplateArgument[] {
  const axes = freeAxesOf(routes);
  const bodies = members.map(bodyOf);
  const indexes = new Map(members.map((member, index) => [member, index]));
  const withCode = [...members.keys()].filter((index) => bodies[index] !== undefined);
  /** The bodies that these values cannot tell from another. Overloads differ by no argument, so it need not be 0 for all. */
  const confusionBy = (some: readonly Axis[]): number => {
    const groups = gather(withCode, (index) => some.map(({ numbers }) => numbers[index]).join());
    return sumOf(groups, (group) => new Set(group.map((index) => bodies[index])).size - 1);
  };
  const least = confusionBy(axes);
  let needed = axes;
  for (const axis of axes.toSorted((a, b) => a.size - b.size).reverse()) {
    const others = needed.filter((other) => other !== axis);
    if (confusionBy(others) <= least) needed = others;
  }
  return axes.map((axis) => ({
    ...headingOf(axis, parameters),
    changesCode: needed.includes(axis),
    numberFor: (member) => axis.numbers[indexes.get(member)!],
    texts: () => valuesOf(axis, members).map(({ text }) => text),
  }));
}

/** Without the wrappers' arguments that the work or another argument settles. */
function freeAxesOf(routes: readonly Route[]): Axis[] {
  const axes = axesOf(columnsOf(routes));
  const works = { numbers: routes.map((route) => route.at(-1)!.id) };
  const isSettled = (axis: Axis): boolean =>
    [works, ...axes].some((other) => other !== axis && settles(other.numbers, axis));
  return axes.filter((axis) => !axis.columns[0].wrapper || !isSettled(axis));
}

/** The work's arguments, then its wrappers' other arguments, innermost wrapper first. */
function columnsOf(routes: readonly Route[]): Column[] {
  const columns = new Map<string, Column>();
  routes.forEach((route, member) => {
    for (let step = route.length - 1; step >= 0; step--) {
      const wrapper = step < route.length - 1 ? wrapperName(route[step]) : undefined;
      route[step].args.forEach((arg, place) => {
        if (arg === route[step + 1]) return;
        const key = `${wrapper ?? ""} ${place}`;
        if (!columns.has(key)) columns.set(key, { wrapper, place, cells: routes.map(() => undefined) });
        columns.get(key)!.cells[member] = arg;
      });
    }
  });
  return [...columns.values()].sort((a, b) => Number(!!a.wrapper) - Number(!!b.wrapper));
}

function axesOf(columns: readonly Column[]): Axis[] {
  const numbered = columns.map((column) => {
    const numberOf = new Map(Array.from(new Set(column.cells), (cell, number) => [cell, number]));
    return { column, numbers: column.cells.map((cell) => numberOf.get(cell)!), size: numberOf.size };
  });
  const varying = numbered.filter(({ size }) => size > 1);
  return gather(varying, ({ numbers }) => numbers.join()).map((together) => ({
    ...together[0],
    columns: together.map(({ column }) => column),
  }));
}

/** Whether knowing a member's number tells its value on the axis. */
function settles(known: readonly number[], { numbers, size }: Axis): boolean {
  return new Set(known.map((number, member) => number * size + numbers[member])).size === new Set(known).size;
}

/** The work's own columns, or else one wrapper's. */
function shownOf({ columns }: Axis): Column[] {
  return columns[0].wrapper ? [columns[0]] : columns.filter(({ wrapper }) => !wrapper);
}

function headingOf(axis: Axis, parameters: readonly string[]): Pick<Facet, "name" | "places"> {
  const columns = shownOf(axis);
  const [{ wrapper }] = columns;
  const places = columns.map(({ place }) => place + 1).join(", ");
  if (wrapper) return { name: `${wrapper}, argument ${places}`, places: [] };
  const names = columns.map(({ place }) => parameters[place]);
  return {
    name: names.every(Boolean) ? names.join(", ") : `${columns.length > 1 ? "Arguments" : "Argument"} ${places}`,
    places: columns.map(({ place }) => place),
  };
}

function valuesOf(axis: Axis, members: readonly SymbolId[]): Facet["values"] {
  const groups = gather(members.keys(), (member) => axis.numbers[member]);
  const texts = shownOf(axis).map(({ cells }) => termTexts(groups.map(([member]) => cells[member])));
  const values = groups.map((group, value) => ({
    text: texts.map((column) => column[value] || "none").join(", "),
    members: group.map((member) => members[member]),
  }));
  const areNumbers = values.every(({ text }) => !Number.isNaN(parseFloat(text)));
  return areNumbers ? values.sort((a, b) => parseFloat(a.text) - parseFloat(b.text)) : values;
}
