import "./section.css";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import type { Figure } from "../../core/views/rows.ts";

interface SectionProps {
  readonly title: string;
  readonly aside?: ReactNode;
  readonly children: ReactNode;
}

/** A titled part of a side pane. */
export function Section({ title, aside, children }: SectionProps): ReactNode {
  return (
    <section className="section" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside !== undefined && <div className="caption row">{aside}</div>}
      </header>
      {children}
    </section>
  );
}

/** One that shows only its title until it is opened. */
export function FoldedSection({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <details className="folded-section">
      <summary>
        <h2>{title}</h2> <ChevronRight aria-hidden />
      </summary>
      <section className="section" aria-label={title}>
        {children}
      </section>
    </details>
  );
}

/** Large values over their captions, side by side. */
export function Figures({ figures }: { figures: readonly Figure[] }): ReactNode {
  return (
    <ul className="figures">
      {figures.map(([value, caption]) => (
        <li key={caption}>
          <b className="number">{value}</b> <span className="caption">{caption}</span>
        </li>
      ))}
    </ul>
  );
}

/** Fills a view that has nothing to show, and says why. */
export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}
