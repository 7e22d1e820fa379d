import type { ReactNode } from "react";
import { formatCount } from "../../core/explain/words/format.ts";
import type { SymbolRef } from "../../core/views/session.ts";
import { SymbolLink } from "../widgets/symbol-link.tsx";

interface Props {
  readonly changes: readonly { readonly symbol: SymbolRef; readonly copies: readonly [number, number] }[];
  /** Goes on in the same line. */
  readonly children: ReactNode;
}

/** Symbols, each with its copies before and after. */
export function CopyChanges({ changes, children }: Props): ReactNode {
  return (
    <div className="copy-changes caption">
      {changes.map(({ symbol, copies: [before, after] }) => (
        <span key={symbol.id}>
          <SymbolLink symbol={symbol} /> ×{formatCount(before)} → {formatCount(after)}
        </span>
      ))}
      {children}
    </div>
  );
}
