import { type ReactNode, useState } from "react";
import { counted, formatBytes } from "../../core/explain/words/format.ts";
import { useStore } from "../state/store.ts";
import { Menu, type MenuChoice } from "../widgets/menu.tsx";
import { type PlaygroundDraft, MOST_BYTES, savedDrafts } from "./drafts.ts";
import { editShownModule, openDraft, starterDraft } from "./playground-state.ts";

type Way = MenuChoice<string> & { readonly open: () => void };

const STARTER: Way = {
  id: "starter",
  label: "Start with a small module",
  detail: "Edit its IR, and the split follows as you type.",
  open: () => openDraft(starterDraft()),
};

function editing(title: string): Way {
  const detail = `A copy, as IR text of up to ${formatBytes(MOST_BYTES)}.`;
  return { id: "shown", label: `Edit ${title}`, detail, open: editShownModule };
}

function continuing(draft: PlaygroundDraft): Way {
  const time = new Date(draft.savedAt!).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return {
    id: draft.id,
    label: `Continue ${draft.name}`,
    detail: `Your draft of ${time}, ${counted(draft.text.trimEnd().split("\n").length, "line")}.`,
    open: () => openDraft(draft),
  };
}

export function PlaygroundMenu(): ReactNode {
  const title = useStore(({ shown }) => shown?.input.canSplit && !shown.source.origin.playground && shown.input.title);
  const [drafts, setDrafts] = useState<readonly PlaygroundDraft[]>([]);
  const ways = [STARTER, ...(title ? [editing(title)] : []), ...drafts.map(continuing)];
  return (
    <Menu
      label="Playground"
      items={ways}
      onOpen={() => setDrafts(savedDrafts())}
      onChoose={(id) => ways.find((way) => way.id === id)!.open()}
    />
  );
}
