// The template arguments in which a family's members differ: what multiplies its code, and the way to one member.

import { groupBy } from "../module/group-by.ts";
import type { SymbolId } from "../module/module.ts";
import { sumOf } from "../module/sum.ts";
import { termTexts, wrapperName } from "./labels.ts";
import type { Term } from "./terms.ts";
import type { BodyOf, Route } from "./work.ts";

export interface Facet {
  /** Such as `Argument 3`, `Arguments 1, 2` or `launch, argument 2`. */
  readonly name: string;
  /** The places among the work's own arguments, from 0. Several if they vary together; none if only a wrapper's do. */
  readonly places: readonly number[];
  /** Each member has one. Numbers ascend; other values come as the members do. */
  readonly values: readonly { readonly text: string; readonly members: readonly SymbolId[] }[];
  /** The family's different bodies over the mean for one value: 1 if the code ignores this argument. */
  readonly codeFactor: number;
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

/** `routes` is beside `members`. The facets that multiply the code most, in declared order. */
export function facetsOf(members: readonly SymbolId[], routes: readonly Route[], bodyOf: BodyOf): Facet[] {
  const axes = axesOf(columnsOf(routes));
  const works = { numbers: routes.map((route) => route.at(-1)!.id) };
  const isSettled = (axis: Axis): boolean =>
    [works, ...axes].some((other) => other !== axis && settles(other.numbers, axis));
  const needed = axes.filter((axis) => !axis.columns[0].wrapper || !isSettled(axis));
  const short = needed.filter(({ size }) => size <= MOST_VALUES);
  const bodyCount = (some: readonly SymbolId[]): number => new Set(some.map(bodyOf)).size;
  const facets = (short.length > 0 ? short : needed.slice(0, 1)).map((axis): Facet => {
    const own = axis.columns.filter(({ wrapper }) => !wrapper);
    const shown = own.length > 0 ? own : axis.columns.slice(0, 1);
    const values = valuesOf(axis, shown, members);
    const mean = sumOf(values, (value) => bodyCount(value.members)) / values.length;
    return {
      name: nameOf(shown),
      places: own.map(({ place }) => place),
      values,
      codeFactor: bodyCount(members) / mean,
    };
  });
  const strongest = facets.toSorted((a, b) => b.codeFactor - a.codeFactor).slice(0, MOST_FACETS);
  return facets.filter((facet) => strongest.includes(facet));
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
  return Array.from(groupBy(varying, ({ numbers }) => numbers.join()).values(), (together) => ({
    ...together[0],
    columns: together.map(({ column }) => column),
  }));
}

/** Whether knowing a member's number tells its value on the axis. */
function settles(known: readonly number[], { numbers, size }: Axis): boolean {
  return new Set(known.map((number, member) => number * size + numbers[member])).size === new Set(known).size;
}

function nameOf(columns: readonly Column[]): string {
  const [{ wrapper }] = columns;
  const places = columns.map(({ place }) => place + 1).join(", ");
  return wrapper ? `${wrapper}, argument ${places}` : `${columns.length > 1 ? "Arguments" : "Argument"} ${places}`;
}

function valuesOf({ numbers }: Axis, columns: readonly Column[], members: readonly SymbolId[]): Facet["values"] {
  const groups = [...groupBy(members.keys(), (member) => numbers[member]).values()];
  const texts = columns.map(({ cells }) => termTexts(groups.map(([member]) => cells[member])));
  const values = groups.map((group, value) => ({
    text: texts.map((column) => column[value] || "none").join(", "),
    members: group.map((member) => members[member]),
  }));
  const areNumbers = values.every(({ text }) => !Number.isNaN(parseFloat(text)));
  return areNumbers ? values.sort((a, b) => parseFloat(a.text) - parseFloat(b.text)) : values;
}
