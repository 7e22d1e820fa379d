import { unlessRefused } from "../../module/input-error.ts";
import type { InputFile } from "../opened.ts";
import { decodeText } from "./saved-text.ts";

/** Stands at the start of every saved report. core/report reads the rest. */
export const REPORT_MARK = /<meta name="generator" content="Splitscope report"/;

const START_BYTES = 1024;

export function isReport({ path, bytes, isFromFolder }: InputFile): boolean {
  if (isFromFolder && !path.endsWith(".html")) return false;
  const start = unlessRefused(() => bytes.subarray(0, Math.min(bytes.length, START_BYTES)));
  const text = start ? decodeText(start) : "";
  return /^\s*<!doctype html/i.test(text) && REPORT_MARK.test(text);
}
