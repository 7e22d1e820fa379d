import { MODE_LABELS, type Mode, type Switch, type ToolId } from "../../core/split/settings.ts";
import { defaultSettings, TOOLS, withSwitch } from "../../core/split/tools.ts";
import type { Tool } from "../../core/split/tools/tool.ts";
import { changeSettings, useStore } from "../state/store.ts";

export const MODES = Object.entries(MODE_LABELS).map(([id, label]) => ({ id: id as Mode, label }));

/** Undefined if the tool has no such mode. */
export function modeOf(tool: ToolId, mode: string): Tool["modes"][number] | undefined {
  return TOOLS[tool].modes.find((candidate) => candidate.mode === mode);
}

/** The mode stays if the tool has it, since people switch tools to see the same split under other rules. */
export function chooseTool(tool: ToolId): void {
  const { mode, rules } = useStore.getState().settings;
  useStore.setState({ settings: { ...defaultSettings(tool), ...(modeOf(tool, mode) && { mode }), rules } });
}

export function toggleSwitch(name: Switch): void {
  const { settings } = useStore.getState();
  changeSettings({ switches: withSwitch(settings, name, !settings.switches.includes(name)) });
}

/** Puts a function into a category by hand, before any other rule. See `CategoryRule.category`. */
export function moveByHand(name: string, category: string): void {
  const others = useStore.getState().settings.rules?.filter(({ kind, text }) => kind !== "name" || text !== name);
  changeSettings({ rules: [{ kind: "name", text: name, category }, ...(others ?? [])] });
}
