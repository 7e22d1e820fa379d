import type { Module } from "../../module/module.ts";
import type { Mode, Settings, Switch } from "../settings.ts";
import type { OwnSplit } from "../split.ts";
import type { Traits } from "./traits.ts";

export interface ToolMode {
  readonly mode: Mode;
  /** One line for the page. */
  readonly explanation: string;
  /** How the real tool is asked for it; empty if by saying nothing. */
  readonly flag: string;
}

/** One option of a real tool's command line: `-name`, `-name=value` or `-name value`. */
export interface Flag {
  readonly name: string;
  readonly value?: string;
  /** As written. */
  readonly text: string;
}

/** The flags that a tool does not read, as they were written. */
export function flagsOtherThan(read: RegExp, flags: readonly Flag[]): string[] {
  return flags.filter(({ name }) => !read.test(name)).map(({ text }) => text);
}

/** What else tells which release a command line is of. */
export interface FlagContext {
  /** All that was pasted. */
  readonly text: string;
  /** What wrote the input. */
  readonly producer?: string;
}

export type FlagSettings = Pick<Settings, "mode" | "switches" | "notApplied"> & Partial<Settings>;

/** The compiler driver that runs a tool. */
export interface Driver {
  readonly name: string;
  /** The options that come nearest to these settings. */
  optionsFor(settings: Settings): {
    readonly link: readonly string[];
    /** Those that both compiling and linking need. */
    readonly compile?: readonly string[];
    /** What the driver then asks of the tool. */
    readonly passes: Pick<Settings, "switches" | "device">;
  };
}

/** The rules of one real splitter. */
export interface Tool {
  readonly label: string;
  readonly description: string;
  /** The name of its executable. */
  readonly program: string;
  readonly modes: readonly ToolMode[];
  /** The switches that it knows. */
  readonly switches: readonly Switch[];
  /** The other settings that it heeds. */
  readonly reads?: readonly ("parts" | "attribute" | "device" | "launched")[];
  /** It adds the images of the bfloat16 libraries where they are needed. */
  readonly addsLibraries?: boolean;
  readonly driver?: Driver;
  /** Without a driver: the sentence that leads to the tool's own command line, if the usual one does not fit. */
  readonly withoutDriver?: string;
  /** What its compiler driver asks for. */
  readonly defaults: Pick<Settings, "mode" | "switches">;
  /** The files beside each image that need no switch. */
  readonly alwaysWrites?: readonly ("symbols" | "properties" | "symbolTable")[];
  /** Whether a command line is surely this tool's, where several tools are one program. `text` is all that was pasted. */
  claims?(words: readonly string[], text: string): boolean;
  /** Flags whose value may be the next word. */
  readonly flagsWithValue: readonly string[];
  /** The settings that a command line stands for. Throws an InputError where the real tool would reject it. */
  readFlags(flags: readonly Flag[], context: FlagContext): FlagSettings;
  /** The inverse of `readFlags`, where the mode's own flag does not say it all. */
  writeFlags?(settings: Settings, modeFlag: string): string[];
  readonly traits: Traits;
  split(module: Module, settings: Settings): OwnSplit;
}
