import "./term.css";
import type { ReactNode } from "react";
import { Dialog, DialogTrigger, Heading, Popover, Pressable } from "react-aria-components";
import glossary from "../../lessons/glossary.json";

export const GLOSSARY = glossary;
export type TermName = keyof typeof GLOSSARY;

/** Words that open their definition. A press, unlike a hover, also works on a phone. */
export function Term({ name, children = name }: { name: TermName; children?: ReactNode }): ReactNode {
  return (
    <DialogTrigger>
      {/* A real button would not wrap with its sentence. */}
      <Pressable>
        <span className="term" role="button">
          {children}
        </span>
      </Pressable>
      <Popover className="popover" placement="bottom start" offset={6}>
        <Dialog className="definition">
          <Heading slot="title">{name}</Heading>
          <p className="prose">{GLOSSARY[name]}</p>
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}
