import "./problem.ts";
import { expose } from "comlink";
import { exactSize } from "../../core/explain/sizes/sizes.ts";
import { openFiles } from "../../core/files/open.ts";
import { answer, type QueryName } from "../../core/views/answer.ts";
import type { FileChoices, SplitRequest } from "../../core/views/choices.ts";
import { type Session, sessionsOf } from "../../core/views/session.ts";
import { describeInput, type InputSummary, type Outcome, outcome } from "../../core/views/summary.ts";
import { download, type DownloadRequest, type Receiver } from "./download.ts";
import { type OnProgress, pulseFor } from "./progress.ts";
import { type PickedFile, readFiles } from "./read-files.ts";

let sessionFor: (request: SplitRequest) => Session;

const calls = {
  /** Takes a lock for as long as this worker lives, and gives its name. Where locks are not allowed it never answers. */
  holdLock(): Promise<string> {
    const name = `splitscope-${Math.random()}`;
    return new Promise((resolve) => navigator.locks?.request(name, () => new Promise(() => resolve(name))));
  },

  async open(picked: readonly PickedFile[], choices: FileChoices, filesKey: string): Promise<InputSummary> {
    const opened = openFiles(await readFiles(picked), choices);
    const input = describeInput(opened, choices);
    sessionFor = sessionsOf(opened, input.showsFinished, filesKey);
    return input;
  },

  /** The outcome with exact sizes, unless it was cancelled. */
  async measure(request: SplitRequest, progress: OnProgress): Promise<Outcome | undefined> {
    const [session, pulse] = [sessionFor(request), pulseFor(progress)];
    const { module, images } = session.realSplit;
    for (const [done, image] of images.entries()) {
      if (!(await pulse(done / images.length))) return undefined;
      exactSize(module, image);
    }
    return outcome(session);
  },

  ask: (request: SplitRequest, name: QueryName, rest: unknown[]): unknown => answer(sessionFor(request), name, rest),

  download: (request: SplitRequest, wanted: DownloadRequest, receiver: Receiver): Promise<void> =>
    download(sessionFor(request), wanted, receiver),
};

export type WorkerCalls = typeof calls;

expose(calls);
