import "./inspector.css";
import type { ReactNode } from "react";
import type { Selection } from "../../core/views/choices.ts";
import { useStore } from "../state/store.ts";
import { useTrial } from "../state/trial.ts";
import { onDemand } from "../widgets/on-demand.tsx";
import { ModulePanel } from "./module-panel.tsx";

const SelectionPanel = onDemand(async () => (await import("./selection-panel.tsx")).SelectionPanel);
const LaunchPanel = onDemand(async () => (await import("./launch-panel.tsx")).LaunchPanel);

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
    <section className="inspector pane" aria-label="Inspector">
      <div key={keyOf(selection)} ref={passFocus} className="pane-body" tabIndex={0}>
        {!selection && (isComparing && log ? <LaunchPanel log={log} /> : <ModulePanel />)}
        {selection && <SelectionPanel selection={selection} />}
      </div>
    </section>
  );
}
