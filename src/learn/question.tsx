import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Choice } from "../../core/views/lessons/question.ts";
import { ImageName } from "../widgets/chips.tsx";
import { Words } from "../widgets/words.tsx";

/** The indexes of the choices that the learner has ticked. */
export type Ticked = readonly number[];

interface QuestionProps {
  readonly choices: readonly Choice[];
  readonly ticked: Ticked;
}

function ChoiceName({ choice: { image, label } }: { choice: Choice }): ReactNode {
  return image ? <ImageName image={image} /> : label;
}

export function Prediction({
  choices,
  ticked,
  onChange,
}: QuestionProps & { onChange: (ticked: Ticked) => void }): ReactNode {
  const toggle = (index: number): void =>
    onChange(ticked.includes(index) ? ticked.filter((other) => other !== index) : [...ticked, index]);
  return (
    <div className="prediction" role="group" aria-label="Your prediction: tick all that apply">
      {choices.map((choice, index) => (
        <label key={index} className="row">
          <input type="checkbox" checked={ticked.includes(index)} onChange={() => toggle(index)} />
          <ChoiceName choice={choice} />
        </label>
      ))}
    </div>
  );
}

export function verdictOn({ choices, ticked }: QuestionProps): string {
  const right = choices.filter(({ isRight }, index) => isRight === ticked.includes(index)).length;
  if (ticked.length === 0) return "Here is the answer.";
  return right === choices.length ? "Right." : `Not quite: you have ${right} of ${choices.length} right.`;
}

/** Each choice with the engine's answer and its reason. */
export function Outcome({ choices, ticked }: QuestionProps): ReactNode {
  return (
    <div className="lesson-pane outcome">
      <h3>The answer, and why</h3>
      <div tabIndex={0} role="group" aria-label="Reasons">
        <ul>
          {choices.map((choice, index) => {
            const isMistaken = ticked.length > 0 && choice.isRight !== ticked.includes(index);
            return (
              <li key={index}>
                <b>
                  <ChoiceName choice={choice} />
                </b>{" "}
                <b className={choice.isRight ? "row" : "row dim"}>
                  {choice.isRight ? <Check aria-hidden /> : <X aria-hidden />} {choice.isRight ? "Yes" : "No"}
                </b>{" "}
                <p className="words">
                  {isMistaken && <b className="mistake">{choice.isRight ? "You left it out. " : "You ticked it. "}</b>}
                  <Words sentence={choice.why} />
                </p>
              </li>
            );
          })}
        </ul>
      </div>
    </div>
  );
}
