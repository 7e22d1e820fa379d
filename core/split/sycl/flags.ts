import { InputError } from "../../module/input-error.ts";
import { type Mode, MODES, type Settings, type Switch, SWITCHES } from "../settings.ts";
import type { Flag, FlagContext, FlagSettings, Tool, ToolMode } from "../tools/tool.ts";
import type { Release } from "./device-library.ts";

/** Steps that rewrite instructions, or that Splitscope leaves to the real tool. */
const NOT_APPLIED = /^(?:spec-const|lower-esimd.*|ir-output-only|device-lib-dir|id-queries-range|ompoffload-.*)$/;
/** These matter only to steps that are not applied, or say where files go. */
const IGNORED = /^(?:O[0-3sz]|f|o|out-dir|S|force-disable-esimd-opt)$/;
/** Flags that only the tool of 2026 has. */
const NEWEST = /^--?(?:id-queries-range|suppress-undefined-func-warnings|split[= ]none)/;

type CommandLine = Pick<Tool, "program" | "switches" | "flagsWithValue" | "readFlags" | "writeFlags">;

/** Of a generation of `sycl-post-link` that knows these switches. */
export function postLinkCommandLine(release: Release, switches: readonly Switch[]): CommandLine {
  return {
    program: "sycl-post-link",
    switches,
    flagsWithValue: ["o", "split", "spec-const", "out-dir", "device-lib-dir", "id-queries-range"],
    readFlags: (flags, context) => readFlags(flags, switches, release === 2022 ? undefined : releaseOf(flags, context)),
    writeFlags({ switches: wanted, isNewest, device }, modeFlag) {
      const flags = switches.filter((name) => wanted.includes(name)).map((name) => `-${SWITCHES[name].flag}`);
      if (release === 2022) return [modeFlag, ...flags];
      return [modeFlag || (isNewest ? "-split=none" : ""), ...flags, device ? `-o ${device},app.table` : ""];
    },
  };
}

/** How either generation of `icpx` is asked for a mode. */
export function splitOption(mode: Mode): string {
  return `-fsycl-device-code-split=${{ none: "off", auto: "auto", source: "per_source", kernel: "per_kernel" }[mode]}`;
}

export function postLinkModes(auto: string, source: string): ToolMode[] {
  const mode = (mode: Mode, explanation: string): ToolMode => ({
    mode,
    explanation,
    flag: mode === "none" ? "" : `-split=${mode}`,
  });
  return [
    mode("none", "One image holds every kernel: nothing is copied, but a launch compiles it all."),
    mode("auto", auto),
    mode("source", source),
    mode("kernel", "An image for each kernel: the least to compile for one launch, and the most copies."),
  ];
}

function reject(message: string, hint: string): never {
  throw new InputError(message, { hint });
}

function rejectFlag(text: string): never {
  reject(
    `This sycl-post-link has no flag ${text}.`,
    "Check its spelling, and that the right generation of the tool is chosen.",
  );
}

/** Why a command line is taken to be of the tool of 2026, or else of an older one. */
function releaseOf(flags: readonly Flag[], { text, producer = "" }: FlagContext): ReleaseGuess {
  const newFlag = flags.find((flag) => NEWEST.test(flag.text));
  if (newFlag) return { isNewest: true, evidence: `it has ${newFlag.text}` };
  const sources = [
    [text, "the text names"],
    [producer, "the input was made by"],
  ];
  for (const [source, lead] of sources) {
    const oneApi = /oneAPI.*?Compiler\D*?(20\d\d)(\.\d+)/.exec(source);
    if (oneApi) return { isNewest: Number(oneApi[1]) >= 2026, evidence: `${lead} oneAPI ${oneApi[1]}${oneApi[2]}` };
    // The default changed in intel/llvm while it was based on LLVM 23.
    const llvm = /(?:clang version |^LLVM)(\d+)\./.exec(source);
    if (llvm) return { isNewest: Number(llvm[1]) >= 23, evidence: `${lead} LLVM ${llvm[1]}` };
  }
  return { isNewest: false, evidence: "nothing says which release it is of" };
}

