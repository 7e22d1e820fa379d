import "./term.css";
import type { ReactNode } from "react";
import { Button, Dialog, DialogTrigger, Heading, Popover } from "react-aria-components";
import { GLOSSARY, type TermName } from "./glossary.ts";

/** Words that open their definition. A press, unlike a hover, also works on a phone. */
export function Term({ name, children = name }: { name: TermName; children?: ReactNode }): ReactNode {
  return (
    <DialogTrigger>
      <Button className="term">{children}</Button>
      <Popover className="popover" placement="bottom start" offset={6}>
        <Dialog className="definition">
          <Heading slot="title">{name}</Heading>
          <p>{GLOSSARY[name]}</p>
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}
