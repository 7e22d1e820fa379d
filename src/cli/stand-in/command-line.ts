import type { TableRequest } from "../../../core/files/outputs.ts";
import { flagsIn } from "../../../core/split/command.ts";
import { type Settings, SWITCHES } from "../../../core/split/settings.ts";
import { defaultSettings, TOOLS } from "../../../core/split/tools.ts";
import type { Flag } from "../../../core/split/tools/tool.ts";
import { HandOver } from "./hand-over.ts";

/** The arguments of one run of `sycl-post-link`. */
export interface CommandLine {
  /** For no device. */
  readonly settings: Settings;
  readonly input: string;
  readonly tables: readonly TableRequest[];
  /** All but those that name files. */
  readonly flags: readonly string[];
}

const BARE_FLAGS = [
  ...Object.values(SWITCHES).map(({ flag }) => flag),
  ..."O0 O1 O2 O3 Os Oz f lower-esimd force-disable-esimd-opt".split(" "),
];
const VALUES = new Map([
  ["split", /^(?:auto|source|kernel)$/],
  ["spec-const", /^(?:native|emulation)$/],
  ["device-lib-dir", /./],
  ["o", /^(?:[\w.+-]+,)?(?!-$)[^,]+$/],
]);

const isKnown = ({ name, value }: Flag): boolean =>
  value === undefined ? BARE_FLAGS.includes(name) : VALUES.get(name)?.test(value) === true;

/** It is stricter than `readCommand`, since the real tool is there for whatever is in doubt. */
export function readCommandLine(words: readonly string[]): CommandLine {
  // Node has replaced the bytes, so the files would get other names.
  if (words.some((word) => word.includes("\ufffd"))) throw new HandOver("an argument is not UTF-8");
  const tool = TOOLS["post-link"];
  const flags = flagsIn(words, tool.flagsWithValue);
  const unknown = flags.find((flag) => !isKnown(flag))?.text ?? words.find((word) => word.startsWith("@"));
  if (unknown !== undefined) throw new HandOver(`Splitscope does not handle ${unknown}`);

  const takesNext = (word = ""): boolean => word.startsWith("-") && VALUES.has(word.replace(/^--?/, ""));
  const inputs = words.filter((word, index) => !word.startsWith("-") && !takesNext(words[index - 1]));
  const tables = flags.flatMap(({ name, value = "" }) => {
    const [table, device = ""] = value.split(",").reverse();
    return name === "o" ? { device, table } : [];
  });
  if (inputs.length !== 1 || tables.length === 0 || words.includes("-"))
    throw new HandOver("the command does not name one input file and a table");
  return {
    settings: { ...defaultSettings("post-link"), ...tool.readFlags(flags, { text: "" }), device: "" },
    input: inputs[0],
    tables,
    flags: flags.flatMap(({ name, value }) =>
      name === "o" || name === "device-lib-dir" ? [] : `-${name}${value ? `=${value}` : ""}`,
    ),
  };
}
