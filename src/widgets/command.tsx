import "./fields.css";
import type { ReactNode } from "react";
import { CopyButton } from "./button.tsx";

/** Text for a terminal, with a button that copies it. */
export function Command({ text }: { text: string }): ReactNode {
  return (
    <div className="command">
      <pre>{text}</pre>
      <CopyButton label="Copy" text={text} />
    </div>
  );
}
