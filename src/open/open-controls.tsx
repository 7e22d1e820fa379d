// The ways in which files reach the page: picked, dropped or pasted.

import "./open.css";
import { ChevronDown, FileDown } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { isTrace } from "../../core/explain/compare/trace.ts";
import { counted } from "../../core/explain/words/format.ts";
import { isProse } from "../../core/files/inputs/prose.ts";
import { decodeText } from "../../core/files/inputs/saved-text.ts";
import { isSourceFile } from "../../core/files/source-files.ts";
import { REPORT_PAGE } from "../state/report-page.ts";
import { type FilesNote, showDialog, showError, useStore } from "../state/store.ts";
import { openLaunchLog } from "../state/trial.ts";
import { Button, IconButton } from "../widgets/button.tsx";
import { FilePicker, takeFiles } from "../widgets/file-picker.tsx";
import { isTyping } from "../widgets/keyboard.ts";
import { Menu } from "../widgets/menu.tsx";
import { Empty } from "../widgets/section.tsx";
import type { PickedFile } from "../worker/read-files.ts";
import { droppedFiles, pickedFiles } from "./picked-files.ts";
import { EXAMPLES, openExample, openOwn } from "./sources.ts";

const HEAD_BYTES = 2 ** 16;
const PASTED = "pasted.ll";

async function headOf({ blob }: PickedFile): Promise<string> {
  const bytes = await blob
    ?.slice(0, HEAD_BYTES)
    .arrayBuffer()
    .catch(() => undefined);
  return bytes ? decodeText(new Uint8Array(bytes)) : "\0";
}

const openLog = ({ path, blob }: PickedFile): Promise<void> => openLaunchLog(blob!, path === PASTED ? undefined : path);

/** What the user opens, drops or pastes may be a launch log for the code on the screen, and no new code. */
async function openSorted(files: readonly PickedFile[]): Promise<void> {
  const { shown, view } = useStore.getState();
  if (files.length === 1 && !files[0].isFromFolder && shown?.input.canSplit && !isSourceFile(files[0])) {
    const head = await headOf(files[0]);
    if (isTrace(head)) return openLog(files[0]);
    if (!isProse(head)) return void openOwn(files);
    // Other text that names no kernel gets the message for a file that is no code, except where a log is expected.
    return view === "compare" ? openLog(files[0]) : openLog(files[0]).catch(() => void openOwn(files));
  }
  const named = files.length > 1 && files.find(({ path, isFromFolder }) => !isFromFolder && path.endsWith(".log"));
  const log = named && isTrace(await headOf(named)) ? named : undefined;
  if ((await openOwn(files.filter((file) => file !== log))) && log) await openLog(log);
}

function openCodeOrLog(files: readonly PickedFile[]): void {
  openSorted(files).catch(showError);
}

const OTHER_WAYS = [
  { id: "folder", label: "Open a folder…", detail: "A build or -save-temps folder. You can also drop it here." },
  { id: "help", label: "How do I get my file?", detail: "Commands for icpx, CMake and clang." },
] as const;

const showPicker = (isFolder: boolean): void => document.getElementById(isFolder ? "open-folder" : "open")!.click();
const openPicked = (files: File[]): void => openCodeOrLog(pickedFiles(files));

export function OpenControls(): ReactNode {
  return (
    <>
      <div className="joined">
        <FilePicker id="open" className="button quiet" multiple onPick={openPicked}>
          Open
        </FilePicker>
        <Menu
          trigger={<IconButton icon={ChevronDown} label="Folders and help" />}
          items={OTHER_WAYS}
          onChoose={(way) => (way === "folder" ? showPicker(true) : showDialog("get-file"))}
        />
      </div>
      <input
        id="open-folder"
        type="file"
        hidden
        onChange={(event) => openPicked(takeFiles(event))}
        {...{ webkitdirectory: "" }}
      />
      {!REPORT_PAGE && (
        <Menu
          label="Examples"
          items={EXAMPLES.map(({ title, description }, id) => ({ id, label: title, detail: description }))}
          onChoose={(id) => openExample(EXAMPLES[id])}
        />
      )}
    </>
  );
}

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

/** Stands in for files of the user's that the page no longer has. */
export function AwaitedFiles({ files: { names, isFolder } }: { files: FilesNote }): ReactNode {
  const name = names.length <= 2 ? names.join(" and ") : `${names[0]} and ${counted(names.length - 1, "other file")}`;
  const isPasted = name === PASTED;
  return (
    <Empty title={isPasted ? "Paste your IR again" : `Open ${name} again`}>
      <p>Splitscope stores no copy of your code. Your settings and your place are kept, and come back with it.</p>
      {!isPasted && (
        <Button look="primary" onPress={() => showPicker(isFolder)}>
          {isFolder ? "Choose the folder" : names.length === 1 ? "Choose the file" : "Choose the files"}
        </Button>
      )}
    </Empty>
  );
}
