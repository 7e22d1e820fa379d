import "./stepper.css";
import { ChevronLeft, ChevronRight, Pause, Play, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect } from "react";
import type { Phase, PhaseKind } from "../../core/explain/replay/replay.ts";
import { counted, formatCount } from "../../core/explain/words/format.ts";
import type { StepFrame } from "../../core/views/stepper.ts";
import { useGraph } from "../graph/graph-state.ts";
import { lightUp, type Stepping, useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { IconButton } from "../widgets/button.tsx";
import { ImageName } from "../widgets/chips.tsx";
import { Words } from "../widgets/words.tsx";

/** Time to read one sentence. */
const STEP_MILLISECONDS = 1600;

function goOn(position: number, isPlaying: boolean): void {
  useStore.setState(({ stepping }) => ({ stepping: stepping && { ...stepping, position, isPlaying } }));
}

function close(): void {
  useStore.setState({ stepping: undefined });
  document.getElementById("step-through")?.focus();
}

function useGraphInStep(frame: StepFrame | undefined): void {
  useEffect(() => {
    if (!frame) return;
    useGraph.setState({ steps: frame.steps });
    lightUp([{ symbols: frame.chain, hue: frame.image.category }]);
  }, [frame]);
  useEffect(
    () => () => {
      useGraph.setState({ steps: undefined });
      lightUp([]);
      useStore.setState(({ crumbs }) => ({ crumbs: crumbs.filter(({ follows }) => !follows) }));
    },
    [],
  );
}

/** The wait starts once a step is on the screen, so a busy worker makes it skip nothing. */
function usePlaying(frame: StepFrame | undefined, isPlaying: boolean): void {
  useEffect(() => {
    if (!frame || !isPlaying) return;
    const position = Math.min(frame.position + 1, frame.end);
    const timer = setTimeout(() => goOn(position, position < frame.end), STEP_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [frame, isPlaying]);
}

const LABELS: Readonly<Record<Exclude<PhaseKind, "half">, string>> = {
  start: "Start",
  roots: "Roots",
  uses: "Follow uses",
  copy: "Copy",
  internalize: "Internalize",
  delete: "Delete",
  join: "Join",
  end: "Done",
};

const HALVES = { esimd: "ESIMD half", ordinary: "Ordinary half" };

function Phases({ phases, position }: { phases: readonly Phase[]; position: number }): ReactNode {
  const current = phases.findLast(({ start }) => start <= position);
  return (
    <ol className="phases" aria-label="Phases">
      {phases.map((phase) => {
        const { kind, start, half } = phase;
        return (
          <li key={start} className={kind === "half" || kind === "join" ? "turn" : undefined}>
            <button
              aria-current={phase === current && "step"}
              aria-label={half && kind !== "half" ? `${LABELS[kind]}, ${HALVES[half]}` : undefined}
              onClick={() => goOn(start, false)}
            >
              {kind === "half" ? HALVES[half!] : LABELS[kind]}
            </button>
          </li>
        );
      })}
    </ol>
  );
}

export function Stepper({ image, position, isPlaying }: Stepping): ReactNode {
  const frame = useQuery("stepFrame", image, position);
  useGraphInStep(frame);
  usePlaying(frame, isPlaying);
  if (!frame) return null;

  const { end, phases } = frame;
  const goTo = (wanted: number): void => goOn(Math.max(0, Math.min(end, wanted)), false);
  // Play answers at once with the next step, and from the end it starts over.
  const playOrPause = (): void =>
    isPlaying ? goTo(position) : goOn(position < end ? position + 1 : 0, position + 1 !== end);
  const keys: Partial<Record<string, () => void>> = {
    ArrowLeft: () => goTo(position - 1),
    ArrowRight: () => goTo(position + 1),
    PageUp: () => goTo(phases.findLast(({ start }) => start < position)?.start ?? 0),
    PageDown: () => goTo(phases.find(({ start }) => start > position)?.start ?? end),
    Home: () => goTo(0),
    End: () => goTo(end),
    p: playOrPause,
    Escape: close,
  };
  function onKeyDown(event: KeyboardEvent): void {
    const run = keys[event.key];
    if (!run || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    run();
    // A link in the sentence goes away with its step, and would take the keyboard with it.
    if (event.target instanceof Element && event.target.closest(".words"))
      event.currentTarget.querySelector("input")!.focus();
  }

  return (
    <section className="stepper stack" aria-label="Step through" onKeyDownCapture={onKeyDown}>
      <div className="row">
        <div className="transport">
          <IconButton icon={ChevronLeft} label="Step back" onPress={keys.ArrowLeft} />
          <IconButton icon={isPlaying ? Pause : Play} label={isPlaying ? "Pause" : "Play"} onPress={playOrPause} />
          <IconButton icon={ChevronRight} label="Step forward" onPress={keys.ArrowRight} />
        </div>
        <input
          type="range"
          aria-label="Step"
          aria-valuetext={`${position} of ${end}`}
          autoFocus
          max={end}
          value={position}
          onChange={({ target }) => goTo(target.valueAsNumber)}
        />
        <span className="caption number step-count">
          Step {formatCount(position)} of {formatCount(end)}
        </span>
        <IconButton icon={X} label="Stop stepping" onPress={close} />
      </div>
      <p className="words" role="status" aria-label="This step">
        <Words sentence={frame.sentence} />
      </p>
      <Phases phases={phases} position={frame.position} />
      <p className="row caption">
        <ImageName image={frame.image} />
        <span className="number">
          {frame.definitionCount > 0 ? `holds ${counted(frame.definitionCount, "definition")}` : "holds nothing"}
        </span>
        <span className="push truncate">Faded cards are not reached</span>
      </p>
    </section>
  );
}