interface ReleaseGuess {
  readonly isNewest: boolean;
  readonly evidence: string;
}

function impliedBy({ isNewest, evidence }: ReleaseGuess): NonNullable<Settings["impliedMode"]> {
  const [taken, other] = isNewest
    ? ["Auto, as the sycl-post-link of 2026 does", "Up to oneAPI 2025.3 it means None"]
    : ["None, as up to oneAPI 2025.3", "For the sycl-post-link of 2026 it means Auto"];
  return {
    mode: isNewest ? "auto" : "none",
    reason: `The line has no -split. It is read as ${taken}, since ${evidence}. ${other}.`,
  };
}

/** Reads the flags of any generation of `sycl-post-link`, as its `main` checks them. That of 2022 has no `release`. */
function readFlags(flags: readonly Flag[], known: readonly Switch[], release?: ReleaseGuess): FlagSettings {
  let namedMode: Mode | undefined;
  let [device, libraryFolder, isQuiet] = ["", "", false];
  const switches = new Set<Switch>();
  const notApplied: string[] = [];
  for (const { name, value, text } of flags) {
    const named = known.find((candidate) => SWITCHES[candidate].flag === name);
    const isOff = /^(?:false|0)$/i.test(value ?? "");
    const target = release && name === "o" ? /^([^,]+),/.exec(value ?? "")?.[1] : undefined;
    if (!release && NEWEST.test(text)) rejectFlag(text);
    else if (named && isOff) switches.delete(named);
    else if (named) switches.add(named);
    else if (name === "split") {
      namedMode = MODES.find((mode) => mode === value);
      if (!namedMode) reject(`sycl-post-link has no ${text}.`, "Use auto, source or kernel.");
    } else if (name === "suppress-undefined-func-warnings") isQuiet = !isOff;
    else if (release && name === "device-lib-dir") libraryFolder = value ?? "";
    // Each -o gives a table, and Splitscope makes the first.
    else if (name === "o" && text !== flags.find((flag) => flag.name === "o")?.text) notApplied.push(text);
    else if (target && /^[\w.+-]+$/.test(target)) device = target;
    else if (target)
      reject(`${text} names no device.`, "Give -o FILE, or -o DEVICE,FILE with a name such as intel_gpu_pvc.");
    else if (NOT_APPLIED.test(name) && !isOff) notApplied.push(text);
    else if (!IGNORED.test(name) && !NOT_APPLIED.test(name)) rejectFlag(text);
  }
  const impliedMode = release && !namedMode ? impliedBy(release) : undefined;
  const mode = namedMode ?? impliedMode?.mode ?? "none";

  const actions = [...switches].filter((action) => action !== "onlyKernels" && action !== "imageDependencies");
  const asks = (pattern: RegExp): boolean => notApplied.some((text) => pattern.test(text));
  const isIdle = mode === "none" && actions.every((name) => name === "defaultConstants");
  if (isIdle && !asks(/spec-const|lower-esimd|ompoffload/)) {
    reject(
      "The command gives sycl-post-link nothing to do: no actions specified.",
      "Add a flag such as -split=auto or -symbols.",
    );
  }
  const action = actions.find((name) => name !== "deviceGlobals");
  const clash = mode === "kernel" || mode === "source" ? `split=${mode}` : action && SWITCHES[action].flag;
  if (clash && asks(/ir-output-only/))
    reject(`-${clash} can't be used with -ir-output-only.`, "Leave one of them out.");
  return {
    mode,
    switches: [...switches],
    notApplied,
    printsText: flags.some(({ name }) => name === "S"),
    ...(release && {
      ...(asks(/ir-output-only/) ? { device: "", libraryFolder: "" } : { device, libraryFolder }),
      listsConstants: asks(/^--?spec-const/),
      impliedMode,
      isQuiet,
      isNewest: release.isNewest,
    }),
  };
}
