import { useEffect, useState } from "react";
import { create } from "zustand";
import type { SplitRequest } from "../../core/views/choices.ts";
import type { Answer, Arguments, QueryName } from "../worker/split.worker.ts";
import { report, useStore } from "./store.ts";

/** How many questions the worker has yet to answer. */
export const useUnanswered = create(() => 0);

/** Asks the worker once about the split on the screen, as for an export. */
export function ask<N extends QueryName>(name: N, ...rest: Arguments<N>): Promise<Answer<N>> {
  return askAbout(useStore.getState().shown!.request, name, ...rest);
}

/** The same about another split of the open files. */
export function askAbout<N extends QueryName>(
  request: SplitRequest,
  name: N,
  ...rest: Arguments<N>
): Promise<Answer<N>> {
  const { worker } = useStore.getState().shown!;
  const answer = worker.calls.ask(request, name, rest) as Promise<Answer<N>>;
  const done = (): void => useUnanswered.setState((count) => count - 1);
  useUnanswered.setState((count) => count + 1);
  worker.whenOver(answer, done);
  return answer;
}

/**
 * The answer to a query, asked again when the split or the value of an argument changes. It is undefined at first;
 * later the old answer stays until the new one is ready, and an answer to a superseded question is dropped.
 */
export function useQuery<N extends QueryName>(name: N, ...rest: Arguments<N>): Answer<N> | undefined {
  const request = useStore((state) => state.shown?.request);
  const [answer, setAnswer] = useState<Answer<N>>();
  const question = JSON.stringify(rest);
  useEffect(() => {
    if (!request) return;
    let isCurrent = true;
    ask(name, ...rest).then(
      (value) => isCurrent && setAnswer(value),
      (error: unknown) => isCurrent && report(error),
    );
    return () => void (isCurrent = false);
    // oxlint-disable-next-line react/exhaustive-deps -- `question` stands for the arguments, by value.
  }, [request, name, question]);
  return answer;
}
