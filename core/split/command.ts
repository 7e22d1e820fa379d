// A real tool's command line: reading one that was pasted, and writing the one that builds a split.

import { InputError } from "../module/input-error.ts";
import { type Settings, SWITCHES } from "./settings.ts";
import { deviceOfTarget } from "./sycl/devices.ts";
import { splitOption } from "./sycl/flags.ts";
import { DEFAULT_TOOL, defaultSettings, type ToolId, TOOLS } from "./tools.ts";
import type { Flag } from "./tools/tool.ts";

/** What is known of the code that a command line is for. */
export interface CommandInput {
  /** As in `Module`. */
  readonly producer: string;
  /** As in `Opened`. */
  readonly target: string;
}

/** One run of a splitter. */
interface Run {
  /** The tools of that program. Empty for bare flags. */
  readonly named: readonly ToolId[];
  readonly words: readonly string[];
  /** `llvm-foreach` starts it for each file of a list. */
  readonly isRepeated?: boolean;
}

const toolIds = (): ToolId[] => Object.keys(TOOLS) as ToolId[];

/** The program that a word such as `/usr/bin/llvm-split-22` stands for. */
const programIn = (word = ""): string => word.replace(/^.*[\\/]/, "").replace(/(?:-\d+)?(?:\.exe)?$/i, "");

