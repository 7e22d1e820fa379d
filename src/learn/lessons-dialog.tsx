import "./learn.css";
import type { ReactNode } from "react";
import { showDialog, useStore } from "../state/store.ts";
import { Dialog } from "../widgets/dialog.tsx";
import { GLOSSARY } from "../widgets/term.tsx";
import { LESSONS, linkToStep } from "./catalogue.ts";

export function LessonsDialog(): ReactNode {
  const current = useStore((state) => state.lesson?.id);
  return (
    <Dialog title="How device code is split">
      <p>
        One tiny program grows from lesson to lesson. Each takes about two minutes, and you need only know C++. A word
        with a dotted line opens its definition.
      </p>
      <ol className="lessons" aria-label="Lessons">
        {LESSONS.map((lesson, index) => (
          <li key={lesson.id}>
            <a
              className="pane-row"
              href={linkToStep(lesson, 0)}
              aria-current={lesson.id === current}
              onClick={() => showDialog(undefined)}
            >
              <span className="dim number">{index + 1}</span> <b>{lesson.title}</b>{" "}
              <span className="caption">{lesson.summary}</span>
            </a>
          </li>
        ))}
      </ol>
      <details className="glossary">
        <summary>Glossary</summary>
        <dl>
          {Object.entries(GLOSSARY).map(([term, definition]) => (
            <div key={term}>
              <dt>{term}</dt>
              <dd className="prose">{definition}</dd>
            </div>
          ))}
        </dl>
      </details>
    </Dialog>
  );
}
