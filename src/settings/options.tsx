import { ChevronDown } from "lucide-react";
import { type CSSProperties, type FormEvent, type ReactNode, useRef, useState } from "react";
import { counted } from "../../core/explain/words/format.ts";
import { InputError } from "../../core/module/input-error.ts";
import { commandFor, readCommand } from "../../core/split/command.ts";
import { SWITCHES } from "../../core/split/settings.ts";
import { DEVICE_NAMES, deviceOfTarget } from "../../core/split/sycl/devices.ts";
import { TOOLS } from "../../core/split/tools.ts";
import { MOST_PARTS } from "../../core/views/choices.ts";
import { reopenWith } from "../state/splitting.ts";
import { changeSettings, showError, useStore } from "../state/store.ts";
import { Button } from "../widgets/button.tsx";
import { Switch } from "../widgets/choice.tsx";
import { Command } from "../widgets/command.tsx";
import { Section } from "../widgets/section.tsx";
import { Categories } from "./categories.tsx";
import { chooseTool, toggleSwitch } from "./changes.ts";

function applyCommand(event: FormEvent<HTMLFormElement>): void {
  event.preventDefault();
  const { shown, settings: before } = useStore.getState();
  try {
    const text = event.currentTarget.querySelector("textarea")!.value;
    const settings = { ...readCommand(text, before.tool, shown?.input), rules: before.rules };
    if (settings.parts > MOST_PARTS) {
      throw new InputError(`The page makes at most ${MOST_PARTS} parts.`, { hint: "Give -j a smaller number." });
    }
    const mustPart =
      settings.separately &&
      shown &&
      shown.input.inputCount > 1 &&
      !shown.input.sent &&
      !shown.source.choices.separately;
    if (mustPart) reopenWith({ separately: true }, settings);
    else useStore.setState({ settings, problem: undefined });
  } catch (error) {
    showError(error);
  }
}

/** The device that the split is for: the chosen one, or else the code's own. */
function useDevice(): string {
  return useStore(({ settings, shown }) => settings.device ?? deviceOfTarget(shown?.input.target ?? "") ?? "");
}

function Device(): ReactNode {
  const device = useDevice();
  return (
    <label className="row" title="The real tool leaves out the images that this device cannot run.">
      Compiled ahead of time for
      <select
        className="field mono push"
        value={device}
        onChange={({ target }) => changeSettings({ device: target.value, readings: undefined })}
      >
        <option value="">No named device</option>
        {[...new Set([...DEVICE_NAMES, device])].filter(Boolean).map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </label>
  );
}

function CommandLine(): ReactNode {
  const settings = useStore((state) => state.settings);
  const device = useDevice();
  return (
    <Section title="Command line">
      <Command text={commandFor({ ...settings, device })} />
      <form className="command-form" onSubmit={applyCommand}>
        <textarea
          className="field mono"
          aria-label="Paste a command line"
          placeholder="Paste the splitter's line, or all that icpx -v printed"
          rows={2}
          spellCheck={false}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey) return;
            event.preventDefault();
            event.currentTarget.form!.requestSubmit();
          }}
        />
        <Button type="submit">Apply</Button>
      </form>
    </Section>
  );
}

function Flags(): ReactNode {
  const { tool, switches, attribute } = useStore((state) => state.settings);
  const names = TOOLS[tool].switches.filter((name) => name !== "splitEsimd");
  const reset = (
    <Button look="quiet" onPress={() => chooseTool(tool)}>
      Reset
    </Button>
  );
  return (
    <Section title="Flags" aside={reset}>
      {names.length === 0 && <p className="caption">{TOOLS[tool].label} has no other flags.</p>}
      <ul className="flags">
        {names.map((name) => (
          <li key={name} title={`-${SWITCHES[name].flag}`}>
            <Switch label={SWITCHES[name].label} isOn={switches.includes(name)} onChange={() => toggleSwitch(name)} />
            <p className="caption">{SWITCHES[name].explanation}</p>
          </li>
        ))}
      </ul>
      {TOOLS[tool].reads?.includes("device") && <Device />}
      {TOOLS[tool].reads?.includes("attribute") && (
        <label className="row">
          Attribute that names the source
          <input
            className="field mono push"
            value={attribute}
            onChange={({ target }) => changeSettings({ attribute: target.value })}
          />
        </label>
      )}
    </Section>
  );
}

const below = ({ bottom, left }: DOMRect): CSSProperties => ({
  top: bottom + 4,
  left: `min(${left}px, 100vw - var(--width) - 12px)`,
  // A popover lies above everything, so it leaves the foot of the window to an error or a Cancel button.
  maxHeight: `calc(100dvh - ${bottom + 64}px - max(48px, var(--messages-height, 0px)))`,
});

/** The browser's own popover is not modal, so the split and its Cancel button stay in reach while options change. */
export function Options(): ReactNode {
  const isFixed = useStore((state) => state.shown?.input.canSplit === false);
  const ruleCount = useStore((state) => state.settings.rules?.length ?? 0);
  const button = useRef<HTMLButtonElement>(null);
  const [anchor, setAnchor] = useState<DOMRect>();
  return (
    <>
      <button ref={button} className="button quiet" popoverTarget="options" disabled={isFixed}>
        Options {ruleCount > 0 && <span className="dim">{counted(ruleCount, "rule")}</span>}
        <ChevronDown aria-hidden />
      </button>
      <div
        id="options"
        className="popover options"
        role="dialog"
        aria-label="Options"
        popover="auto"
        style={anchor && below(anchor)}
        onBeforeToggle={({ newState }) =>
          setAnchor(newState === "open" ? button.current!.getBoundingClientRect() : undefined)
        }
      >
        {anchor && (
          <>
            <CommandLine />
            <Categories />
            <Flags />
          </>
        )}
      </div>
    </>
  );
}
