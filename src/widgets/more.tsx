import { type ReactNode, useState } from "react";
import { formatCount } from "../../core/explain/words/format.ts";
import { rowFilter } from "../../core/views/row-filter.ts";
import type { Page } from "../../core/views/rows.ts";
import { useStore } from "../state/store.ts";
import { ask, useAnswer } from "../state/use-query.ts";
import { LinkButton } from "./button.tsx";
import { FilterBox } from "./filter-box.tsx";

const PAGE = 50;
/** A list of up to this many rows is read sooner than it is filtered. */
const SHORT = 15;

/** How many rows of a long list to show or ask for, and a function that raises it by a page. */
export function useLimit(initial: number): [number, () => void] {
  const [limit, setLimit] = useState(initial);
  return [limit, () => setLimit(limit + PAGE)];
}

/** A link on a line of its own. */
export function LinkLine({ onPress, children }: { onPress: () => void; children: ReactNode }): ReactNode {
  return (
    <p className="more">
      <LinkButton onPress={onPress}>{children}</LinkButton>
    </p>
  );
}

/** Ends a cut-off list with its true remainder. */
export function More({ shown, total, onMore }: { shown: number; total: number; onMore: () => void }): ReactNode {
  return total > shown && <LinkLine onPress={onMore}>{formatCount(total - shown)} more</LinkLine>;
}

/** The rows to draw. `total` counts all, and `matches` those that pass the filter. */
export interface Narrowed<Row> extends Page<Row> {
  readonly matches: number;
  readonly filter: string;
  readonly onFilter: (filter: string) => void;
  readonly onMore: () => void;
}

export interface List {
  /** How many rows to ask for: all, while there is a filter. */
  readonly limit: number;
  readonly narrow: <Row>(all: Page<Row> | readonly Row[] | undefined) => Narrowed<Row>;
}

/** For a list that may be long: it starts with a few rows, grows on request and can be filtered. */
export function useList(initial: number): List {
  const [limit, onMore] = useLimit(initial);
  const [filter, onFilter] = useState("");
  const isFiltered = filter.trim() !== "";
  const worker = useStore((state) => state.shown?.worker);
  const found = useAnswer(() => (isFiltered && worker ? ask("symbolsFound", filter) : undefined), [worker, filter]);
  return {
    limit: isFiltered ? Infinity : limit,
    narrow(all = []) {
      const { rows, total } = "rows" in all ? all : { rows: all, total: all.length };
      const kept = isFiltered ? rows.filter(rowFilter(filter, found)) : rows;
      return { rows: kept.slice(0, limit), total, matches: isFiltered ? kept.length : total, filter, onFilter, onMore };
    },
  };
}

type Filtered = Pick<Narrowed<unknown>, "total" | "matches" | "filter" | "onFilter">;

export const isLong = ({ total, filter }: Filtered): boolean => total > SHORT || filter !== "";

/** `of` is what the rows are, in the plural. */
export function ListFilter({ list, of }: { list: Filtered; of: string }): ReactNode {
  const { total, matches, filter, onFilter } = list;
  return (
    <span className="list-filter row">
      <span className="number" aria-live="polite">
        {filter && `${formatCount(matches)} of ${formatCount(total)}`}
      </span>
      <FilterBox label={`Filter ${formatCount(total)} ${of}`} value={filter} onChange={onFilter} />
    </span>
  );
}

/** Ends a list with its remainder and, if it is long, its filter. */
export function ListEnd({ list, of }: { list: Narrowed<unknown>; of: string }): ReactNode {
  const more = <More shown={list.rows.length} total={list.matches} onMore={list.onMore} />;
  if (!isLong(list)) return more;
  return (
    <div className="list-end row">
      {more} <ListFilter list={list} of={of} />
    </div>
  );
}

interface ListRowsProps<Row> {
  readonly list: Narrowed<Row>;
  readonly of: string;
  readonly label?: string;
  readonly children: (row: Row) => ReactNode;
}

/** A list of a side pane, with one line for each row. */
export function ListRows<Row>({ list, of, label, children }: ListRowsProps<Row>): ReactNode {
  return (
    <div>
      <ul className="rows" aria-label={label}>
        {list.rows.map((row, index) => (
          <li key={index}>{children(row)}</li>
        ))}
      </ul>
      <ListEnd list={list} of={of} />
    </div>
  );
}
