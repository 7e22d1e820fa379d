import { InputError } from "../../module/input-error.ts";
import { type Mode, type Settings, type Switch, SWITCHES } from "../settings.ts";
import type { Flag, ToolMode } from "../tools/tool.ts";

/** Steps that rewrite instructions, or that Splitscope leaves to the real tool. */
const NOT_APPLIED =
  /^(?:spec-const|lower-esimd.*|ir-output-only|device-lib-dir|generate-device-image-default-spec-consts|ompoffload-.*)$/;
/** These matter only to steps that are not applied, or say where files go. */
const IGNORED = /^(?:O[0-3sz]|f|o|out-dir|S)$/;

export const POST_LINK_VALUE_FLAGS = ["o", "split", "spec-const", "out-dir", "device-lib-dir"];

export function postLinkModes(auto: string, source: string): ToolMode[] {
  const mode = (mode: Mode, option: string, explanation: string): ToolMode => ({
    mode,
    explanation,
    flag: mode === "none" ? "" : `-split=${mode}`,
    compilerOption: `-fsycl-device-code-split=${option}`,
  });
  return [
    mode("none", "off", "One image holds every kernel: nothing is copied, but a launch compiles it all."),
    mode("auto", "auto", auto),
    mode("source", "per_source", source),
    mode("kernel", "per_kernel", "An image for each kernel: the least to compile for one launch, and the most copies."),
  ];
}

function reject(message: string, hint: string): never {
  throw new InputError(message, { hint });
}

/** Reads the flags of either generation of `sycl-post-link`. */
export function readPostLinkFlags(
  flags: readonly Flag[],
  known: readonly Switch[],
): Pick<Settings, "mode" | "switches" | "notApplied"> {
  let mode: Mode = "none";
  const switches = new Set<Switch>();
  const notApplied: string[] = [];
  for (const { name, value, text } of flags) {
    const named = known.find((candidate) => SWITCHES[candidate].flag === name);
    const isOff = /^(?:false|0)$/i.test(value ?? "");
    if (named && isOff) switches.delete(named);
    else if (named) switches.add(named);
    else if (name === "split" && (value === "auto" || value === "source" || value === "kernel")) mode = value;
    else if (name === "split")
      reject(`sycl-post-link has no ${text}.`, "Use auto, source or kernel, or leave -split out for one image.");
    else if ((NOT_APPLIED.test(name) && !isOff) || (name === "o" && /^[^,]+,/.test(value ?? ""))) notApplied.push(text);
    else if (!IGNORED.test(name) && !NOT_APPLIED.test(name)) {
      reject(
        `This sycl-post-link has no flag ${text}.`,
        "Check its spelling, and that the right generation of the tool is chosen.",
      );
    }
  }

  const actions = [...switches].filter((action) => action !== "onlyKernels" && action !== "imageDependencies");
  const asks = (pattern: RegExp): boolean => notApplied.some((text) => pattern.test(text));
  if (mode === "none" && actions.length === 0 && !asks(/spec-const|lower-esimd|ompoffload/)) {
    reject(
      "The command gives sycl-post-link nothing to do: no actions specified.",
      "Add a flag such as -split=auto or -symbols.",
    );
  }
  const action = actions.find((name) => name !== "deviceGlobals");
  const clash = mode === "kernel" || mode === "source" ? `split=${mode}` : action && SWITCHES[action].flag;
  if (clash && asks(/ir-output-only/))
    reject(`-${clash} can't be used with -ir-output-only.`, "Leave one of them out.");
  return { mode, switches: [...switches], notApplied };
}

/** The flags of those switches that are on, and that this generation knows. */
export function switchFlags({ switches }: Settings, known: readonly Switch[]): string[] {
  return known.filter((name) => switches.includes(name)).map((name) => `-${SWITCHES[name].flag}`);
}