/** The words of each command. Shells continue a line by a mark, terminals wrap it, and documents restyle dashes and quotes. */
function commandsIn(text: string): string[][] {
  const plain = text
    .normalize("NFKC")
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/[“”]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/\r\n?/g, "\n")
    .replace(/\p{Cf}|\p{Cc}\[[\d;]*[mK]/gu, "")
    .replace(/(?:\\|[ \t][`^])[ \t]*\n|\n(?=[ \t]*"?--?[a-zA-Z])/g, " ");
  return plain.split("\n").flatMap((line) => {
    const commands: string[][] = [[]];
    for (const [word] of line.matchAll(/&&|[|;]|(?:"[^"]*"|'[^']*'|[^\s|;])+/g)) {
      if (/^(?:&&|[|;])$/.test(word)) commands.push([]);
      else commands.at(-1)!.push(word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2").replace(/^`+|`+$/g, ""));
    }
    return commands;
  });
}

const isPrompt = (word: string): boolean => /[$#%>❯]$/.test(word);

/** A program's name counts where a command begins or before a flag, so not in "sycl-post-link command failed". */
function runIn(words: readonly string[]): Run | undefined {
  for (const [index, word] of words.entries()) {
    const named = toolIds().filter((id) => TOOLS[id].program === programIn(word));
    const isCommand = index === 0 || isPrompt(words[index - 1]) || words.at(index + 1)?.startsWith("-");
    if (named.length > 0 && isCommand)
      return { named, words: words.slice(index + 1), isRepeated: programIn(words[0]) === "llvm-foreach" };
  }
  return undefined;
}

/** The runs of the last link that splits. Each link of a build's log ends with the host's linker. */
function runsIn(text: string, chosen?: ToolId): Run[] {
  const commands = commandsIn(text);
  const links: Run[][] = [[]];
  for (const words of commands) {
    const run = runIn(words);
    if (run) links.at(-1)!.push(run);
    else if (/^(?:.*-)?(?:ld(?:\.\w+)?|lld-link)$|^link$/.test(programIn(words[0]))) links.push([]);
  }
  const runs = links.findLast(({ length }) => length > 0);
  if (runs) {
    // Ahead of time, ocloc runs after the splitter, on each of its images.
    const { named } = runs.find((run) => chosen && run.named.includes(chosen)) ?? runs[0];
    return runs.filter((run) => run.named[0] === named[0]);
  }
  const words = commands.flat().filter((word) => word && !isPrompt(word));
  if (words.at(0)?.startsWith("-")) return [{ named: [], words }];
  const programs = new Set(toolIds().map((id) => TOOLS[id].program));
  throw new InputError("This is not the command line of a splitter.", {
    hint: text.includes("clang-linker-wrapper")
      ? "clang-linker-wrapper may split without printing such a line. Choose the tool and the mode instead."
      : `Paste the line that starts with ${[...programs].join(", ")}; linking with icpx -v prints it.`,
  });
}

export function flagsIn(words: readonly string[], withValue: readonly string[]): Flag[] {
  const flags: Flag[] = [];
  for (let i = 0; i < words.length; i++) {
    const [, name, value] = /^--?([^=]+)(?:=(.*))?$/s.exec(words[i]) ?? [];
    if (name === undefined) continue;
    const takesNext = value === undefined && withValue.includes(name);
    flags.push(
      takesNext ? { name, text: words.slice(i, i + 2).join(" "), value: words[++i] } : { name, value, text: words[i] },
    );
  }
  return flags;
}

/**
 * The settings that a real tool's command line stands for: a flag that is absent is off, and files are ignored.
 * The text may be all that `icpx -v` printed, or bare flags. `chosen` settles which tool they are for, where they do not.
 */
export function readCommand(text: string, chosen?: ToolId, input?: CommandInput): Settings {
  const ownDevice = deviceOfTarget(input?.target ?? "");
  const runs = runsIn(text, chosen).map(({ named, words, isRepeated }) => {
    const tool =
      named.find((id) => TOOLS[id].claims?.(words, text)) ??
      (chosen && (named.length === 0 || named.includes(chosen)) ? chosen : (named.at(0) ?? DEFAULT_TOOL));
    const flags = flagsIn(words, TOOLS[tool].flagsWithValue);
    const settings = { ...defaultSettings(tool), ...TOOLS[tool].readFlags(flags, { text, producer: input?.producer }) };
    // The driver names no NVIDIA or AMD device to the splitter, but it does in the names of its files.
    const processor = /-(?:sm_|gfx)\w+-/.exec(words.at(-1) ?? "")?.[0];
    const target = JSON.stringify([commandFor(settings), settings.notApplied, processor]);
    return { settings, target, isRepeated, line: words.join(" ") };
  });
  const run = runs.findLast(({ settings }) => (settings.device || undefined) === ownDevice) ?? runs.at(-1)!;
  const siblings = runs.filter(({ target }) => target === run.target);
  const separately = siblings.some(({ line, isRepeated }) => isRepeated || line !== run.line);
  const readings = [
    siblings.length < runs.length &&
      `The text has several different splitter commands. This one is taken: ${commandFor(run.settings)}.`,
    ownDevice &&
      run.settings.device === "" &&
      `The code is for ${ownDevice}, but the line has no -o ${ownDevice},FILE, so no image is left out.`,
  ];
  return { ...run.settings, separately, readings: readings.filter((reading) => typeof reading === "string") };
}

/** What the user should know of these settings: how a pasted line was read, and what has no effect. */
export function notesOn(settings: Settings, hasOwnCategories = settings.categorize !== undefined): string[] {
  const { tool, mode, impliedMode, readings = [], separately, notApplied } = settings;
  return [
    ...(impliedMode?.mode === mode ? [impliedMode.reason] : []),
    ...readings,
    ...(separately
      ? ["The splitter runs once for each input, as under -fno-sycl-rdc, so the inputs are not linked."]
      : []),
    ...(notApplied.length > 0 ? [`not applied: ${notApplied.join(" ")}`] : []),
    ...(hasOwnCategories && TOOLS[tool].traits.ignoresCategorizer
      ? [`${TOOLS[tool].label} has no categories, so it ignores your rules.`]
      : []),
  ];
}

/** The real tool's command line for these settings, less its files. */
export function commandFor(settings: Settings): string {
  const tool = TOOLS[settings.tool];
  const modeFlag = tool.modes.find(({ mode }) => mode === settings.mode)?.flag ?? "";
  return [tool.program, ...(tool.writeFlags?.(settings, modeFlag) ?? [modeFlag])].filter(Boolean).join(" ");
}

/** What a list of the launched kernels is called, where they come from no file. */
export const LAUNCHED_LIST = "launched.txt";

/** How to get a split from a real build. */
export interface BuildAdvice {
  readonly text: string;
  /** Options for the compiler driver. */
  readonly options?: string;
  /** Where the driver has no such options: the real tool's own command line, less its files. */
  readonly command?: string;
}

/** `logPath` is the file that names the launched kernels. */
export function howToBuild(settings: Settings, logPath = LAUNCHED_LIST): BuildAdvice {
  const { label, driver, traits, withoutDriver } = TOOLS[settings.tool];
  if (settings.categorize && !traits.ignoresCategorizer)
    return {
      text: "No compiler option makes your own categories. To use them, download the images and build with those.",
    };
  const variable = `SPLITSCOPE_LAUNCHED=${/^[\w./+-]+$/.test(logPath) ? logPath : `'${logPath.replaceAll("'", "'\\''")}'`}`;
  const byHand = (reason: string): BuildAdvice => ({
    text: reason,
    command: (settings.launched ? `${variable} "$(splitscope prefix)"/` : "") + commandFor(settings),
  });
  if (!driver) return byHand(withoutDriver ?? `No compiler option runs ${label}. Run it on the linked module:`);

  const { link, compile = [], passes } = driver.optionsFor(settings);
  const differing = TOOLS[settings.tool].switches
    .filter(
      (name) =>
        "changesImages" in SWITCHES[name] && passes.switches.includes(name) !== settings.switches.includes(name),
    )
    .map((name) => `${passes.switches.includes(name) ? "passes" : "leaves out"} -${SWITCHES[name].flag}`);
  if (settings.device && passes.device !== settings.device) differing.push(`does not name ${settings.device}`);
  if (differing.length > 0) {
    return byHand(
      `No option of ${driver.name} builds this split, because it ${differing.join(" and ")}. Run the splitter itself:`,
    );
  }
  const also = compile.length > 0 ? `, and ${compile.join(" ")} on the compile lines too` : "";
  if (settings.launched) {
    const options = [...link, ...compile].filter((option) => option !== splitOption("auto"));
    return {
      text: `No compiler option does this. Link through Splitscope, with your objects after this${also}:`,
      command: [variable, driver.name, '-fsycl -B "$(splitscope prefix)"', ...options].join(" "),
    };
  }
  return {
    text: `Device code is split when it is linked, so put this on the link line of ${driver.name}${also}:`,
    options: [...link, ...compile].join(" "),
  };
}
