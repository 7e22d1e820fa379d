import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { showError } from "../state/store.ts";
import { Button } from "./button.tsx";
import { saveFile } from "./save-file.ts";

export function CsvButton({ name, contents }: { name: string; contents: () => Promise<string> | string }): ReactNode {
  // Excel reads the file as UTF-8 only if it starts with a byte-order mark.
  const save = async (): Promise<void> =>
    saveFile(`${name}.csv`, new Blob(["\ufeff", await contents()], { type: "text/csv" }));
  return (
    <Button look="quiet" aria-label="Export CSV" onPress={() => void save().catch(showError)}>
      <Download aria-hidden /> CSV
    </Button>
  );
}
