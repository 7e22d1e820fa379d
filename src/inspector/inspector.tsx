import "./inspector.css";
import type { ReactNode } from "react";
import type { Selection } from "../../core/views/choices.ts";
import { useStore } from "../state/store.ts";
import { useTrial } from "../state/trial.ts";
import { DuplicatePanel } from "./duplicate-panel.tsx";
import { FeaturePanel } from "./feature-panel.tsx";
import { ImagePanel } from "./image-panel.tsx";
import { LaunchPanel } from "./launch-panel.tsx";
import { ModulePanel } from "./module-panel.tsx";
import { GroupPanel, SymbolPanel } from "./symbol-panel.tsx";

/** Each subject has a key of its own, so that it starts at the top, with its lists short again. */
function keyOf(selection: Selection | undefined): string {
  if (selection?.kind === "group") return `group ${selection.label} ${selection.feature?.cause} ${selection.duplicate}`;
  return selection?.kind === "symbol" ? `symbol ${selection.symbol}` : `image ${selection?.image}`;
}

let hadFocus = false;

/** A link that is followed goes away with its panel, so the next panel takes over the keyboard. */
function passFocus(panel: HTMLElement | null): () => void {
  if (hadFocus) panel?.focus({ preventScroll: true });
  return () => void (hadFocus = !!panel?.contains(document.activeElement));
}

export function Inspector(): ReactNode {
  const selection = useStore((state) => state.selection);
  const isComparing = useStore((state) => state.view === "compare");
  const { log } = useTrial();
  return (
    <section className="inspector" aria-label="Inspector">
      <div key={keyOf(selection)} ref={passFocus} className="pane-body" tabIndex={0}>
        {!selection && (isComparing && log ? <LaunchPanel log={log} /> : <ModulePanel />)}
        {selection?.kind === "symbol" && <SymbolPanel selection={selection} />}
        {selection?.kind === "image" && <ImagePanel selection={selection} />}
        {selection?.kind === "group" &&
          (selection.feature ? (
            <FeaturePanel feature={selection.label} cause={selection.feature.cause} />
          ) : selection.duplicate ? (
            <DuplicatePanel id={selection.duplicate} selection={selection} />
          ) : (
            <GroupPanel selection={selection} />
          ))}
      </div>
    </section>
  );
}
