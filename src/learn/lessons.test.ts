// Holds every lesson to the engine: what it names exists, and what it claims is true.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compareImages } from "../../core/explain/apart.ts";
import { NO_WHAT_IF } from "../../core/explain/compare/what-if.ts";
import { copiesOf } from "../../core/explain/copies.ts";
import { duplicatesOf } from "../../core/explain/duplicates/duplicates.ts";
import { imageTags } from "../../core/explain/keys.ts";
import { plainText } from "../../core/explain/words/sentence.ts";
import { openFiles } from "../../core/files/open.ts";
import { sumOf } from "../../core/module/sum.ts";
import { namesOf } from "../../core/names/names.ts";
import { sizesOf } from "../../core/size/sizes.ts";
import { imageOf, readMarkup, symbolOf } from "../../core/views/lessons/lesson.ts";
import { choices } from "../../core/views/lessons/question.ts";
import { filledStep } from "../../core/views/lessons/step.ts";
import { findSelection } from "../../core/views/selection.ts";
import { sessionsOf } from "../../core/views/session.ts";
import { readLink, writeLink } from "../link/link.ts";
import { LESSONS, programAt } from "./catalogue.ts";
import GLOSSARY from "../../lessons/glossary.json";

function sessionsFor({ program }, example) {
  const path = example ? `public/examples/${example}.bc` : `lessons/${program.folder}/program.bc`;
  return sessionsOf(openFiles([{ path: "program.bc", bytes: readFileSync(path) }], {}), false);
}

describe.each(LESSONS)("$id", (lesson) => {
  const { steps } = lesson;

  /** Links forgive a misspelt field or name, which a lesson must not lean on. */
  function open(show) {
    const link = readLink(`#${show}`);
    const fieldsOf = (fragment) => Object.fromEntries(new URLSearchParams(fragment));
    expect(fieldsOf(writeLink(link).slice(1))).toMatchObject(fieldsOf(show));
    const session = sessionsFor(lesson, link.example)({ settings: link.settings, whatIf: NO_WHAT_IF });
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
    expect(step.text, "a figure is a blank, for the engine to fill").not.toMatch(/\d\s*(%|[kM]?B\b|bytes|cop|image)/);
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

describe("what the lessons say in words", () => {
  function stepOf(id, number) {
    const lesson = LESSONS.find((each) => each.id === id);
    const step = lesson.steps[number - 1];
    const { example, settings } = readLink(`#${step.show}`);
    const session = sessionsFor(lesson, example)({ settings, whatIf: NO_WHAT_IF });
    return { step, session, split: session.split };
  }

  test("the key that lesson 2 shows has the optimization level 2", () => {
    const { fields } = compareImages(stepOf("entry-points", 3).split, 0, 1);
    expect(fields).toContainEqual({ label: "Optimization level", values: ["2", "2"] });
  });

  test("lesson 5's answer names the device features, and no field that every image shares", () => {
    const { step } = stepOf("fp64", 3);
    const [{ why }] = choices(stepOf("fp64", 4).session, step.question);
    expect(plainText(why)).toContain("have the same source file and device features,");
  });

  test("the joined image of lesson 7 defines limit twice", () => {
    const { split } = stepOf("esimd", 4);
    const names = split.images[imageOf(split, "Boost")].definitionNames();
    expect(names.filter((name) => name.includes("limit")).sort()).toEqual(["_Z5limitf", "_Z5limitf.esimd"]);
  });

  test("in lesson 10, a launch compiles less per kernel, and the whole is larger", () => {
    const [whole, parted] = [1, 2].map((number) => stepOf("choosing", number).split);
    expect(sizesOf(parted).images[imageOf(parted, "Reset")].total).toBeLessThan(sizesOf(whole).total);
    expect(sizesOf(parted).total).toBeGreaterThan(sizesOf(whole).total);
  });

  test("in lesson 11, three images need mirror, the split's copies are the least of four kinds, and the fix works", () => {
    const [before, after] = [1, 5].map((number) => stepOf("duplicates", number).split);
    expect(copiesOf(before).counts[symbolOf(before, "mirror")]).toBe(3);
    const bytesOf = (split, kind) => sumOf(duplicatesOf(split).rows, (row) => (row.kind === kind ? row.extraBytes : 0));
    for (const kind of ["static", "identical", "inlined"])
      expect(bytesOf(before, kind)).toBeGreaterThan(bytesOf(before, "split"));
    expect(bytesOf(after, "identical")).toBe(0);
  });
});
