import { type ReactNode, useState } from "react";
import { formatCount } from "../../core/explain/words/format.ts";
import { Button } from "./button.tsx";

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
