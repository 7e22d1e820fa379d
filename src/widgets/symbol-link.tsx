import "./button.css";
import type { ReactNode } from "react";
import { Link } from "react-aria-components";
import type { Place } from "../../core/module/module.ts";
import type { SymbolRef } from "../../core/views/session.ts";
import { select } from "../state/store.ts";

export function SymbolName({ symbol }: { symbol: Pick<SymbolRef, "label" | "scope"> }): ReactNode {
  return (
    <>
      {symbol.scope && <span className="dim">{symbol.scope}</span>}
      {symbol.label}
    </>
  );
}

interface SymbolLinkProps {
  readonly symbol: SymbolRef;
  /** Shows the symbol as this image holds it. */
  readonly image?: number;
  /** Opens its code at this instruction. */
  readonly place?: Place;
  /** Replaces the name. */
  readonly children?: ReactNode;
}

/** Selects the symbol. It wraps like the sentence around it. */
export function SymbolLink({ symbol, image, place, children }: SymbolLinkProps): ReactNode {
  return (
    <Link className="link" onPress={() => select({ kind: "symbol", symbol: symbol.id, image, place })}>
      {children ?? <SymbolName symbol={symbol} />}
    </Link>
  );
}
