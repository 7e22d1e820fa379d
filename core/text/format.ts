import type { Format } from "../module/module.ts";
import { readText } from "./read/read-text.ts";
import { writeText } from "./write/write-text.ts";

/** LLVM IR as text, as LLVM 13 to 23 write it and as people type it. */
export const textFormat: Format = {
  extension: "ll",
  read: (name, bytes) => readText(textFormat, name, bytes),
  write: writeText,
};
