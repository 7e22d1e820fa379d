import { baseName } from "../../core/files/paths.ts";
import { InputError } from "../../core/module/input-error.ts";
import type { LessonFile } from "../../core/views/lessons/lesson.ts";
import { LESSON_PROGRAM, type PageLink, readLink, writeLink } from "../link/link.ts";
import { EXAMPLES, fetchedSource } from "../open/sources.ts";
import type { FileSet } from "../state/store.ts";

const FILES = import.meta.glob<LessonFile>("/lessons/*/lesson.json", { eager: true, import: "default" });
const SOURCES = import.meta.glob<string>("/lessons/*/*.?pp", { eager: true, import: "default", query: "?raw" });
/** Of the examples that lessons show. */
const EXAMPLE_SOURCES = import.meta.glob<string>("../../public/examples/duplicates*/*.?pp", {
  eager: true,
  import: "default",
  query: "?raw",
});
const MODULES = import.meta.glob<string>("/lessons/*/program.bc", { eager: true, import: "default", query: "?url" });

/** The program at one stage of its growth. */
export interface LessonProgram {
  /** What a link calls it, as an example. */
  readonly id: string;
  readonly folder: string;
  readonly url: string;
  /** By file name. */
  readonly sources: Readonly<Record<string, string>>;
}

export interface Lesson extends Omit<LessonFile, "program"> {
  readonly id: string;
  readonly program: LessonProgram;
}

function inOrder<Value>(files: Record<string, Value>): { folder: string; name: string; value: Value }[] {
  return Object.keys(files)
    .sort()
    .map((path) => ({ folder: path.split("/")[2], name: path.split("/")[3], value: files[path] }));
}

/** A folder's number only sets the order, so links outlast a new lesson in between. */
const idOf = (folder: string): string => folder.replace(/^\d+-/, "");

const PROGRAMS: readonly LessonProgram[] = inOrder(MODULES).map(({ folder, value: url }) => {
  const soFar = inOrder(SOURCES).filter((source) => source.folder <= folder);
  const sources = Object.fromEntries(soFar.map(({ name, value }) => [name, value]));
  return { id: LESSON_PROGRAM + idOf(folder), folder, url, sources };
});

export const LESSONS: readonly Lesson[] = inOrder(FILES).map(({ folder, value }) => ({
  ...value,
  id: idOf(folder),
  program: PROGRAMS.findLast((program) => program.folder <= (value.program ?? folder))!,
}));

export function lessonNamed(id: string): Lesson {
  const lesson = LESSONS.find((candidate) => candidate.id === id);
  if (lesson) return lesson;
  throw new InputError(`There is no lesson named "${id}".`, { hint: "Choose one under Learn." });
}

/** The lesson's own, unless the step shows an example. */
export function programAt({ program, steps }: Lesson, step: number): Pick<LessonProgram, "id" | "sources"> {
  const example = EXAMPLES.find(({ id }) => id === readLink(`#${steps[step].show}`).example);
  if (!example) return program;
  const texts = example.sources.map((path) => [baseName(path), EXAMPLE_SOURCES[`../../public/examples/${path}`]]);
  return { id: example.id, sources: Object.fromEntries(texts) };
}

/** Steps are reached by following links, so Back, Forward and bookmarks need nothing more. */
export function linkToStep(lesson: Lesson, step: number, show = lesson.steps[step].show): string {
  return writeLink({ ...readLink(`#${show}`), example: programAt(lesson, step).id, lesson: { id: lesson.id, step } });
}

/** A link that names only a lesson and a step opens as that step does. One that names a program too is complete. */
export function completed(link: PageLink): PageLink {
  const lesson = lessonNamed(link.lesson!.id);
  const step = Math.min(link.lesson!.step, lesson.steps.length - 1);
  const isComplete = link.example === programAt(lesson, step).id && !link.ir;
  return isComplete ? { ...link, lesson: { id: lesson.id, step } } : readLink(linkToStep(lesson, step));
}

export function programSource(id: string): Promise<FileSet> | undefined {
  const program = PROGRAMS.find((candidate) => candidate.id === id);
  return program && fetchedSource(id, "thermometer.bc", program.url);
}
