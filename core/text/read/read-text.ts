import { withUnixLines } from "../../module/bytes.ts";
import { InputError, unlessRefused } from "../../module/input-error.ts";
import { type Format, type Module } from "../../module/module.ts";
import { isIntrinsic } from "../../module/symbols.ts";
import { completeFragment } from "./fragment.ts";
import { calleePositions, resolveNames, undefinedName } from "./resolve.ts";
import { type Mention, Source } from "./source.ts";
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
  const gaps = resolveNames(reader);
  return textModule(format, gaps.length > 0 ? complete(reader, gaps) : reader);
}

/** A text that has no target or source name is taken for a fragment. Any text may call intrinsics undeclared. */
function complete(original: TopLevelReader, gaps: readonly Mention[]): TopLevelReader {
  const { source } = original;
  const callees = calleePositions(original);
  const mistake = gaps.find(({ entity, start }) => !callees.has(start) || !isIntrinsic(source.entities.name(entity)));
  const isFragment = source.settings.size === 0;
  if (!isFragment && mistake) throw undefinedName(source, mistake);

  const bytes = completeFragment(source, new Set(gaps.map(({ entity }) => entity)));
  const completed = new Source(source.name, bytes, isFragment ? undefined : source.bytes.length);
  // The position of a refusal would be in the completed text, which the user has never seen.
  const reader = unlessRefused(() => new TopLevelReader(completed));
  if (reader && resolveNames(reader).length === 0) return reader;
  throw undefinedName(source, gaps[0]);
}
