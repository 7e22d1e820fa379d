import "./fields.css";
import type { ReactNode } from "react";
import { CopyButton } from "./button.tsx";

/** Text for a terminal, with a button that copies it. */
export function Command({ text }: { text: string }): ReactNode {
  return (
    <div className="command inset">
      <pre>{text.split(/(\s+)/).map((word, index) => (index % 2 === 0 ? <span key={index}>{word}</span> : word))}</pre>
      <CopyButton label="Copy" text={text} />
    </div>
  );
}
