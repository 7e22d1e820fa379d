import { type ReactNode, useState } from "react";
import { Button } from "./button.tsx";
import { formatCount } from "../../core/explain/format.ts";

const PAGE = 50;

/** How many rows of a long list to show or ask for, and a function that raises it by a page. */
export function useLimit(initial: number): [number, () => void] {
  const [limit, setLimit] = useState(initial);
  return [limit, () => setLimit(limit + PAGE)];
}

/** Ends a cut-off list with its true remainder. */
export function More({ shown, total, onMore }: { shown: number; total: number; onMore: () => void }): ReactNode {
  if (total <= shown) return null;
  return (
    <p className="more">
      <Button look="link" onPress={onMore}>
        {formatCount(total - shown)} more
      </Button>
    </p>
  );
}

interface Props<Item> {
  readonly label: string;
  readonly items: readonly Item[];
  readonly initial?: number;
  /** The contents of an item's row. */
  readonly children: (item: Item) => ReactNode;
}

/** For items that are all at hand. Where the worker should send only those shown, use `useLimit` and `More`. */
export function MoreList<Item>({ label, items, initial = 6, children }: Props<Item>): ReactNode {
  const [limit, showMore] = useLimit(initial);
  return (
    <>
      <ul className="rows" aria-label={label}>
        {items.slice(0, limit).map((item, index) => (
          <li key={index}>{children(item)}</li>
        ))}
      </ul>
      <More shown={limit} total={items.length} onMore={showMore} />
    </>
  );
}
