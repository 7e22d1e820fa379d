// The other splits that could be made of the same code, and what to call them.

import { type Mode, MODE_LABELS, type Settings } from "../../split/settings.ts";
import { TOOLS } from "../../split/tools.ts";

type SplitChoice = Pick<Settings, "tool" | "mode" | "launched">;

export const APART_LABEL = "Launched apart";

export function modesOf({ tool }: Pick<Settings, "tool">): Mode[] {
  return TOOLS[tool].modes.map(({ mode }) => mode);
}

/** Names two splits by no more than what tells them apart. */
export function labelsOfPair(first: SplitChoice, second: SplitChoice): [string, string] {
  const label = ({ tool, mode, launched }: SplitChoice): string => {
    if (launched) return APART_LABEL;
    if (first.tool === second.tool) return MODE_LABELS[mode];
    return TOOLS[tool].label + (first.mode === second.mode ? "" : ` (${MODE_LABELS[mode]})`);
  };
  return [label(first), label(second)];
}
