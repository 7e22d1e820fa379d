import "./fields.css";
import type { ChangeEvent, ComponentProps, ReactNode } from "react";

/** Empties the input, since picking the same file again, as after a rebuild, would otherwise be no change. */
export function takeFiles({ target }: ChangeEvent<HTMLInputElement>): File[] {
  const files = [...(target.files ?? [])];
  target.value = "";
  return files;
}

interface FilePickerProps extends Pick<ComponentProps<"input">, "id" | "multiple" | "children"> {
  /** Of its label. */
  readonly className: string;
  readonly onPick: (files: File[]) => void;
}

export function FilePicker({ className, onPick, children, ...input }: FilePickerProps): ReactNode {
  return (
    <label className={`${className} covered`}>
      {children}
      <input {...input} type="file" title="" onChange={(event) => onPick(takeFiles(event))} />
    </label>
  );
}
