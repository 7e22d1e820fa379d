import "./open.css";
import { FileDown } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { showError, useStore } from "../state/store.ts";
import { isTyping } from "../widgets/keyboard.ts";
import { openCodeOrLog, PASTED } from "./launch-logs.ts";
import { droppedFiles } from "./picked-files.ts";

function paste(event: ClipboardEvent): void {
  const transfer = event.clipboardData!;
  const text = transfer.getData("text/plain");
  if (transfer.files.length > 0) droppedFiles(transfer).then(openCodeOrLog, showError);
  else if (isTyping(event) || useStore.getState().dialog || !text.trim()) return;
  else openCodeOrLog([{ path: PASTED, blob: new Blob([text]) }]);
  event.preventDefault();
}

/** Takes files, folders, IR and launch logs that are dropped or pasted anywhere on the page. */
export function DropTarget(): ReactNode {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const onFiles = (type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle(event);
      };
      addEventListener(type, listener, listening);
    };
    onFiles("dragover", () => setOver(true));
    onFiles("dragleave", (event) => setOver(event.relatedTarget !== null));
    onFiles("drop", (event) => {
      setOver(false);
      droppedFiles(event.dataTransfer!).then(openCodeOrLog, showError);
    });
    addEventListener("paste", paste, listening);
    return () => listening.abort();
  }, []);

  return (
    isOver && (
      <div className="drop-target">
        <FileDown aria-hidden />
        <b>Drop to split</b>
        <p>Bitcode, IR text, objects, libraries, a file table, a program, a whole build folder, or a launch log.</p>
        <p className="caption">Files stay on this computer.</p>
      </div>
    )
  );
}
