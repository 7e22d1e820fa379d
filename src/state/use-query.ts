import { type DependencyList, useEffect, useState } from "react";
import type { QueryAnswer, Arguments, QueryName } from "../../core/views/answer.ts";
import { showError, useStore } from "./store.ts";

/** Asks the worker once about the split on the screen, as for an export. */
export function ask<Name extends QueryName>(name: Name, ...rest: Arguments<Name>): Promise<QueryAnswer<Name>> {
  const { worker, request } = useStore.getState().shown!;
  return worker.ask(request, name, ...rest);
}

/** Hands on the answer or reports the failure, unless the function that it returns has withdrawn the question. */
export function whenAnswered<Value>(answer: Promise<Value> | undefined, take: (value: Value) => void): () => void {
  let isWanted = true;
  answer?.then(
    (value) => isWanted && take(value),
    (error: unknown) => isWanted && showError(error),
  );
  return () => void (isWanted = false);
}

/** The answer to the latest question. It is undefined at first; later the old one stays until the new one is ready. */
export function useAnswer<Value>(
  question: () => Promise<Value> | undefined,
  inputs: DependencyList,
): Value | undefined {
  const [answer, setAnswer] = useState<Value>();
  // oxlint-disable-next-line react/exhaustive-deps -- The caller lists what the question depends on.
  useEffect(() => whenAnswered(question(), setAnswer), inputs);
  return answer;
}

/** Asks about the split that the component was drawn for, and again when that or the value of an argument changes. */
export function useQuery<Name extends QueryName>(name: Name, ...rest: Arguments<Name>): QueryAnswer<Name> | undefined {
  const shown = useStore((state) => state.shown);
  return useAnswer(() => shown?.worker.ask(shown.request, name, ...rest), [shown, name, JSON.stringify(rest)]);
}

/** The same for an answer that may be large, such as a menu's. Nothing is asked before the function is called. */
export function useQueryOnRequest<Name extends QueryName>(
  name: Name,
  ...rest: Arguments<Name>
): [QueryAnswer<Name> | undefined, () => void] {
  const shown = useStore((state) => state.shown);
  const [answered, setAnswered] = useState<{ shown: unknown; answer: QueryAnswer<Name> }>();
  const request = (): void => void whenAnswered(ask(name, ...rest), (answer) => setAnswered({ shown, answer }));
  return [answered?.shown === shown ? answered?.answer : undefined, request];
}
