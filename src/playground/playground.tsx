import "../code/code.css";
import "./playground.css";
import type { EditorView } from "@codemirror/view";
import { Download, Trash2, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import { IconButton, LinkButton } from "../widgets/button.tsx";
import { Menu } from "../widgets/menu.tsx";
import { saveFile } from "../widgets/save-file.ts";
import type { Problem } from "../worker/problem.ts";
import { createEditor, goToMistake, markMistake, WAY_OUT, withoutPlace } from "./editor.ts";
import { checkDraft, closePlayground, deleteDraft, edit, usePlayground } from "./playground-state.ts";

const DELETE = [{ id: "delete", label: "Delete this draft", detail: "It goes from this browser for good." }];

function download(): void {
  const { name, text } = usePlayground.getState().draft;
  saveFile(name, new Blob([text]));
}

function Mistake({ mistake, editor }: { mistake: Problem; editor: () => EditorView }): ReactNode {
  const { position, hint } = mistake;
  return (
    <div className="playground-note" role="alert">
      <p>
        {position && <LinkButton onPress={() => goToMistake(editor(), position)}>Line {position.line}</LinkButton>}{" "}
        <b>{withoutPlace(mistake)}</b>
      </p>
      <p>{hint}</p>
      <p className="caption">The split shown is that of the last text without a mistake.</p>
    </div>
  );
}

/** Without storage, only a download keeps the text. */
function Unsaved(): ReactNode {
  useEffect(() => {
    const listening = new AbortController();
    addEventListener("beforeunload", (event) => event.preventDefault(), listening);
    return () => listening.abort();
  }, []);
  return (
    <p className="playground-note" role="alert">
      <b>This browser has no room to keep your text.</b> Download it, or delete older drafts.
    </p>
  );
}

export function Playground(): ReactNode {
  const opening = usePlayground((state) => state.opening);
  const verdict = usePlayground((state) => state.verdict);
  const isUnsaved = usePlayground((state) => state.isUnsaved);
  const isEdited = usePlayground((state) => state.draft.savedAt !== undefined);
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);

  useEffect(() => {
    const view = (editor.current = createEditor(host.current!, usePlayground.getState().draft.text, edit));
    // On a touch screen, the focus would bring up a keyboard over the picture.
    if (matchMedia("(pointer: fine)").matches) view.focus();
    checkDraft();
    return () => view.destroy();
  }, [opening]);

  useEffect(() => {
    // The place of a mistake means nothing in a later text, whose own check is on its way.
    if (verdict?.text === usePlayground.getState().draft.text) markMistake(editor.current!, verdict.mistake);
  }, [verdict]);

  /** After a click on a line number or a message, typing goes on in the text. */
  function resumeTyping({ key, ctrlKey, metaKey, target }: KeyboardEvent): void {
    const isOnControl = (target as Element).matches("button, input");
    if (key.length === 1 && !ctrlKey && !metaKey && !isOnControl) editor.current!.focus();
  }

  return (
    <section className="playground pane" aria-label="Playground" tabIndex={-1} data-typing onKeyDown={resumeTyping}>
      <header className="pane-header row">
        <h2>Playground</h2>
        <span className="caption truncate">{isEdited && !isUnsaved && "Saved in this browser"}</span>
        <div className="push">
          <IconButton icon={Download} label="Download the text" onPress={download} />
          <Menu
            trigger={<IconButton icon={Trash2} label="Delete…" isDisabled={!isEdited} />}
            items={DELETE}
            onChoose={deleteDraft}
          />
          <IconButton icon={X} label="Close the playground" onPress={closePlayground} />
        </div>
      </header>
      <div className="code">
        <div className="code-host" ref={host} />
      </div>
      {verdict?.mistake && <Mistake mistake={verdict.mistake} editor={() => editor.current!} />}
      {isUnsaved && <Unsaved />}
      <p className="playground-keys caption truncate">{WAY_OUT}</p>
    </section>
  );
}
