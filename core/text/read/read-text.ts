import { InputError } from "../../module/input-error.ts";
import type { Format } from "../../module/module.ts";
import { NEWLINE } from "../syntax/mistakes.ts";
import { danglingMarks, resolveComdats, undefinedName } from "./resolve.ts";
import { Source } from "./source.ts";
import { TextModule } from "./text-module.ts";
import { TopLevelReader } from "./top-level.ts";

/** Positions are 32-bit integers. */
const MAX_BYTES = 2 ** 31 - 1;
const RETURN = 0x0d;

export function readText(format: Format, name: string, bytes: Uint8Array): TextModule {
  if (bytes.length > MAX_BYTES) {
    throw new InputError(`${name}: IR text is limited to 2 GB`, { hint: "Give it as bitcode, made with llvm-as." });
  }
  const reader = new TopLevelReader(new Source(name, withUnixLines(bytes)));
  const [dangling] = danglingMarks(reader.source);
  if (dangling !== undefined) throw undefinedName(reader.source, dangling);
  resolveComdats(reader, reader.source.settings.size === 0);
  return new TextModule(format, reader);
}

/** Images are slices of the input, and should not depend on the system that saved it. */
function withUnixLines(bytes: Uint8Array): Uint8Array {
  // A plain view, because slices of Node's Buffer are slow to make and share its memory.
  if (!bytes.includes(RETURN)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  const kept = new Uint8Array(bytes.length);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] !== RETURN || bytes[at + 1] !== NEWLINE) kept[length++] = bytes[at];
  }
  return kept.subarray(0, length);
}
