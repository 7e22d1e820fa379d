import type { Module } from "../../module/module.ts";
import type { Mode, Settings, Switch } from "../settings.ts";
import type { Split } from "../split.ts";
import type { Traits } from "./traits.ts";

export interface ToolMode {
  readonly mode: Mode;
  /** One line for the page. */
  readonly explanation: string;
  /** How the real tool is asked for it; empty if by saying nothing. */
  readonly flag: string;
  /** How the compiler driver is asked for it, on the link line. */
  readonly compilerOption?: string;
}

/** One option of a real tool's command line: `-name`, `-name=value` or `-name value`. */
export interface Flag {
  readonly name: string;
  readonly value?: string;
  /** As written. */
  readonly text: string;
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
  /** What its compiler driver asks for. */
  readonly defaults: Pick<Settings, "mode" | "switches">;
  /** The files beside each image that need no switch. */
  readonly alwaysWrites?: readonly ("symbols" | "properties" | "symbolTable")[];
  /** Flags whose value may be the next word. */
  readonly flagsWithValue: readonly string[];
  /** The settings that a command line stands for. Throws an InputError where the real tool would reject it. */
  readFlags(flags: readonly Flag[]): Pick<Settings, "mode" | "switches"> & Partial<Settings>;
  /** The inverse of `readFlags`, where the mode's own flag does not say it all. */
  writeFlags?(settings: Settings, modeFlag: string): string[];
  readonly traits: Traits;
  split(module: Module, settings: Settings): Split;
}
