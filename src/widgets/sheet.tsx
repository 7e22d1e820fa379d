import "./sheet.css";
import type { ReactNode } from "react";
import { useStore } from "../state/store.ts";

interface SheetProps {
  readonly className: string;
  /** In the footer: a `span` for each colour of the sheet's bars. */
  readonly legend?: ReactNode;
  /** Ends the footer. */
  readonly note: string;
  /** Shown while the footer is pointed at. */
  readonly title?: string;
  readonly children: ReactNode;
}

/** A tab that scrolls above a footer that stays. */
export function Sheet({ className, legend, note, title = note, children }: SheetProps): ReactNode {
  return (
    <>
      <div className={`sheet stack ${className}`}>{children}</div>
      <footer className="sheet-legend view-footer" title={title}>
        {legend}
        <p className="truncate push">{note}</p>
      </footer>
    </>
  );
}

/** The legend of bars that are stacked by what their bytes hold. */
export function ByteKinds(): ReactNode {
  const hasDebug = useStore(({ shown }) => shown!.size.bytes.debug > 0);
  return (
    <>
      <span>Code</span>
      <span className="names-key">Names</span>
      {hasDebug && <span className="debug-key">Debug info</span>}
    </>
  );
}
