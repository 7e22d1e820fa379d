import "./problem.ts";
import { expose } from "comlink";
import { copiesOf } from "../../core/explain/copies.ts";
import { type OpenChoices, openFiles } from "../../core/files/open.ts";
import { type DownloadRequest, download, type Receiver } from "../download/write.ts";
import type { Scene } from "../state/choices.ts";
import { describeInput, type Input, type Outcome, outcomeOf } from "./outcome.ts";
import { type PickedFile, readFiles } from "./read-files.ts";
import type { Session } from "./session.ts";
import { sessionsOf } from "./sessions.ts";
import { type Subject, SUBJECTS } from "./subjects.ts";

type Query = (session: Session, ...rest: unknown[]) => unknown;

let sessionFor: (scene: Scene) => Session;

const engine = {
  async open(picked: readonly PickedFile[], choices: OpenChoices): Promise<Input> {
    const opened = openFiles(await readFiles(picked), choices);
    sessionFor = sessionsOf(opened);
    return describeInput(opened);
  },

  split: (scene: Scene): Outcome => outcomeOf(sessionFor(scene)),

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
