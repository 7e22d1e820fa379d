import type { ReactNode } from "react";
import { counted } from "../../core/explain/words/format.ts";
import type { FilesNote } from "../state/store.ts";
import { Button } from "../widgets/button.tsx";
import { Empty } from "../widgets/section.tsx";
import { PASTED } from "./launch-logs.ts";

/** Stands in for files of the user's that the page no longer has. */
export function AwaitedFiles({ files: { names, isFolder } }: { files: FilesNote }): ReactNode {
  const name = names.length <= 2 ? names.join(" and ") : `${names[0]} and ${counted(names.length - 1, "other file")}`;
  const isPasted = name === PASTED;
  const pick = (): void => document.getElementById(isFolder ? "open-folder" : "open")!.click();
  return (
    <Empty title={isPasted ? "Paste your IR again" : `Open ${name} again`}>
      <p>Splitscope stores no copy of your code. Your settings and your place are kept, and come back with it.</p>
      {!isPasted && (
        <Button look="primary" onPress={pick}>
          {isFolder ? "Choose the folder" : names.length === 1 ? "Choose the file" : "Choose the files"}
        </Button>
      )}
    </Empty>
  );
}
