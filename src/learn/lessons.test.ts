// Holds every lesson to the engine: what it names exists, and what it claims is true.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { NO_WHAT_IF } from "../../core/explain/compare/what-if.ts";
import { imageTags } from "../../core/explain/keys.ts";
import { plainText } from "../../core/explain/words/sentence.ts";
import { openFiles } from "../../core/files/open.ts";
import { namesOf } from "../../core/names/names.ts";
import { imageOf, readMarkup } from "../../core/views/lessons/lesson.ts";
import { choices } from "../../core/views/lessons/question.ts";
import { filledStep } from "../../core/views/lessons/step.ts";
import { findSelection } from "../../core/views/selection.ts";
import { sessionsOf } from "../../core/views/session.ts";
import { readLink, writeLink } from "../link/link.ts";
import { LESSONS, programAt } from "./catalogue.ts";
import GLOSSARY from "../../lessons/glossary.json";

describe.each(LESSONS)("$id", (lesson) => {
  const { program, steps } = lesson;

  /** Links forgive a misspelt field or name, which a lesson must not lean on. */
  function open(show) {
    const link = readLink(`#${show}`);
    const fieldsOf = (fragment) => Object.fromEntries(new URLSearchParams(fragment));
    expect(fieldsOf(writeLink(link).slice(1))).toMatchObject(fieldsOf(show));
    const path = link.example ? `public/examples/${link.example}.bc` : `lessons/${program.folder}/program.bc`;
    const sessionFor = sessionsOf(openFiles([{ path: "program.bc", bytes: readFileSync(path) }], {}), false);
    const session = sessionFor({ settings: link.settings, whatIf: NO_WHAT_IF });
    const selection = findSelection(session, link) ?? {};
    for (const field of ["symbol", "image", "duplicate"])
      expect(selection[field] !== undefined, field).toBe(!!link[field]);
    return session;
  }

  test("asks for a prediction", () => expect(steps.some((step) => step.question)).toBe(true));

  test.each(steps.map((step, index) => [index + 1, step]))("step %i is true", (number, step) => {
    const session = open(step.show);
    const { split } = session;
    const { words, code } = filledStep(session, step);
    expect(plainText(words).match(/[.?](?= |$)/g).length, "sentences").toBeOneOf([2, 3]);
    for (const { term } of words.filter(({ kind }) => kind === "term")) expect(GLOSSARY).toHaveProperty([term]);
    expect(programAt(lesson, number - 1).sources[step.source.file]).toContain(step.source.mark ?? "");
    expect(code.text).toContain(step.code.mark ?? "");

    for (const [name, expected] of Object.entries(step.defines ?? {})) {
      const defined = Array.from(split.images[imageOf(split, name)].definitions, (id) =>
        namesOf(split.module).short(id),
      );
      expect(defined.sort()).toEqual(expected.toSorted());
    }
    for (const [name, expected] of Object.entries(step.tags ?? {}))
      expect(imageTags(split, split.images[imageOf(split, name)])).toEqual(expected);

    if (!step.question) return;
    const right = choices(open(step.question.show), step.question).filter(({ isRight }) => isRight);
    expect(right.map(({ label }) => label)).toEqual(step.question.answer);
  });
});

test("every term of the glossary is met in a lesson", () => {
  const met = LESSONS.flatMap(({ steps }) => steps.flatMap(({ text }) => readMarkup(text).map(({ term }) => term)));
  expect(Object.keys(GLOSSARY).filter((term) => !met.includes(term))).toEqual([]);
});
