// What the options mean: which inputs to open, and the settings to split them with.

import { Option } from "commander";
import { type InputFile, type OpenChoices, type Opened, openFiles } from "../../../core/files/open.ts";
import { InputError } from "../../../core/module/input-error.ts";
import { categorizerOf, parseCategoryRule } from "../../../core/split/category-rules.ts";
import { type CommandInput, notesOn, readCommand } from "../../../core/split/command.ts";
import { type Settings, type Switch, SWITCHES } from "../../../core/split/settings.ts";
import { defaultSettings, TOOLS, withSwitch } from "../../../core/split/tools.ts";
import type { Tool } from "../../../core/split/tools/tool.ts";
import type { PageSettings } from "../../../core/views/choices.ts";
import { idleRules } from "../../../core/views/rules.ts";
import type { Session } from "../../../core/views/session.ts";
import { showProgress, tell } from "../messages.ts";
import { readLog } from "./launch-log.ts";
import type { SplitOptions } from "./options.ts";
import { readInputs } from "./read-inputs.ts";

/** Options change what `--command` says, or else the settings that a report was saved with, unless they name another tool. */
function settingsOf(options: SplitOptions, input?: CommandInput, saved?: PageSettings): Settings & PageSettings {
  const kept = (options.tool ?? saved?.tool) === saved?.tool ? saved : undefined;
  const base =
    options.command === undefined
      ? (kept ?? defaultSettings(options.tool))
      : readCommand(options.command, options.tool, input);
  const tool = TOOLS[base.tool];
  if (options.tool && options.tool !== base.tool) {
    throw new InputError(`The command is for ${base.tool}, but --tool asks for ${options.tool}.`, {
      hint: "Leave out one of them.",
    });
  }
  const demand = (flag: string, has: (tool: Tool) => boolean | undefined): void => {
    if (has(tool)) return;
    const [other] = Object.entries(TOOLS).find(([, each]) => has(each))!;
    throw new InputError(`${tool.label} has no --${flag}.`, { hint: `Leave it out, or choose --tool ${other}.` });
  };
  for (const name of ["parts", "device", "launched"] as const)
    if (options[name]) demand(name, ({ reads }) => reads?.includes(name));
  const choiceOf = (name: Switch): boolean | undefined =>
    (options as Record<string, boolean | undefined>)[new Option(`--${SWITCHES[name].flag}`).attributeName()];
  // A command line states every switch. Otherwise the others follow image dependencies as they do in the driver.
  const usual =
    options.command === undefined && !(kept && choiceOf("imageDependencies") === undefined)
      ? withSwitch(base, "imageDependencies", choiceOf("imageDependencies") ?? false)
      : base.switches;
  const switches = (Object.keys(SWITCHES) as Switch[]).filter((name) => {
    const knows = (each: Tool): boolean => [...each.switches, ...(each.alwaysWrites ?? [])].includes(name);
    if (choiceOf(name)) demand(SWITCHES[name].flag, knows);
    return choiceOf(name) ?? usual.includes(name);
  });
  const rules = options.category?.map(parseCategoryRule);
  const { mode = base.mode, parts = base.parts, device = base.device } = options;
  return {
    ...base,
    mode,
    parts,
    device,
    switches,
    ...(rules && { rules, categorize: categorizerOf(rules) }),
    impliedMode: options.mode ? undefined : base.impliedMode,
  };
}

export interface Inputs {
  /** All that was read. */
  readonly files: readonly InputFile[];
  readonly opened: Opened;
}

/** Says on standard error what was picked, skipped or missing. */
export function openInputs(paths: readonly string[], choices: OpenChoices): Inputs {
  showProgress("Reading the input");
  const files = readInputs(paths);
  const opened = openFiles(files, choices);
  tellOpened(opened, choices);
  return { files, opened };
}

export function tellOpened({ notes, programs }: Opened, { program }: OpenChoices, side = ""): void {
  for (const note of notes) tell("note", side ? `${side}: ${note}` : note);
  if (programs.length > 1 && program === undefined) tell("note", "Choose another with --program.");
}

/** The settings say how to open the inputs, and the inputs say how to read a command line, so it is read twice. */
export function choicesOf(options: SplitOptions): OpenChoices {
  return { ...options, separately: settingsOf(options).separately || options.separately };
}

export function settingsFor({ module, target }: Opened, options: SplitOptions, saved?: PageSettings): Settings {
  const settings = settingsOf(options, { producer: module.producer, target }, saved);
  return options.launched === undefined
    ? settings
    : { ...settings, launched: readLog(module, options.launched).kernels };
}

/** The same, with a note on standard error for each thing that had to be assumed. */
export function toldSettings(opened: Opened, options: SplitOptions, saved?: PageSettings): Settings {
  const settings = settingsFor(opened, options, saved);
  for (const note of notesOn(settings)) tell("note", note);
  showProgress("Splitting");
  return settings;
}

export function cannotSplit({ title }: Opened): InputError {
  return new InputError(`${title} holds finished images, which cannot be split again.`, {
    hint: "Give the object files or the linked module. `splitscope report` shows these images as they are.",
  });
}

/** A rule that does nothing is a mistake, and so are rules that would leave only an empty module. */
export function checkRules(
  session: Pick<Session, "opened" | "settings" | "split">,
  rules: readonly string[] = [],
): void {
  const reasons = idleRules(session, rules.map(parseCategoryRule));
  const hint = "`splitscope report --json` lists the entry points.";
  const idle = reasons.findIndex(Boolean);
  if (idle >= 0) throw new InputError(`--category ${rules[idle]}: ${reasons[idle]}`, { hint });
  if (reasons.length > 0 && session.split.categories.every(({ entryPoints }) => entryPoints.length === 0))
    throw new InputError("The rules leave no entry point.", { hint });
}
