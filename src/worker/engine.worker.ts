import "./problem.ts";
import { expose } from "comlink";
import { copiesOf } from "../../core/explain/copies.ts";
import { exactSize } from "../../core/explain/sizes/sizes.ts";
import { openFiles } from "../../core/files/open.ts";
import { download, type DownloadRequest, type Receiver } from "../download/write.ts";
import type { FileChoices, Scene } from "../state/choices.ts";
import { describeInput, type Input, type Outcome, outcomeOf } from "./outcome.ts";
import { type Progress, pulseFor } from "./progress.ts";
import { type PickedFile, readFiles } from "./read-files.ts";
import type { Session } from "./session.ts";
import { sessionsOf } from "./sessions.ts";
import { type Subject, SUBJECTS } from "./subjects.ts";

type Query = (session: Session, ...rest: unknown[]) => unknown;

let sessionFor: (scene: Scene) => Session;

const engine = {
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

  split: (scene: Scene): Outcome => outcomeOf(sessionFor(scene)),

  /** The outcome with exact sizes, unless it was cancelled. */
  async measure(scene: Scene, progress: Progress): Promise<Outcome | undefined> {
    const [session, pulse] = [sessionFor(scene), pulseFor(progress)];
    const { module, images } = session.realSplit;
    for (const [done, image] of images.entries()) {
      if (!(await pulse(done / images.length))) return undefined;
      exactSize(module, image);
    }
    return outcomeOf(session);
  },

  /** The image of another split that takes this one's place: the one with its first entry point. */
  follow(image: number, from: Scene, to: Scene): number | undefined {
    const [before, after] = [sessionFor(from).split, sessionFor(to).split];
    const [entryPoint] = before.images[image]?.entryPoints ?? [];
    return entryPoint === undefined ? undefined : copiesOf(after).imagesOf(entryPoint)[0];
  },

  ask: (scene: Scene, subject: Subject, name: string, rest: unknown[]): unknown =>
    (SUBJECTS[subject] as unknown as Record<string, Query>)[name](sessionFor(scene), ...rest),

  download: (scene: Scene, request: DownloadRequest, receiver: Receiver): Promise<void> =>
    download(sessionFor(scene), request, receiver),
};

export type EngineCalls = typeof engine;

expose(engine);
