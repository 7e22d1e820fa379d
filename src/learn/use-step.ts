import { useEffect, useState } from "react";
import { NO_WHAT_IF } from "../../core/explain/compare/what-if.ts";
import { readLink } from "../link/link.ts";
import type { Scene } from "../state/choices.ts";
import { report, useStore } from "../state/store.ts";
import { askAbout } from "../state/use-query.ts";
import { type Lesson, lessonNamed } from "./catalogue.ts";
import type { Choice } from "./choices.ts";
import type { FilledStep } from "./queries.ts";

export interface LoadedStep extends FilledStep {
  readonly lesson: Lesson;
  readonly index: number;
  readonly choices?: readonly Choice[];
}

const sceneOf = (show: string): Scene => ({ settings: readLink(`#${show}`).settings, whatIf: NO_WHAT_IF });

async function load(lesson: Lesson, index: number): Promise<LoadedStep> {
  const step = lesson.steps[index];
  const { question } = step;
  const [filled, choices] = await Promise.all([
    askAbout(sceneOf(step.show), "learn", "filledStep", step),
    question && askAbout(sceneOf(question.show), "learn", "choices", question),
  ]);
  return { ...filled, lesson, index, choices };
}

/** A step speaks of its own split, whatever the learner tries meanwhile. The last stays until the next is ready. */
export function useStep(id: string, index: number): LoadedStep | undefined {
  const lesson = lessonNamed(id);
  const engine = useStore(({ shown }) => shown?.source.origin.example === lesson.program.id && shown.engine);
  const [loaded, setLoaded] = useState<LoadedStep>();
  useEffect(() => {
    if (!engine) return;
    let isCurrent = true;
    load(lesson, index).then((step) => isCurrent && setLoaded(step), report);
    return () => void (isCurrent = false);
  }, [engine, lesson, index]);
  return loaded;
}
