import { Waypoints } from "lucide-react";
import type { ReactNode } from "react";
import type { Selection } from "../../core/views/choices.ts";
import { showView } from "../state/store.ts";
import { Button } from "../widgets/button.tsx";
import { focusOf, focusOn } from "./graph-state.ts";

const LABELS: Readonly<Record<Selection["kind"], string>> = {
  symbol: "Focus in graph",
  image: "Draw this image",
  group: "Open this fold",
};

export function FocusButton({ selection }: { selection: Selection }): ReactNode {
  const focus = (): void => {
    focusOn(focusOf(selection));
    showView("graph");
  };
  return (
    <Button onPress={focus}>
      <Waypoints aria-hidden /> {LABELS[selection.kind]}
    </Button>
  );
}
