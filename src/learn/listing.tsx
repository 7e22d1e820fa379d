import "../code/code.css";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { cpp } from "@codemirror/legacy-modes/mode/clike";
import { EditorState, type Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { type ReactNode, useEffect, useRef } from "react";
import { colours, irLanguage } from "../code/editor.ts";

const LANGUAGES = { cpp: StreamLanguage.define(cpp), ir: irLanguage, plain: [] } satisfies Record<string, Extension>;

const marked = Decoration.mark({ tagName: "mark" });

interface Props {
  readonly label: string;
  readonly language: keyof typeof LANGUAGES;
  readonly text: string;
  /** Highlighted wherever it occurs, and scrolled to. */
  readonly mark?: string;
}

export function Listing({ label, language, text, mark }: Props): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const ranges = [];
    for (let at = -1; mark && (at = text.indexOf(mark, at + 1)) >= 0;) ranges.push(marked.range(at, at + mark.length));
    const view = new EditorView({
      parent: host.current!,
      doc: text.trimEnd(),
      extensions: [
        LANGUAGES[language],
        syntaxHighlighting(colours),
        EditorState.readOnly.of(true),
        EditorView.editable.of(false),
        EditorView.lineWrapping,
        EditorView.outerDecorations.of(Decoration.set(ranges)),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      ],
    });
    // CodeMirror's own scrolling would move the page as well, on a phone away from the lesson's text.
    view.requestMeasure({
      read: ({ scrollDOM, dom }) => {
        const [box, pane] = [dom.querySelector("mark")?.getBoundingClientRect(), scrollDOM.getBoundingClientRect()];
        return box && box.bottom > pane.bottom ? box.top - pane.top - pane.height / 2 : 0;
      },
      write: (distance, { scrollDOM }) => scrollDOM.scrollBy(0, distance),
    });
    return () => view.destroy();
  }, [label, language, text, mark]);
  return (
    <div className="code">
      <div className="code-host" ref={host} />
    </div>
  );
}
