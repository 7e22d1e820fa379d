import { InputError } from "../module/input-error.ts";
import type { Settings, ToolId } from "./settings.ts";
import { defaultSettings, TOOLS } from "./tools.ts";
import type { Flag } from "./tools/tool.ts";

const TOOL_IDS = Object.keys(TOOLS) as ToolId[];

function wordsOf(line: string): string[] {
  return (line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

/** The tools that a word such as `/usr/bin/llvm-split-22` may stand for. */
function toolsNamed(word = ""): ToolId[] {
  const program = word.replace(/^.*[\\/]/, "").replace(/(?:-\d+)?(?:\.exe)?$/i, "");
  return TOOL_IDS.filter((id) => TOOLS[id].program === program);
}

/**
 * The settings that a real tool's command line stands for: a flag that is absent is off, and files are ignored.
 * The text may be all that `icpx -v` printed, or bare flags. `chosen` settles which tool they are for, where it can.
 */
export function readCommand(text: string, chosen?: ToolId): Settings {
  const lines = text
    .replace(/\\\r?\n/g, " ")
    .split("\n")
    .map(wordsOf);
  const words = lines.findLast(([first]) => toolsNamed(first).length > 0) ?? lines.flat();
  const named = toolsNamed(words[0]);
  if (named.length === 0 && !words[0]?.startsWith("-")) {
    const programs = new Set(TOOL_IDS.map((id) => TOOLS[id].program));
    throw new InputError("This is not the command line of a splitter.", {
      hint: `Paste the line that starts with ${[...programs].join(", ")}; linking with icpx -v prints it.`,
    });
  }
  const isForAmd =
    words.some((word) => /^(?:--?mtriple=)?amdgcn/.test(word)) &&
    !words.some((word) => word.includes("split-by-category"));
  const tool =
    isForAmd && named.includes("amdgpu")
      ? "amdgpu"
      : chosen && (named.length === 0 || named.includes(chosen))
        ? chosen
        : (named[0] ?? "post-link");

  const flags: Flag[] = [];
  for (let i = 0; i < words.length; i++) {
    const [, name, value] = /^--?([^=]+)(?:=(.*))?$/s.exec(words[i]) ?? [];
    if (name === undefined) continue;
    const takesNext = value === undefined && TOOLS[tool].flagsWithValue.includes(name);
    flags.push(
      takesNext ? { name, text: words.slice(i, i + 2).join(" "), value: words[++i] } : { name, value, text: words[i] },
    );
  }
  return {
    ...defaultSettings(tool),
    printsText: flags.some(({ name }) => name === "S"),
    ...TOOLS[tool].readFlags(flags),
  };
}

/** The real tool's command line for these settings, less its files. */
export function commandFor(settings: Settings): string {
  const tool = TOOLS[settings.tool];
  const modeFlag = tool.modes.find(({ mode }) => mode === settings.mode)?.flag ?? "";
  return [tool.program, ...(tool.writeFlags?.(settings, modeFlag) ?? [modeFlag])].filter(Boolean).join(" ");
}
