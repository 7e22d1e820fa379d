import "./settings.css";
import { ChevronDown, X } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount } from "../../core/explain/words/format.ts";
import { SWITCHES, type ToolId } from "../../core/split/settings.ts";
import { TOOLS } from "../../core/split/tools.ts";
import { MOST_PARTS } from "../../core/views/choices.ts";
import { changeSettings, useStore } from "../state/store.ts";
import { Button } from "../widgets/button.tsx";
import { Segments, Switch } from "../widgets/choice.tsx";
import { Menu } from "../widgets/menu.tsx";
import { chooseTool, modeOf, MODES, toggleSwitch } from "./changes.ts";
import { Options } from "./options.tsx";

const TOOL_CHOICES = Object.entries(TOOLS).map(([id, { label, description }]) => ({
  id: id as ToolId,
  label,
  detail: description,
}));

function Parts(): ReactNode {
  const parts = useStore((state) => state.settings.parts);
  return (
    <div className="row">
      <label className="dim" htmlFor="parts">
        Parts
      </label>
      <input
        id="parts"
        aria-describedby="parts-range"
        className="field parts"
        type="number"
        min={1}
        max={MOST_PARTS}
        required
        defaultValue={parts}
        ref={(input) => {
          if (input && input !== document.activeElement) input.valueAsNumber = parts;
        }}
        onChange={({ target }) => target.validity.valid && changeSettings({ parts: target.valueAsNumber })}
      />
      <span id="parts-range" className="caption">
        Give a whole number from 1 to {formatCount(MOST_PARTS)}.
      </span>
    </div>
  );
}

export function SettingsBar(): ReactNode {
  const { tool, mode, switches, launched } = useStore((state) => state.settings);
  const isFixed = useStore((state) => state.shown?.input.canSplit === false);
  const { label, switches: known, reads } = TOOLS[tool];
  const modes = MODES.map((choice) => {
    const explanation = modeOf(tool, choice.id)?.explanation;
    const lack = isFixed ? "These images are finished." : !explanation && `${label} has no such mode.`;
    return { ...choice, detail: lack || explanation, isDisabled: !!lack };
  });
  const toolButton = (
    <Button aria-label={`Tool: ${label}`} isDisabled={isFixed}>
      {label} <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <>
      <div className="row">
        <span className="dim" aria-hidden hidden={!!launched}>
          Tool
        </span>
        <Menu trigger={toolButton} items={TOOL_CHOICES} value={tool} onChoose={chooseTool} />
      </div>
      <div className="row">
        <span className="dim wide-only" aria-hidden hidden={!!launched}>
          Split mode
        </span>
        <Segments
          label="Split mode"
          items={modes}
          value={isFixed ? undefined : mode}
          onChoose={(chosen) => changeSettings({ mode: chosen })}
        />
      </div>
      {launched && (
        <Button aria-label="Launched apart: turn off" onPress={() => changeSettings({ launched: undefined })}>
          <span className="wide-only">Launched apart</span>
          <span className="narrow-only">Apart</span> <X aria-hidden />
        </Button>
      )}
      {reads?.includes("parts") ? (
        <Parts />
      ) : (
        <Switch
          label={SWITCHES.splitEsimd.label}
          title={known.includes("splitEsimd") ? SWITCHES.splitEsimd.explanation : `${label} knows nothing of ESIMD.`}
          isOn={switches.includes("splitEsimd") && !isFixed}
          isDisabled={isFixed || !known.includes("splitEsimd")}
          onChange={() => toggleSwitch("splitEsimd")}
        />
      )}
      <Options />
    </>
  );
}
