import { InputError } from "../../module/input-error.ts";
import type { Records } from "../stream/records.ts";

export const MAX_LENGTH = 1 << 28;

/** Bitcode shares what text repeats, so a tiny file can stand for more text than any string holds. */
export function withinLimit(records: Records, text: string): string {
  if (text.length > MAX_LENGTH) throw tooLong(records);
  return text;
}

export function tooLong(records: Records): InputError {
  return new InputError(`${records.describe()} has a symbol, type or constant of more than 256 MB as text.`, {
    hint: "Keep it as bitcode.",
  });
}
