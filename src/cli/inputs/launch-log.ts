import {
  type LaunchLog,
  launchLogNote,
  readLaunchLog,
  throwIfEmpty,
} from "../../../core/explain/compare/launch-log.ts";
import { checkLogSize } from "../../../core/explain/compare/trace.ts";
import { InputError } from "../../../core/module/input-error.ts";
import type { Module } from "../../../core/module/module.ts";
import { tell } from "../messages.ts";
import { readInputs } from "./read-inputs.ts";

/** Says on standard error how many of its names were found. `-` is standard input. */
export function readLog(module: Module, path: string): LaunchLog {
  const [{ bytes, isFromFolder }] = readInputs([path]);
  if (isFromFolder) throw new InputError(`${path} is a folder.`, { hint: "Give --launched the log's file." });
  const title = path === "-" ? "The log" : path;
  checkLogSize(title, bytes.length);
  const log = readLaunchLog(module, title, bytes.subarray(0, bytes.length));
  throwIfEmpty(log, module);
  tell(log.notFound.length > 0 ? "warning" : "note", launchLogNote(log));
  return log;
}
