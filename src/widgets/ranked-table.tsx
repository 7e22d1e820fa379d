import "./ranked-table.css";
import { ArrowDown, ChevronDown, ChevronRight } from "lucide-react";
import { createContext, type CSSProperties, type ReactNode, use } from "react";
import { formatShare } from "../../core/explain/words/format.ts";
import { colourOf } from "../theme/palette.ts";

export interface RankedColumn<Id extends string = string> {
  readonly id: Id;
  readonly label: string;
  readonly meaning?: string;
  /** It gives way where the table is narrow. */
  readonly isMinor?: boolean;
}

interface RankedTableProps<Id extends string> {
  readonly label: string;
  /** Over the names. */
  readonly heading: string;
  /** The figures between the names and the bars. */
  readonly columns: readonly RankedColumn<Id>[];
  readonly ranking: Id;
  /** Lets the user rank by any column. */
  readonly onRank?: (ranking: Id) => void;
  readonly children: ReactNode;
  /** The row of totals. */
  readonly footer?: ReactNode;
}

const Layout = createContext<{ columns: readonly RankedColumn[]; ranking: string }>({ columns: [], ranking: "" });

/** Names, figures and bars, the largest first. Its children are `RankedRow`s and `RankedDetail`s. */
export function RankedTable<Id extends string>(props: RankedTableProps<Id>): ReactNode {
  const { label, heading, columns, ranking, onRank, children, footer } = props;
  return (
    <div className="ranked boxed">
      <table aria-label={label}>
        <thead>
          <tr>
            <th scope="col">{heading}</th>
            {columns.map(({ id, label, meaning, isMinor }) => (
              <th
                key={id}
                scope="col"
                className={isMinor && id !== ranking ? "figure minor" : "figure"}
                title={meaning}
                aria-sort={id === ranking ? "descending" : undefined}
              >
                {id === ranking && <ArrowDown aria-hidden />}
                {onRank ? <button onClick={() => onRank(id)}>{label}</button> : label}
              </th>
            ))}
            <td className="share" />
          </tr>
        </thead>
        <Layout value={{ columns, ranking }}>
          <tbody>{children}</tbody>
          {footer && <tfoot>{footer}</tfoot>}
        </Layout>
      </table>
    </div>
  );
}

interface RankedRowProps {
  /** The name, with any chip or note. */
  readonly children: ReactNode;
  readonly title?: string;
  /** By the column's id. */
  readonly cells?: Readonly<Record<string, ReactNode>>;
  readonly bar?: StackedBarProps;
  /** Of the total, from 0 to 1. */
  readonly share?: number;
  /** How many open rows it lies within. */
  readonly depth?: number;
  /** It belongs to the open row above, as a row of some depth does. */
  readonly isPart?: boolean;
  /** Absent if it cannot be opened. */
  readonly isOpen?: boolean;
  readonly isCurrent?: boolean;
  /** Makes the name a button, and the whole row its target. */
  readonly onPress?: () => void;
}

export function RankedRow(props: RankedRowProps): ReactNode {
  const { children, title, cells = {}, bar, share, depth = 0, isPart = depth > 0, isOpen, isCurrent, onPress } = props;
  const { columns, ranking } = use(Layout);
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  const name = (
    <>
      <Chevron aria-hidden visibility={isOpen === undefined ? "hidden" : undefined} />
      {children}
    </>
  );
  return (
    <tr className={isPart ? "inner" : undefined} aria-current={isCurrent || undefined} onClick={onPress}>
      <th scope="row" title={title} style={{ "--depth": depth } as CSSProperties}>
        {/* The row takes the button's click, also one made with a key. */}
        {onPress ? (
          <button className="name" aria-expanded={isOpen}>
            {name}
          </button>
        ) : (
          <div className="name">{name}</div>
        )}
      </th>
      {columns.map(({ id, isMinor }) => (
        <td key={id} className={id === ranking ? "figure ranking" : isMinor ? "figure minor" : "figure"}>
          {cells[id]}
        </td>
      ))}
      <td className="share">
        <div className="row">
          {bar && <StackedBar {...bar} />}
          <span className="percent push">{share !== undefined && formatShare(share)}</span>
        </div>
      </td>
    </tr>
  );
}

/** Whatever an open row shows across the whole table. */
export function RankedDetail({ children }: { children: ReactNode }): ReactNode {
  return (
    <tr className="detail">
      <td colSpan={use(Layout).columns.length + 2}>{children}</td>
    </tr>
  );
}

export interface StackedBarProps {
  /** Up to three, each paler than the last, as fractions of the longest bar. */
  readonly parts: readonly number[];
  readonly hue?: number;
}

export function StackedBar({ parts, hue }: StackedBarProps): ReactNode {
  return (
    <span className="stacked-bar" style={{ color: colourOf(hue).fill }} aria-hidden>
      {parts.map((part, index) => (
        <span key={index} hidden={!(part > 0)} style={{ width: `${100 * part}%` }} />
      ))}
    </span>
  );
}
