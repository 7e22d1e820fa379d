import { InputError } from "../../module/input-error.ts";
import type { Format } from "../../module/module.ts";
import { isIntrinsic } from "../../module/symbols.ts";
import { Token } from "../syntax/lexer.ts";
import { NEWLINE } from "../syntax/mistakes.ts";
import type { Entity } from "./entities.ts";
import { completeFragment } from "./fragment.ts";
import { danglingMarks, resolveComdats, undefinedComdat, undefinedName } from "./resolve.ts";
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
  return new TextModule(format, readComplete(new Source(name, withUnixLines(bytes)), true));
}

/** A text that has no target or source name is taken for a fragment. Any text may leave intrinsics undeclared. */
function readComplete(source: Source, mayComplete: boolean): TopLevelReader {
  const { marks, entities, settings } = source;
  const reader = new TopLevelReader(source);
  const dangling = danglingMarks(source);
  const comdats = resolveComdats(reader);
  if (dangling.length === 0 && comdats.length === 0) return reader;

  const isFragment = mayComplete && settings.size === 0;
  const isImplicit = (entity: Entity): boolean =>
    mayComplete && entities.kind(entity) === Token.Global && isIntrinsic(entities.name(entity));
  const mistaken = isFragment ? undefined : dangling.find((mark) => !isImplicit(marks.entity(mark)));
  if (mistaken !== undefined) throw undefinedName(source, mistaken);
  if (!isFragment && comdats.length > 0) throw undefinedComdat(source, comdats[0]);
  const missing = new Set(dangling.map((mark) => marks.entity(mark)));
  const completed = completeFragment(
    source,
    missing,
    comdats.map(({ entity }) => entity),
  );
  return readComplete(new Source(source.name, completed), false);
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
