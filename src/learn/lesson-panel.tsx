import "./learn.css";
import { X } from "lucide-react";
import { Fragment, type ReactNode, useEffect, useRef, useState } from "react";
import { NO_WHAT_IF } from "../../core/explain/compare/what-if.ts";
import type { SplitRequest } from "../../core/views/choices.ts";
import type { Choice } from "../../core/views/lessons/question.ts";
import type { FilledStep } from "../../core/views/lessons/step.ts";
import { readLink } from "../link/link.ts";
import { type LessonStep, showDialog, useStore } from "../state/store.ts";
import { useAnswer } from "../state/use-query.ts";
import { Button, IconButton, LinkButton } from "../widgets/button.tsx";
import { Term, type TermName } from "../widgets/term.tsx";
import { Words } from "../widgets/words.tsx";
import type { WorkerClient } from "../worker/client.ts";
import { type Lesson, lessonNamed, LESSONS, linkToStep, programAt } from "./catalogue.ts";
import { CodePair } from "./code-pair.tsx";
import { Outcome, Prediction, type Ticked, verdictOn } from "./question.tsx";

interface LoadedStep extends FilledStep {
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

function close(): void {
  useStore.setState({ lesson: undefined });
  document.getElementById("learn")?.focus();
}

function Word({ word }: { word: LoadedStep["words"][number] }): ReactNode {
  if (word.kind === "term") return <Term name={word.term as TermName}>{word.text}</Term>;
  if (word.kind === "control") return <b>{word.text}</b>;
  return <Words sentence={[word]} />;
}

function wayOn({ lesson, index }: LoadedStep): { label: string; go: () => void } {
  const next = LESSONS.at(LESSONS.indexOf(lesson) + 1);
  if (index + 1 < lesson.steps.length)
    return { label: "Next", go: () => location.assign(linkToStep(lesson, index + 1)) };
  return next
    ? { label: "Next lesson", go: () => location.assign(linkToStep(next, 0)) }
    : { label: "Finish", go: close };
}

function linkBack({ lesson, index }: LoadedStep): string | undefined {
  const previous = LESSONS[LESSONS.indexOf(lesson) - 1];
  return index > 0 ? linkToStep(lesson, index - 1) : previous && linkToStep(previous, previous.steps.length - 1);
}

function Panel({ step }: { step: LoadedStep }): ReactNode {
  const { lesson, index, words, choices } = step;
  const key = `${lesson.id} ${index}`;
  // The buttons outlast a step, to keep the focus, so the attempt says which step it belongs to.
  const [attempt, setAttempt] = useState<{ key: string; ticked: Ticked; isChecked?: boolean }>({ key, ticked: [] });
  if (attempt.key !== key) setAttempt({ key, ticked: [] });
  const { ticked, isChecked } = attempt;
  const isAsking = choices && !isChecked;

  const title = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (!document.activeElement?.closest(".lesson")) title.current!.focus({ preventScroll: true });
  }, [lesson]);

  const subject = isChecked || lesson.steps[index].isAboutCode ? ".lesson-pane" : ".views";
  useEffect(() => {
    // Only a phone's page scrolls. There the text stays at the foot, and what it speaks of comes above it.
    if (matchMedia("(max-width: 899px)").matches) document.querySelector(subject)?.scrollIntoView();
  }, [key, subject]);

  const check = (): void => {
    setAttempt({ key, ticked, isChecked: true });
    location.assign(linkToStep(lesson, index, lesson.steps[index].question!.show));
  };
  const retry = (): void => {
    setAttempt({ key, ticked: [] });
    location.assign(linkToStep(lesson, index));
    title.current!.focus({ preventScroll: true });
  };
  const onward = isAsking ? { label: ticked.length > 0 ? "Check" : "Show the answer", go: check } : wayOn(step);
  const back = linkBack(step);

  return (
    <section className="lesson" aria-label="Lesson">
      <div className="lesson-story stack">
        <div className="row">
          <h2 ref={title} tabIndex={-1} className="truncate">
            <span className="dim">{LESSONS.indexOf(lesson) + 1}.</span> {lesson.title}
          </h2>
          <span className="push">
            <IconButton icon={X} label="Close the lesson" onPress={close} />
          </span>
        </div>
        <div className="lesson-text">
          <p aria-live="polite" aria-atomic>
            <Fragment key={key}>
              {words.map((word, place) => (
                <Word key={place} word={word} />
              ))}
            </Fragment>
          </p>
          {isAsking && (
            <Prediction choices={choices} ticked={ticked} onChange={(now) => setAttempt({ key, ticked: now })} />
          )}
          <p className="lesson-verdict" aria-live="polite">
            {choices && isChecked && (
              <>
                {verdictOn({ choices, ticked })} <LinkButton onPress={retry}>Try again</LinkButton>
              </>
            )}
          </p>
        </div>
        <div className="row">
          <LinkButton onPress={() => showDialog("lessons")}>All lessons</LinkButton>
          <span className="caption number push">
            Step {index + 1} of {lesson.steps.length}
          </span>
          <Button isDisabled={!back} onPress={() => location.assign(back!)}>
            Back
          </Button>
          {/* At a question this button changes its meaning, so a double click or a held key must count once. */}
          <button
            className="button primary"
            onClick={({ detail }) => (detail < 2 || !choices) && onward.go()}
            onKeyDown={(event) => event.repeat && event.key === "Enter" && choices && event.preventDefault()}
          >
            {onward.label}
          </button>
        </div>
      </div>
      {choices && isChecked ? <Outcome choices={choices} ticked={ticked} /> : <CodePair key={key} {...step} />}
    </section>
  );
}

/** A step speaks of its own split, whatever the learner tries meanwhile. The last stays until the next is ready. */
export function LessonPanel({ at: { id, step: index } }: { at: LessonStep }): ReactNode {
  const lesson = lessonNamed(id);
  const worker = useStore(({ shown }) =>
    shown?.source.origin.example === programAt(lesson, index).id ? shown.worker : undefined,
  );
  const step = useAnswer(() => worker && load(worker, lesson, index), [worker, lesson, index]);
  return step && <Panel step={step} />;
}
