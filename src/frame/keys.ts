import { modeOf, MODES, toggleSwitch } from "../settings/changes.ts";
import { changeSettings, select, showDialog, showView, useStore } from "../state/store.ts";
import { type View, VIEWS } from "../state/views.ts";
import { chooseTheme, useTheme } from "../theme/theme.ts";
import { isShortcut } from "../widgets/keyboard.ts";

interface Binding {
  readonly key: string;
  readonly does: string;
  /** Absent for a key that one part of the page handles itself. */
  readonly run?: () => void;
}

function goBack(): void {
  if (useStore.getState().problem) return useStore.setState({ problem: undefined });
  select(undefined);
}

function toggleEsimd(): void {
  if (useStore.getState().shown?.input.canSplit !== false) toggleSwitch("splitEsimd");
}

export const KEYS: Readonly<Record<string, readonly Binding[]>> = {
  Split: [
    ...MODES.map(({ id: mode, label }, index) => ({
      key: String(index + 1),
      does: label,
      run() {
        const { settings, shown } = useStore.getState();
        if (shown?.input.canSplit && modeOf(settings.tool, mode)) changeSettings({ mode });
      },
    })),
    { key: "e", does: "Split ESIMD, on or off", run: toggleEsimd },
  ],
  Views: Object.entries(VIEWS).map(([view, { label, key }]) => ({
    key,
    does: label,
    run: () => showView(view as View),
  })),
  Anywhere: [
    { key: "/", does: "Search", run: () => document.getElementById("search")?.focus() },
    { key: "o", does: "Open files", run: () => document.getElementById("open")?.click() },
    {
      key: "t",
      does: "Light or dark",
      run: () => chooseTheme(useTheme.getState().theme === "dark" ? "light" : "dark"),
    },
    { key: "Escape", does: "Dismiss, deselect or go back", run: goBack },
    { key: "?", does: "This list", run: () => showDialog("keys") },
  ],
  "Graph, lists and code": [
    { key: "0", does: "Fit the graph" },
    { key: "+ −", does: "Zoom" },
    { key: "↑ ↓ ← →", does: "Move, open and close" },
    { key: "Enter", does: "Select, open a card, follow a name" },
    { key: "Ctrl F", does: "Find in code" },
  ],
  "Stepping through an image": [
    { key: "← →", does: "Back and forward" },
    { key: "PgUp PgDn", does: "Previous and next phase" },
    { key: "Home End", does: "First and last step" },
    { key: "p", does: "Play or pause" },
  ],
};

export function listenForKeys(): void {
  const bindings = Object.values(KEYS).flat();
  addEventListener("keydown", (event) => {
    if (!isShortcut(event)) return;
    const run = bindings.find(({ key }) => key === event.key)?.run;
    // A slash would otherwise be typed into the box that it focuses.
    if (event.key === "/") event.preventDefault();
    run?.();
  });
}
