import type { Split } from "../../core/split/split.ts";
import { type Session, sessionOf } from "../../core/views/session.ts";
import { exactImages } from "./exact.ts";
import { checkRules, type Inputs, inputsWithSettings, type SplitOptions } from "./options.ts";

/** For the commands that explain a split. `split` itself does without, and so starts sooner. */
export function splitInputs(
  paths: readonly string[],
  options: SplitOptions,
): Inputs & { split: Split; session: Session } {
  const { files, opened, settings } = inputsWithSettings(paths, options);
  const session = sessionOf(opened, settings, options.exact ? exactImages : undefined);
  checkRules(session, options.category);
  return { files, opened, split: session.split, session };
}
