import { createContext, type ReactNode, use } from "react";
import { createPortal } from "react-dom";

export const ViewToolsSlot = createContext<HTMLElement | null>(null);

/** Puts a view's own controls at the far end of the row of tabs. */
export function ViewTools({ children }: { children: ReactNode }): ReactNode {
  const slot = use(ViewToolsSlot);
  return slot && createPortal(children, slot);
}
