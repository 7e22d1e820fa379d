import { Command, InvalidArgumentError, Option } from "commander";
import { type InputFile, type OpenChoices, type Opened, openFiles, splitOf } from "../../core/files/open.ts";
import { InputError } from "../../core/module/input-error.ts";
import { categorizerOf, parseCategoryRule, RULE_KINDS } from "../../core/split/category-rules.ts";
import { readCommand } from "../../core/split/command.ts";
import { type Mode, MODES, type Settings, type Switch, SWITCHES, type ToolId } from "../../core/split/settings.ts";
import type { Split } from "../../core/split/split.ts";
import { defaultSettings, TOOLS } from "../../core/split/tools.ts";
import { tell } from "./messages.ts";
import { readInputs } from "./read-inputs.ts";

export interface SplitOptions extends OpenChoices {
  readonly tool?: ToolId;
  readonly mode?: Mode;
  readonly command?: string;
  readonly parts?: number;
  readonly category?: string[];
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(
      `Give a whole number from ${least} ${most < Number.MAX_SAFE_INTEGER ? `to ${most}` : "up"}.`,
    );
  };
}

/** A command that opens inputs. */
export function openingCommand(name: string): Command {
  return new Command(name)
    .showHelpAfterError(`\`splitscope ${name} --help\` lists what it takes.`)
    .argument("<input...>", "bitcode, IR text, objects, archives, bundles or folders")
    .option("--target <triple>", "the target to take from files that hold several")
    .option("--program <path>", "the program or configuration to take from a folder that holds several");
}

/** A command that splits: it takes inputs, a tool, a mode and the tool's switches. */
export function splittingCommand(name: string): Command {
  const command = openingCommand(name)
    .option("--separately", "split each input on its own instead of linking them")
    .addOption(new Option("--tool <tool>", "whose rules to follow (default: post-link)").choices(Object.keys(TOOLS)))
    .addOption(new Option("--mode <mode>", "how to group entry points (default: the tool's)").choices(MODES))
    .option("--command <line>", "take the settings from a real tool's command line; a flag that is absent is off")
    .option("--parts <count>", "the most parts that amdgpu may make (default: 2)", wholeNumber(1))
    .option(
      "--category <rule>",
      `your own grouping, repeatable: [CATEGORY=]${RULE_KINDS.join("|")}:TEXT`,
      (rule: string, rules?: string[]) => [...(rules ?? []), rule],
    );
  command.optionsGroup("Switches (each has a --no- form; the defaults are those of icpx -fsycl):");
  for (const { flag, explanation } of Object.values(SWITCHES)) {
    command.option(`--${flag}`, explanation).addOption(new Option(`--no-${flag}`).hideHelp());
  }
  return command.optionsGroup("Options:");
}

/** Options given beside `--command` change what it says. */
export function settingsOf(options: SplitOptions): Settings {
  const base =
    options.command === undefined ? defaultSettings(options.tool) : readCommand(options.command, options.tool);
  const tool = TOOLS[base.tool];
  if (options.tool && options.tool !== base.tool) {
    throw new InputError(`The command is for ${base.tool}, but --tool asks for ${options.tool}.`, {
      hint: "Leave out one of them.",
    });
  }
  if (options.parts !== undefined && base.tool !== "amdgpu")
    throw new InputError(`${tool.label} has no --parts.`, { hint: "Leave it out, or choose --tool amdgpu." });
  const switches = (Object.keys(SWITCHES) as Switch[]).filter((name) => {
    const { flag } = SWITCHES[name];
    const choice = (options as Record<string, unknown>)[new Option(`--${flag}`).attributeName()];
    if (choice === true && !tool.switches.includes(name) && !tool.alwaysWrites?.some((file) => file === name)) {
      throw new InputError(`${tool.label} has no --${flag}.`, { hint: "Leave it out, or choose another --tool." });
    }
    return choice ?? base.switches.includes(name);
  });
  const categorize = categorizerOf((options.category ?? []).map(parseCategoryRule));
  return { ...base, mode: options.mode ?? base.mode, parts: options.parts ?? base.parts, switches, categorize };
}

export interface Inputs {
  /** All that was read. */
  readonly files: readonly InputFile[];
  readonly opened: Opened;
}

/** Says on standard error what was picked, skipped or missing. */
export function openInputs(paths: readonly string[], choices: OpenChoices): Inputs {
  const files = readInputs(paths);
  const opened = openFiles(files, choices);
  for (const note of opened.notes) tell("note", note);
  if (opened.programs.length > 1 && choices.program === undefined) tell("note", "Choose another with --program.");
  return { files, opened };
}

export function splitInputs(paths: readonly string[], options: SplitOptions): Inputs & { split: Split } {
  const settings = settingsOf(options);
  const { files, opened } = openInputs(paths, options);
  if (settings.notApplied.length > 0) tell("note", `not applied: ${settings.notApplied.join(" ")}`);
  return { files, opened, split: splitOf(opened, settings) };
}
