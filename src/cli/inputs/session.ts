// For the commands that explain a split. `split` itself does without, and so starts sooner.

import { isOn, NO_WHAT_IF } from "../../../core/explain/compare/what-if.ts";
import { type Input, openCodeOrReport } from "../../../core/report/open.ts";
import type { PageSettings } from "../../../core/views/choices.ts";
import { type Session, sessionsOf } from "../../../core/views/session.ts";
import { showProgress, tell } from "../messages.ts";
import { exactImages } from "./exact.ts";
import type { SplitOptions } from "./options.ts";
import { readInputs } from "./read-inputs.ts";
import { checkRules, choicesOf, type Inputs, tellOpened, toldSettings } from "./settings.ts";

export type OpenInput = Inputs & Input;

/** `side` leads the notes, where there are two builds. */
export function openInput(paths: readonly string[], options: SplitOptions, side?: string): OpenInput {
  showProgress("Reading the input");
  const files = readInputs(paths);
  const input = openCodeOrReport(files, choicesOf(options));
  const { opened, sent } = input;
  tellOpened(opened, options, side);
  const passedOver = sent && [
    isOn(sent.whatIf) && "was saved with a what-if, which only the page applies",
    options.exact && "is a saved report, so --exact has nothing to measure: its sizes are as they were saved",
    options.separately && opened.kind === "module" && "was saved with its inputs linked, so --separately has no effect",
    options.target && !opened.target.includes(options.target) && `holds only ${opened.target}`,
  ];
  for (const words of passedOver || []) if (words) tell("note", `${paths[0]} ${words}.`);
  return { files, ...input };
}

/** The options change `saved`, as they would change the defaults. */
export function sessionFor(input: OpenInput, options: SplitOptions, saved: PageSettings | undefined): Session {
  const { opened, sent } = input;
  const findShipped = options.exact && !sent ? exactImages : input.findShipped;
  const settings = toldSettings(opened, options, saved);
  const session = sessionsOf(opened, sent?.showsFinished, "", findShipped)({ settings, whatIf: NO_WHAT_IF });
  checkRules(session, options.category);
  showProgress("Working out the answer");
  return session;
}

export function openSession(paths: readonly string[], options: SplitOptions): Session {
  const input = openInput(paths, options);
  return sessionFor(input, options, input.sent?.settings);
}
