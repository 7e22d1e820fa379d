import "./inspector.css";
import type { ReactNode } from "react";
import type { Selection } from "../../core/views/choices.ts";
import { useStore } from "../state/store.ts";
import { GroupPanel } from "./group-panel.tsx";
import { ImagePanel } from "./image-panel.tsx";
import { ModulePanel } from "./module-panel.tsx";
import { SymbolPanel } from "./symbol-panel.tsx";

/** Each subject has a key of its own, so that it starts at the top, with its lists short again. */
function panelFor(selection: Selection | undefined): { key: string; panel: ReactNode } {
  switch (selection?.kind) {
    case undefined:
      return { key: "module", panel: <ModulePanel /> };
    case "symbol":
      return { key: `symbol ${selection.symbol}`, panel: <SymbolPanel selection={selection} /> };
    case "image":
      return { key: `image ${selection.image}`, panel: <ImagePanel selection={selection} /> };
    case "group":
      return { key: `group ${selection.label}`, panel: <GroupPanel selection={selection} /> };
  }
}

let hadFocus = false;

/** A link that is followed goes away with its panel, so the next panel takes over the keyboard. */
function passFocus(panel: HTMLElement | null): () => void {
  if (hadFocus) panel?.focus({ preventScroll: true });
  return () => void (hadFocus = !!panel?.contains(document.activeElement));
}

export function Inspector(): ReactNode {
  const { key, panel } = panelFor(useStore((state) => state.selection));
  return (
    <section className="inspector" aria-label="Inspector">
      <div key={key} ref={passFocus} className="pane-body" tabIndex={0}>
        {panel}
      </div>
    </section>
  );
}
