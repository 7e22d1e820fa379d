// The options that several commands share.

import { Command, InvalidArgumentError, Option } from "commander";
import type { OpenChoices } from "../../../core/files/open.ts";
import { RULE_KINDS } from "../../../core/split/rule.ts";
import { type Mode, MODES, SWITCHES, type ToolId } from "../../../core/split/settings.ts";
import { DEVICE_NAMES } from "../../../core/split/sycl/devices.ts";
import { TOOLS } from "../../../core/split/tools.ts";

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

/** For an option that may be given several times. */
export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function topOption(what: string): Option {
  return new Option("--top <count>", `how many ${what} to list`).argParser(wholeNumber(0)).default(20);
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
    .option("--category <rule>", `your own grouping, repeatable: [CATEGORY=]${RULE_KINDS.join("|")}:TEXT`, repeated)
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
