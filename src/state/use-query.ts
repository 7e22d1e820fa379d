import { useEffect, useState } from "react";
import { create } from "zustand";
import type { Answer, Arguments, QueryName, Subject } from "../worker/subjects.ts";
import type { Scene } from "./choices.ts";
import { report, useStore } from "./store.ts";

/** How many questions the worker has yet to answer. */
export const useUnanswered = create(() => 0);

/** Asks the worker once about the split on the screen, as for an export. */
export function ask<S extends Subject, N extends QueryName<S>>(
  subject: S,
  name: N,
  ...rest: Arguments<S, N>
): Promise<Answer<S, N>> {
  return askAbout(useStore.getState().shown!.scene, subject, name, ...rest);
}

/** The same about another split of the open files. */
export function askAbout<S extends Subject, N extends QueryName<S>>(
  scene: Scene,
  subject: S,
  name: N,
  ...rest: Arguments<S, N>
): Promise<Answer<S, N>> {
  const { engine } = useStore.getState().shown!;
  const answer = engine.calls.ask(scene, subject, name, rest) as Promise<Answer<S, N>>;
  const done = (): void => useUnanswered.setState((count) => count - 1);
  useUnanswered.setState((count) => count + 1);
  engine.whenOver(answer, done);
  return answer;
}

/**
 * The answer to a query, asked again when the split or the value of an argument changes. It is undefined at first;
 * later the old answer stays until the new one is ready, and an answer to a superseded question is dropped.
 */
export function useQuery<S extends Subject, N extends QueryName<S>>(
  subject: S,
  name: N,
  ...rest: Arguments<S, N>
): Answer<S, N> | undefined {
  const scene = useStore((state) => state.shown?.scene);
  const [answer, setAnswer] = useState<Answer<S, N>>();
  const question = JSON.stringify(rest);
  useEffect(() => {
    if (!scene) return;
    let isCurrent = true;
    ask(subject, name, ...rest).then(
      (value) => isCurrent && setAnswer(value),
      (error: unknown) => isCurrent && report(error),
    );
    return () => void (isCurrent = false);
    // oxlint-disable-next-line react/exhaustive-deps -- `question` stands for the arguments, by value.
  }, [scene, subject, name, question]);
  return answer;
}
