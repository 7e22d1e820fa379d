import type { ReactNode } from "react";
import type { Selection } from "../../core/views/choices.ts";
import { DuplicatePanel } from "./duplicate-panel.tsx";
import { FeaturePanel } from "./feature-panel.tsx";
import { ImagePanel } from "./image-panel.tsx";
import { GroupPanel, SymbolPanel } from "./symbol-panel.tsx";

export function SelectionPanel({ selection }: { selection: Selection }): ReactNode {
  if (selection.kind === "symbol") return <SymbolPanel selection={selection} />;
  if (selection.kind === "image") return <ImagePanel selection={selection} />;
  if (selection.feature) return <FeaturePanel feature={selection.label} cause={selection.feature.cause} />;
  if (selection.duplicate) return <DuplicatePanel id={selection.duplicate} selection={selection} />;
  return <GroupPanel selection={selection} />;
}
