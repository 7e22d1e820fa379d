import { type Link, readLink, writeLink } from "../link/link.ts";
import { fetchedSource } from "../open/sources.ts";
import type { Source } from "../state/store.ts";
import { type Lesson, lessonNamed, PROGRAMS } from "./catalogue.ts";

/** Steps are reached by following links, so Back, Forward and bookmarks need nothing more. */
export function linkToStep({ id, program, steps }: Lesson, step: number, show = steps[step].show): string {
  return writeLink({ ...readLink(`#${show}`), example: program.id, lesson: { id, step } });
}

/** A link that names only a lesson and a step opens as that step does. One that names a program too is complete. */
export function completed(link: Link): Link {
  const lesson = lessonNamed(link.lesson!.id);
  const step = Math.min(link.lesson!.step, lesson.steps.length - 1);
  const isComplete = link.example === lesson.program.id && !link.ir;
  return isComplete ? { ...link, lesson: { id: lesson.id, step } } : readLink(linkToStep(lesson, step));
}

export function programSource(id: string): Promise<Source> | undefined {
  const program = PROGRAMS.find((candidate) => candidate.id === id);
  return program && fetchedSource(id, "thermometer.bc", program.url);
}
