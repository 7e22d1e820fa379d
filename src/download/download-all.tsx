import { ChevronDown, Download } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "../state/store.ts";
import { Button } from "../widgets/button.tsx";
import { Menu } from "../widgets/menu.tsx";
import { saveReport, startDownload } from "./start-download.ts";

declare global {
  /** Only in Chromium. */
  var showDirectoryPicker: ((options: { mode: "readwrite" }) => Promise<FileSystemDirectoryHandle>) | undefined;
}

const FORMATS = { bc: "bitcode", ll: "text", spv: "SPIR-V", bin: "machine code" };

const REPORT = {
  id: "report",
  label: "Report (.html)",
  detail: "One page to send: names, sizes and findings, no code.",
};

async function choose(way: string): Promise<void> {
  if (way === "report") return saveReport();
  if (way !== "folder") return startDownload({ kind: "zip", asText: way === "text" });
  // It rejects when the user closes the picker.
  const folder = await showDirectoryPicker!({ mode: "readwrite" }).catch(() => undefined);
  if (folder) await startDownload({ kind: "folder", asText: false, folder });
}

export function DownloadAll(): ReactNode {
  const extension = useStore((state) => state.shown?.input.extension);
  const isDisabled = useStore(({ shown, tasks }) => !shown || !!tasks.download);
  const hasCode = useStore((state) => !state.shown?.input.sent);
  const waysOfCode = [
    extension && {
      id: "same",
      label: `Zip of ${FORMATS[extension]} (.${extension})`,
      detail: "The format of the input, with the file table.",
    },
    extension === "bc" && { id: "text", label: "Zip of text (.ll)", detail: "The same images, printed as LLVM IR." },
    globalThis.showDirectoryPicker && {
      id: "folder",
      label: "Into a folder…",
      detail: "Straight to disk, for splits of any size.",
    },
  ].filter((way) => !!way);
  const ways = [...(hasCode ? waysOfCode : []), REPORT];
  const trigger = (
    <Button look="primary" aria-label="Download format" isDisabled={isDisabled}>
      <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <div className="joined">
      <Button look="primary" isDisabled={isDisabled} onPress={() => choose("same")}>
        <Download aria-hidden /> Download all
      </Button>
      <Menu trigger={trigger} items={ways} onChoose={choose} />
    </div>
  );
}
