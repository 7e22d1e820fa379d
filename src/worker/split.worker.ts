import "./problem.ts";
import { expose } from "comlink";
import { blockOf, type Side } from "../../core/report/block.ts";
import { openCodeOrReport } from "../../core/report/open.ts";
import { savedBuild } from "../../core/report/save.ts";
import { answer, type QueryName } from "../../core/views/answer.ts";
import type { FileChoices, SplitRequest } from "../../core/views/choices.ts";
import type { Viewpoint } from "../../core/views/sent.ts";
import { type Session, sessionsOf } from "../../core/views/session.ts";
import { describeInput, type InputSummary } from "../../core/views/summary.ts";
import { download, type DownloadRequest, type Receiver } from "./download.ts";
import { keep, type KeptBytes } from "./kept-bytes.ts";
import { type PickedFile, type ReadLog, readFiles } from "./read-files.ts";

let sessionFor: (request: SplitRequest) => Session;
const log: ReadLog = [];

const calls = {
  /** Takes a lock for as long as this worker lives, and gives its name. Where locks are not allowed it never answers. */
  holdLock(): Promise<string> {
    const name = `splitscope-${Math.random()}`;
    return new Promise((resolve) =>
      navigator.locks?.request(name, () => new Promise(() => resolve(name))).catch(() => {}),
    );
  },

  async open(picked: readonly PickedFile[], choices: FileChoices, filesKey: string): Promise<InputSummary> {
    const { opened, findShipped, sent } = openCodeOrReport(await readFiles(picked, log), choices);
    const input = describeInput(opened, { showsFinished: choices.showsFinished ?? sent?.showsFinished });
    sessionFor = sessionsOf(opened, input.showsFinished, filesKey, findShipped);
    return { ...input, sent };
  },

  /** A copy of what `open` has read, for each file on disk that holds code. */
  keep: (): (KeptBytes | undefined)[] => keep(log.splice(0)),

  ask: (request: SplitRequest, name: QueryName, rest: unknown[]): unknown => answer(sessionFor(request), name, rest),

  download: (request: SplitRequest, wanted: DownloadRequest, receiver: Receiver): Promise<void> =>
    download(sessionFor(request), wanted, receiver),

  reportBlock: (request: SplitRequest, side: Side, viewpoint: Viewpoint): string =>
    blockOf(side, savedBuild(sessionFor(request), viewpoint)),
};

export type WorkerCalls = typeof calls;

expose(calls);
