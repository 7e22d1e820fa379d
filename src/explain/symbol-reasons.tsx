import type { ReactNode } from "react";
import type { SymbolId } from "../../core/module/module.ts";

export function SymbolReasons(_props: { symbols: readonly SymbolId[] }): ReactNode {
  return null;
}
