import "./problem.ts";
import { type Remote, wrap } from "comlink";
import { createStore } from "zustand";
import { InputError } from "../../core/module/input-error.ts";
import type { QueryAnswer, Arguments, QueryName } from "../../core/views/answer.ts";
import type { InputSummary } from "../../core/views/summary.ts";
import type { KeptBytes } from "./kept-bytes.ts";
import type { PickedFile } from "./read-files.ts";
import type { FileChoices, SplitRequest } from "../../core/views/choices.ts";
import type { WorkerCalls } from "./split.worker.ts";
// oxlint-disable-next-line import/default -- Vite makes this module, and puts it inside a saved report.
import SplitWorker from "./split.worker.ts?worker";

const keptOf = new WeakMap<Blob, KeptBytes>();

/**
 * A worker that holds one set of opened files. Busy code stops only when its worker is ended, so new files get a new
 * worker: the old one goes on answering until the new one is ready, and Cancel loses nothing.
 */
export class WorkerClient {
  private static spare?: WorkerClient;
  private readonly worker = new SplitWorker();
  /** Those under way when the worker ends never settle. */
  readonly calls: Remote<WorkerCalls> = wrap(this.worker);
  /** How many questions it has yet to answer. */
  readonly unanswered = createStore(() => 0);
  private readonly life = new AbortController();
  readonly ended = new Promise((resolve) => this.life.signal.addEventListener("abort", resolve));
  /** Its script did not arrive, as when the site was upgraded or the server stopped. */
  private isUnloaded = false;
  private onDeath = (): void => void (WorkerClient.spare = undefined);

  private constructor() {
    const die = (): void => {
      if (this.life.signal.aborted) return;
      this.end();
      this.onDeath();
    };
    this.worker.addEventListener("error", (event) => {
      this.isUnloaded = !(event instanceof ErrorEvent);
      die();
    });
    // No event tells of a worker that the browser has stopped, but a lock that it held comes free.
    void this.calls.holdLock().then((lock) => navigator.locks.request(lock, die));
  }

  static start(onDeath: (client: WorkerClient) => void): WorkerClient {
    const client = WorkerClient.spare ?? new WorkerClient();
    WorkerClient.spare = undefined;
    client.onDeath = () => onDeath(client);
    return client;
  }

  /** Loads the next worker ahead of time, so that opening files need not wait for it. */
  static prepare(): void {
    WorkerClient.spare ??= new WorkerClient();
  }

  async open(files: readonly PickedFile[], choices: FileChoices, filesKey: string): Promise<InputSummary> {
    const withKept = files.map((file) => ({ ...file, kept: file.blob && keptOf.get(file.blob) }));
    const input = await this.calls.open(withKept, choices, filesKey);
    void this.calls.keep().then((all) => all.forEach((kept, index) => kept && keptOf.set(files[index].blob!, kept)));
    return input;
  }

  ask<Name extends QueryName>(request: SplitRequest, name: Name, ...rest: Arguments<Name>): Promise<QueryAnswer<Name>> {
    const answer = this.calls.ask(request, name, rest) as Promise<QueryAnswer<Name>>;
    this.unanswered.setState((count) => count + 1);
    return answer.finally(() => this.unanswered.setState((count) => count - 1));
  }

  /** What to tell the user once it has died. */
  faultOfDeath(message: string, hint: string): InputError {
    if (!this.isUnloaded) return new InputError(message, { hint });
    return new InputError("A part of Splitscope could not be loaded.", {
      hint: "It may have been upgraded, or its server stopped. Reload the page.",
    });
  }

  end(): void {
    this.life.abort();
    this.worker.terminate();
    this.unanswered.setState(0);
  }
}
