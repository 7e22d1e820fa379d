import "./problem.ts";
import { expose } from "comlink";
import { copiesOf } from "../../core/explain/copies.ts";
import { exactSize } from "../../core/explain/sizes/sizes.ts";
import { openFiles } from "../../core/files/open.ts";
import type { FileChoices, SplitRequest } from "../../core/views/choices.ts";
import { type Session, sessionsOf } from "../../core/views/session.ts";
import { describeInput, type Input, type Outcome, outcomeOf } from "../../core/views/summary.ts";
import { download, type DownloadRequest, type Receiver } from "./download.ts";
import { type Progress, pulseFor } from "./progress.ts";
import { type PickedFile, readFiles } from "./read-files.ts";
import * as queries from "../../core/views/queries.ts";

const QUERIES = { ...queries };

type Queries = typeof QUERIES;
export type QueryName = {
  [Name in keyof Queries]: Queries[Name] extends (session: Session, ...rest: never[]) => unknown ? Name : never;
}[keyof Queries];
export type Arguments<Name extends QueryName> =
  Parameters<Queries[Name]> extends [unknown, ...infer Rest] ? Rest : never;
export type Answer<Name extends QueryName> = ReturnType<Queries[Name]>;

type Query = (session: Session, ...rest: unknown[]) => unknown;

let sessionFor: (request: SplitRequest) => Session;

const calls = {
  /** Takes a lock for as long as this worker lives, and gives its name. Where locks are not allowed it never answers. */
  holdLock(): Promise<string> {
    const name = `splitscope-${Math.random()}`;
    return new Promise((resolve) => navigator.locks?.request(name, () => new Promise(() => resolve(name))));
  },

  async open(picked: readonly PickedFile[], choices: FileChoices): Promise<Input> {
    const opened = openFiles(await readFiles(picked), choices);
    const input = describeInput(opened, choices);
    sessionFor = sessionsOf(opened, input.showsFinished);
    return input;
  },

  split: (request: SplitRequest): Outcome => outcomeOf(sessionFor(request)),

  /** The outcome with exact sizes, unless it was cancelled. */
  async measure(request: SplitRequest, progress: Progress): Promise<Outcome | undefined> {
    const [session, pulse] = [sessionFor(request), pulseFor(progress)];
    const { module, images } = session.realSplit;
    for (const [done, image] of images.entries()) {
      if (!(await pulse(done / images.length))) return undefined;
      exactSize(module, image);
    }
    return outcomeOf(session);
  },

  /** The image of another split that takes this one's place: the one with its first entry point. */
  follow(image: number, from: SplitRequest, to: SplitRequest): number | undefined {
    const [before, after] = [sessionFor(from).split, sessionFor(to).split];
    const [entryPoint] = before.images[image]?.entryPoints ?? [];
    return entryPoint === undefined ? undefined : copiesOf(after).imagesOf(entryPoint)[0];
  },

  ask: (request: SplitRequest, name: QueryName, rest: unknown[]): unknown =>
    (QUERIES[name] as Query)(sessionFor(request), ...rest),

  download: (request: SplitRequest, wanted: DownloadRequest, receiver: Receiver): Promise<void> =>
    download(sessionFor(request), wanted, receiver),
};

export type WorkerCalls = typeof calls;

expose(calls);
