import "./open.css";
import { ChevronDown } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { REPORT_PAGE } from "../state/report-page.ts";
import { showDialog } from "../state/store.ts";
import { IconButton } from "../widgets/button.tsx";
import { FilePicker, takeFiles } from "../widgets/file-picker.tsx";
import { Menu } from "../widgets/menu.tsx";
import { openCodeOrLog } from "./launch-logs.ts";
import { pickedFiles } from "./picked-files.ts";
import { EXAMPLES, openExample } from "./sources.ts";

const OTHER_WAYS = [
  { id: "folder", label: "Open a folder…", detail: "A build or -save-temps folder. You can also drop it here." },
  { id: "help", label: "How do I get my file?", detail: "Commands for icpx, CMake and clang." },
] as const;

const openPicked = (files: File[]): void => openCodeOrLog(pickedFiles(files));

export function OpenControls(): ReactNode {
  const folderInput = useRef<HTMLInputElement>(null);
  return (
    <>
      <div className="joined">
        <FilePicker id="open" className="button quiet" multiple onPick={openPicked}>
          Open
        </FilePicker>
        <Menu
          trigger={<IconButton icon={ChevronDown} label="Folders and help" />}
          items={OTHER_WAYS}
          onChoose={(way) => (way === "folder" ? folderInput.current!.click() : showDialog("get-file"))}
        />
      </div>
      <input
        id="open-folder"
        ref={folderInput}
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
