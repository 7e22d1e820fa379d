import { Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { NO_SAVED_CODE } from "../../core/module/code.ts";
import { notesOn } from "../../core/split/command.ts";
import { TOOLS } from "../../core/split/tools.ts";
import { reopenWith } from "../state/splitting.ts";
import { useStore } from "../state/store.ts";
import { Switch } from "../widgets/choice.tsx";
import { Menu } from "../widgets/menu.tsx";
import { Section } from "../widgets/section.tsx";
import { RebuildOffer } from "./rebuild.tsx";
import { Verdict } from "./verdict.tsx";

/** What was picked, linked and skipped, with the choices about it, for the Inspector. */
export function InputNotes(): ReactNode {
  const { input, source } = useStore((state) => state.shown!);
  const { notes, targets, target, programs, program, inputCount } = input;
  if (notes.length === 0 && targets.length < 2 && programs.length < 2 && inputCount < 2) return null;
  return (
    <Section title="About these files">
      {notes.length > 0 && <p className="prose">{notes.join(" ")}</p>}
      <div className="input-choices row">
        {programs.length > 1 && (
          <Menu
            label="Program"
            items={programs.map((id) => ({ id, label: id }))}
            value={program}
            onChoose={(chosen) => reopenWith({ program: chosen })}
          />
        )}
        {targets.length > 1 && (
          <Menu
            label="Target"
            items={targets.map((id) => ({ id, label: id }))}
            value={target}
            onChoose={(chosen) => reopenWith({ target: chosen, program: undefined })}
          />
        )}
        {inputCount > 1 && !input.sent && (
          <Switch
            label="Split each input on its own"
            title="As ThinLTO and -fno-sycl-rdc do, instead of linking the inputs first."
            isOn={source.choices.separately ?? false}
            onChange={(separately) => reopenWith({ separately })}
          />
        )}
      </div>
    </Section>
  );
}

/** What a reader must know to trust the picture beneath. */
export function Notices(): ReactNode {
  const { input, refusal, request, source } = useStore((state) => state.shown!);
  const { tool, rules = [], separately } = request.settings;
  const notes = notesOn({ ...request.settings, separately: separately && source.choices.separately }, rules.length > 0);
  if (input.sent) notes.unshift(NO_SAVED_CODE);
  return (
    <>
      {source.build && <RebuildOffer />}
      {input.hasFinishedImages && input.canSplit && <Verdict />}
      {refusal && (
        <div className="notice warning" role="alert">
          <TriangleAlert aria-hidden />
          <p className="notice-text">
            <b>{TOOLS[tool].label} stops with an error here.</b> This is the split that fails: {refusal}
          </p>
        </div>
      )}
      {notes.map((note) => (
        <div key={note} className="notice">
          <Info aria-hidden />
          <p className="notice-text">{note[0].toUpperCase() + note.slice(1)}</p>
        </div>
      ))}
    </>
  );
}
