import { Command, InvalidArgumentError, Option } from "commander";
import { type InputFile, type OpenChoices, type Opened, openFiles } from "../../core/files/open.ts";
import { InputError } from "../../core/module/input-error.ts";
import { categorizerOf, parseCategoryRule } from "../../core/split/category-rules.ts";
import { RULE_KINDS } from "../../core/split/rule.ts";
import { type CommandInput, notesOn, readCommand } from "../../core/split/command.ts";
import { type Mode, MODES, type Settings, type Switch, SWITCHES, type ToolId } from "../../core/split/settings.ts";
import { DEVICE_NAMES } from "../../core/split/sycl/devices.ts";
import { defaultSettings, TOOLS, withSwitch } from "../../core/split/tools.ts";
import type { Tool } from "../../core/split/tools/tool.ts";
import type { PageSettings } from "../../core/views/choices.ts";
import { idleRules } from "../../core/views/rules.ts";
import type { Session } from "../../core/views/session.ts";
import { readLog } from "./launch-log.ts";
import { showProgress, tell } from "./messages.ts";
import { readInputs } from "./read-inputs.ts";

export interface SplitOptions extends OpenChoices {
  readonly tool?: ToolId;
  readonly mode?: Mode;
  readonly command?: string;
  readonly parts?: number;
  readonly device?: string;
  readonly category?: string[];
  readonly launched?: string;
  readonly exact?: boolean;
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(
      `Give a whole number from ${least} ${most < Number.MAX_SAFE_INTEGER ? `to ${most}` : "up"}.`,
    );
  };
}

export function byteCount(text: string): number {
  const [, number, unit] = /^(\d+(?:\.\d+)?) ?([kmg]?)b?$/i.exec(text) ?? [];
  if (!number) throw new InvalidArgumentError("Give a number of bytes, such as 50000, 50kB or 1.5MB.");
  return Math.round(Number(number) * 1000 ** ["", "k", "m", "g"].indexOf(unit.toLowerCase()));
}

function deviceNamed(name: string): string {
  if (name === "none") return "";
  if (DEVICE_NAMES.includes(name)) return name;
  throw new InvalidArgumentError(`Give none, or one of ${DEVICE_NAMES.join(", ")}.`);
}

/** A command's arguments, each with its description. */
type Operands = Readonly<Record<string, string>>;

const INPUTS: Operands = { "<input...>": "bitcode, IR text, objects, archives, bundles or folders" };

/** A command that opens inputs. */
export function openingCommand(name: string, operands = INPUTS): Command {
  const command = new Command(name).showHelpAfterError(`\`splitscope ${name} --help\` lists what it takes.`);
  for (const [operand, description] of Object.entries(operands)) command.argument(operand, description);
  return command
    .option("--target <triple>", "the target to take from files that hold several")
    .option("--program <path>", "the program or configuration to take from a folder that holds several");
}

/** A command that splits: it takes inputs, a tool, a mode and the tool's switches. */
export function splittingCommand(name: string, operands?: Operands): Command {
  const command = openingCommand(name, operands)
    .option("--separately", "split each input on its own instead of linking them")
    .addOption(new Option("--tool <tool>", "whose rules to follow (default: post-link)").choices(Object.keys(TOOLS)))
    .addOption(new Option("--mode <mode>", "how to group entry points (default: the tool's)").choices(MODES))
    .option("--command <line>", "take the settings from a real tool's command line; a flag that is absent is off")
    .option("--parts <count>", "the most parts that amdgpu may make (default: 2)", wholeNumber(1))
    .option(
      "--device <name>",
      "leave out the images that this device cannot run, or `none` (default: the code's own)",
      deviceNamed,
    )
    .option(
      "--category <rule>",
      `your own grouping, repeatable: [CATEGORY=]${RULE_KINDS.join("|")}:TEXT`,
      (rule: string, rules?: string[]) => [...(rules ?? []), rule],
    )
    .option("--launched <log>", "give the kernels that this log names images of their own");
  command.optionsGroup("Switches (each has a --no- form; the defaults are those of icpx -fsycl):");
  for (const { flag, explanation } of Object.values(SWITCHES)) {
    command.option(`--${flag}`, explanation).addOption(new Option(`--no-${flag}`).hideHelp());
  }
  return command.optionsGroup("Options:");
}

/** A command that splits and shows sizes. */
export function sizingCommand(name: string, operands?: Operands): Command {
  return splittingCommand(name, operands).option(
    "--exact",
    "measure the images with your llvm-spirv, instead of counting them",
  );
}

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

export function tellOpened({ notes, programs }: Opened, { program }: OpenChoices): void {
  for (const note of notes) tell("note", note);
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

/** Also says how they were read. */
export function toldSettings(opened: Opened, options: SplitOptions, saved?: PageSettings): Settings {
  const settings = settingsFor(opened, options, saved);
  for (const note of notesOn(settings)) tell("note", note);
  showProgress("Splitting");
  return settings;
}

export function inputsWithSettings(paths: readonly string[], options: SplitOptions): Inputs & { settings: Settings } {
  const { files, opened } = openInputs(paths, choicesOf(options));
  return { files, opened, settings: toldSettings(opened, options) };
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
