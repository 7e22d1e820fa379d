import { NO_WHAT_IF } from "../../core/explain/compare/what-if.ts";
import type { SplitRequest } from "../../core/views/choices.ts";
import type { Choice } from "../../core/views/lessons/question.ts";
import type { FilledStep } from "../../core/views/lessons/step.ts";
import { readLink } from "../link/link.ts";
import { useStore } from "../state/store.ts";
import { useAnswer } from "../state/use-query.ts";
import type { WorkerClient } from "../worker/client.ts";
import { type Lesson, lessonNamed, programAt } from "./catalogue.ts";

export interface LoadedStep extends FilledStep {
  readonly lesson: Lesson;
  readonly index: number;
  readonly choices?: readonly Choice[];
}

const requestOf = (show: string): SplitRequest => ({ settings: readLink(`#${show}`).settings, whatIf: NO_WHAT_IF });

async function load(worker: WorkerClient, lesson: Lesson, index: number): Promise<LoadedStep> {
  const step = lesson.steps[index];
  const { question } = step;
  const [filled, choices] = await Promise.all([
    worker.ask(requestOf(step.show), "filledStep", step),
    question && worker.ask(requestOf(question.show), "choices", question),
  ]);
  return { ...filled, lesson, index, choices };
}

/** A step speaks of its own split, whatever the learner tries meanwhile. The last stays until the next is ready. */
export function useStep(id: string, index: number): LoadedStep | undefined {
  const lesson = lessonNamed(id);
  const worker = useStore(({ shown }) =>
    shown?.source.origin.example === programAt(lesson, index).id ? shown.worker : undefined,
  );
  return useAnswer(() => worker && load(worker, lesson, index), [worker, lesson, index]);
}
