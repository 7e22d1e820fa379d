import { useEffect, useState } from "react";
import { NO_WHAT_IF } from "../../core/explain/compare/what-if.ts";
import type { SplitRequest } from "../../core/views/choices.ts";
import type { Choice } from "../../core/views/lessons/question.ts";
import type { FilledStep } from "../../core/views/lessons/step.ts";
import { readLink } from "../link/link.ts";
import { report, useStore } from "../state/store.ts";
import { askAbout } from "../state/use-query.ts";
import { type Lesson, lessonNamed } from "./catalogue.ts";

export interface LoadedStep extends FilledStep {
  readonly lesson: Lesson;
  readonly index: number;
  readonly choices?: readonly Choice[];
}

const requestOf = (show: string): SplitRequest => ({ settings: readLink(`#${show}`).settings, whatIf: NO_WHAT_IF });

async function load(lesson: Lesson, index: number): Promise<LoadedStep> {
  const step = lesson.steps[index];
  const { question } = step;
  const [filled, choices] = await Promise.all([
    askAbout(requestOf(step.show), "filledStep", step),
    question && askAbout(requestOf(question.show), "choices", question),
  ]);
  return { ...filled, lesson, index, choices };
}

/** A step speaks of its own split, whatever the learner tries meanwhile. The last stays until the next is ready. */
export function useStep(id: string, index: number): LoadedStep | undefined {
  const lesson = lessonNamed(id);
  const worker = useStore(({ shown }) => shown?.source.origin.example === lesson.program.id && shown.worker);
  const [loaded, setLoaded] = useState<LoadedStep>();
  useEffect(() => {
    if (!worker) return;
    let isCurrent = true;
    load(lesson, index).then((step) => isCurrent && setLoaded(step), report);
    return () => void (isCurrent = false);
  }, [worker, lesson, index]);
  return loaded;
}
