import "./breadcrumbs.css";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

interface BreadcrumbsProps {
  /** From the top; the last is where the user is. */
  readonly labels: readonly string[];
  readonly onChoose: (index: number) => void;
}

export function Breadcrumbs({ labels, onChoose }: BreadcrumbsProps): ReactNode {
  return (
    <nav aria-label="Breadcrumbs" className="breadcrumbs row">
      {labels.slice(0, -1).map((label, index) => (
        <button key={index} className="row" title={label} onClick={() => onChoose(index)}>
          <span className="truncate">{label}</span>
          <ChevronRight aria-hidden />
        </button>
      ))}
      <b className="truncate" aria-current="location">
        {labels.at(-1)}
      </b>
    </nav>
  );
}
