import "../code/code.css";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { cpp } from "@codemirror/legacy-modes/mode/clike";
import { EditorState, type Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { FilledStep } from "../../core/views/lessons/step.ts";
import { colours, irLanguage } from "../code/editor.ts";
import { type Lesson, programAt } from "./catalogue.ts";

const LANGUAGES = { cpp: StreamLanguage.define(cpp), ir: irLanguage, plain: [] } satisfies Record<string, Extension>;

const marked = Decoration.mark({ tagName: "mark" });

/** CodeMirror's own scrolling would move the page as well, on a phone away from the lesson's text. */
const scrollToMark = EditorView.scrollHandler.of(({ scrollDOM }) => {
  const [box, pane] = [scrollDOM.querySelector("mark") ?? scrollDOM, scrollDOM].map((each) =>
    each.getBoundingClientRect(),
  );
  if (box.bottom > pane.bottom - pane.height / 5) scrollDOM.scrollBy(0, box.top - pane.top - pane.height / 2);
  return true;
});

interface ListingProps {
  readonly label: string;
  readonly language: keyof typeof LANGUAGES;
  readonly text: string;
  /** Highlighted wherever it occurs, and scrolled to. */
  readonly mark?: string;
}

function Listing({ label, language, text, mark }: ListingProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const ranges = [];
    for (let at = -1; mark && (at = text.indexOf(mark, at + 1)) >= 0;) ranges.push(marked.range(at, at + mark.length));
    const view = new EditorView({
      parent: host.current!,
      doc: text.trimEnd(),
      scrollTo: ranges[0] && EditorView.scrollIntoView(ranges[0].from),
      extensions: [
        scrollToMark,
        LANGUAGES[language],
        syntaxHighlighting(colours),
        EditorState.readOnly.of(true),
        EditorView.editable.of(false),
        EditorView.lineWrapping,
        EditorView.outerDecorations.of(Decoration.set(ranges)),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      ],
    });
    return () => view.destroy();
  }, [label, language, text, mark]);
  return (
    <div className="code">
      <div className="code-host" ref={host} />
    </div>
  );
}

/** The SYCL source, beside what was made of it. */
export function CodePair({ lesson, index, code }: FilledStep & { lesson: Lesson; index: number }): ReactNode {
  const { source, code: wanted } = lesson.steps[index];
  const { sources } = programAt(lesson, index);
  const [file, setFile] = useState(source.file);
  return (
    <>
      <div className="lesson-pane">
        <div className="lesson-files" role="group" aria-label="Source files">
          {Object.keys(sources).map((name) => (
            <button key={name} aria-pressed={name === file} onClick={() => setFile(name)}>
              {name}
            </button>
          ))}
        </div>
        <Listing
          label="SYCL source"
          language="cpp"
          text={sources[file]}
          mark={file === source.file ? source.mark : undefined}
        />
      </div>
      <div className="lesson-pane">
        <h3>{code.title}</h3>
        <Listing label={code.title} language={code.isIr ? "ir" : "plain"} text={code.text} mark={wanted.mark} />
      </div>
    </>
  );
}
