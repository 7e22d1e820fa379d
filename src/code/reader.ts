import {
  Compartment,
  EditorState,
  type Extension,
  Prec,
  type Range,
  StateEffect,
  StateField,
  type Text,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  hoverTooltip,
  keymap,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
  WidgetType,
} from "@codemirror/view";
import { MENTION } from "../../core/text/mentions.ts";
import type { CodePiece, CodeSubject, PointedLine } from "../../core/views/code.ts";
import { select, useStore } from "../state/store.ts";
import { ask, whenAnswered } from "../state/use-query.ts";

/** Strings and comments come first, so that an `@` inside one is not taken for a name. */
const TOKENS = new RegExp(`"[^"]*"|;.*|${MENTION.source}`, "g");

const link = Decoration.mark({ class: "ir-link" });
const linkMatcher = new MatchDecorator({ regexp: TOKENS, decoration: ([token]) => (token[0] === "@" ? link : null) });
const linkMarks = ViewPlugin.define(
  (view) => ({
    marks: linkMatcher.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = linkMatcher.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

/** Each global's name shows its demangled form, and leads to its symbol by a click or Enter. */
function links(subject: CodeSubject): Extension {
  const nameAt = (view: EditorView, position: number): { name: string; from: number; to: number } | undefined => {
    let found;
    view.plugin(linkMarks)!.marks.between(position, position, (from, to) => {
      found = { name: view.state.sliceDoc(from, to), from, to };
    });
    return found;
  };
  const symbolFor = (token: string) => ask("symbolInCode", subject, token);
  const follow = (view: EditorView, position: number): boolean => {
    const token = nameAt(view, position);
    if (!token) return false;
    const { splitId } = useStore.getState().shown!;
    whenAnswered(symbolFor(token.name), (symbol) => {
      if (!symbol) return;
      useStore.setState({ leftAtLine: view.state.doc.lineAt(position).number - 1 });
      select({ kind: "symbol", symbol: symbol.id, image: subject.image }, splitId);
    });
    return true;
  };
  return [
    linkMarks,
    Prec.high(keymap.of([{ key: "Enter", run: (view) => follow(view, view.state.selection.main.head) }])),
    EditorView.domEventHandlers({
      click: ({ target }, view) =>
        view.state.selection.main.empty &&
        !!(target as Element).closest(".ir-link") &&
        follow(view, view.posAtDOM(target as Node)),
    }),
    hoverTooltip(async (view, position) => {
      const token = nameAt(view, position);
      const symbol = token && (await symbolFor(token.name));
      if (!symbol) return null;
      const dom = Object.assign(document.createElement("div"), { textContent: symbol.full });
      return { pos: position, above: true, create: () => ({ dom }) };
    }),
  ];
}

class SourceLine extends WidgetType {
  constructor(
    private readonly text: string,
    private readonly frames: string,
  ) {
    super();
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement("div"), {
      className: "ir-source",
      textContent: this.text,
      title: this.frames,
    });
  }
}

const addNotes = StateEffect.define<CodePiece["notes"]>();

function noteAbove(doc: Text, { line, text, frames }: CodePiece["notes"][number]): Range<Decoration> {
  return Decoration.widget({ widget: new SourceLine(text, frames), block: true, side: -1 }).range(
    doc.line(line + 1).from,
  );
}

const sourceNotes = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(notes, { effects, newDoc }) {
    const added = effects.find((effect) => effect.is(addNotes))?.value ?? [];
    return notes.update({ add: (added as CodePiece["notes"]).map((note) => noteAbove(newDoc, note)) });
  },
  provide: (field) => EditorView.decorations.from(field),
});

const currentLine = Decoration.line({ attributes: { "aria-current": "true" } });
const pointer = new Compartment();

/** What makes an editor a reader of one module's or image's code. */
export function irReader(subject: CodeSubject): Extension {
  return [EditorState.readOnly.of(true), links(subject), sourceNotes, pointer.of([])];
}

export function append(view: EditorView, { text, notes }: CodePiece): void {
  view.dispatch({ changes: { from: view.state.doc.length, insert: text }, effects: addNotes.of(notes) });
}

/** Marks a line, and scrolls to it. */
export function showLine(view: EditorView, pointed: PointedLine | undefined): void {
  if (!pointed || pointed.line >= view.state.doc.lines) return view.dispatch({ effects: pointer.reconfigure([]) });
  const { from } = view.state.doc.line(pointed.line + 1);
  const note = pointed.note ? [noteAbove(view.state.doc, pointed.note)] : [];
  const marks = EditorView.decorations.of(Decoration.set([currentLine.range(from), ...note], true));
  view.dom.scrollIntoView({ block: "nearest" });
  view.dispatch({
    selection: { anchor: from },
    effects: [pointer.reconfigure(marks), EditorView.scrollIntoView(from, { y: "center" })],
  });
}
