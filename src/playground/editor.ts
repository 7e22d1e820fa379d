import { history, historyKeymap, indentLess, indentMore, insertNewlineKeepIndent } from "@codemirror/commands";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { irEditor } from "../code/editor.ts";
import type { Problem } from "../worker/problem.ts";

export const WAY_OUT = "Tab indents. Esc and then Tab leaves the editor.";

export function createEditor(parent: Element, doc: string, onEdit: (text: string) => void): EditorView {
  return new EditorView({
    parent,
    doc,
    extensions: [
      // CodeMirror lets Tab move the focus just after Escape, so the keyboard is not trapped.
      keymap.of([
        { key: "Enter", run: insertNewlineKeepIndent },
        { key: "Tab", run: indentMore, shift: indentLess },
        ...historyKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-description": WAY_OUT }),
      irEditor("IR"),
      history(),
      lineNumbers(),
      lintGutter(),
      EditorView.lineWrapping,
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && onEdit(state.doc.toString())),
    ],
  });
}

/** The name or word at a position, or else one character. */
function rangeAt(doc: Text, { line, column }: NonNullable<Problem["position"]>): Pick<Diagnostic, "from" | "to"> {
  const { from: start, to: end } = doc.line(Math.min(line, doc.lines));
  const from = Math.min(start + column - 1, end);
  return { from, to: from + /^[@%!#$]?(?:"[^"]*"|[-\w$.]+)|^.?/u.exec(doc.sliceString(from, end))![0].length };
}

export function markMistake(view: EditorView, mistake: Problem | undefined): void {
  const marks: Diagnostic[] = mistake?.position
    ? [{ ...rangeAt(view.state.doc, mistake.position), severity: "error", message: withoutPlace(mistake) }]
    : [];
  view.dispatch(setDiagnostics(view.state, marks));
}

export function goToMistake(view: EditorView, position: NonNullable<Problem["position"]>): void {
  const { from, to } = rangeAt(view.state.doc, position);
  view.dispatch({ selection: { anchor: from, head: to }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
  view.focus();
}

/** Beside the text, a message need not start with the file, line and column. */
export function withoutPlace({ message, position }: Problem): string {
  return position ? message.replace(/^.*?:\d+:\d+: /, "") : message;
}
