import { withUnixLines } from "../../module/bytes.ts";
import { InputError } from "../../module/input-error.ts";
import { type Format, type Module } from "../../module/module.ts";
import { isIntrinsic } from "../../module/symbols.ts";
import { completeFragment } from "./fragment.ts";
import { calleeMarks, danglingMarks, resolveComdats, undefinedComdat, undefinedName } from "./resolve.ts";
import { Source } from "./source.ts";
import type { ComdatUse } from "./symbols.ts";
import { textModule } from "./text-module.ts";
import { TopLevelReader } from "./top-level.ts";

/** Positions are 32-bit integers. */
const MAX_BYTES = 2 ** 31 - 1;

export function readText(format: Format, name: string, bytes: Uint8Array): Module {
  if (bytes.length > MAX_BYTES) {
    throw new InputError(`${name}: IR text is limited to 2 GB`, { hint: "Give it as bitcode, made with llvm-as." });
  }
  // A plain view, because slices of Node's Buffer are slow to make and share its memory.
  const view = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  // Images are slices of the input, and should not depend on the system that saved it.
  const reader = new TopLevelReader(new Source(name, withUnixLines(view)));
  const gaps = gapsIn(reader);
  return textModule(format, gaps ? complete(reader, gaps) : reader);
}

/** The names that nothing defines. */
interface Gaps {
  readonly marks: readonly number[];
  readonly comdats: readonly ComdatUse[];
}

function gapsIn(reader: TopLevelReader): Gaps | undefined {
  const gaps = { marks: danglingMarks(reader.source), comdats: resolveComdats(reader) };
  return gaps.marks.length + gaps.comdats.length > 0 ? gaps : undefined;
}

function refusal(source: Source, { marks, comdats }: Gaps): Error {
  return marks.length > 0 ? undefinedName(source, marks[0]) : undefinedComdat(source, comdats[0]);
}

/** A text that has no target or source name is taken for a fragment. Any text may call intrinsics undeclared. */
function complete(original: TopLevelReader, gaps: Gaps): TopLevelReader {
  const { source } = original;
  const { marks, entities, settings } = source;
  const callees = calleeMarks(original);
  const isImplicit = (mark: number): boolean => callees.has(mark) && isIntrinsic(entities.name(marks.entity(mark)));
  const mistakes = { ...gaps, marks: gaps.marks.filter((mark) => !isImplicit(mark)) };
  const isFragment = settings.size === 0;
  if (!isFragment && mistakes.marks.length + mistakes.comdats.length > 0) throw refusal(source, mistakes);

  const missing = new Set(gaps.marks.map((mark) => marks.entity(mark)));
  const completed = completeFragment(
    source,
    missing,
    gaps.comdats.map(({ entity }) => entity),
  );
  try {
    const reader = new TopLevelReader(new Source(source.name, completed, isFragment ? undefined : source.bytes.length));
    if (!gapsIn(reader)) return reader;
  } catch (error) {
    // Its position would be in the completed text, which the user has never seen.
    if (!(error instanceof InputError)) throw error;
  }
  throw refusal(source, gaps);
}
