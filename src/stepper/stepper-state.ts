import { create } from "zustand";
import { showView, useStore } from "../state/store.ts";

interface StepperState {
  /** Absent while the stepper is closed. */
  readonly image?: number;
  readonly position: number;
  readonly isPlaying: boolean;
}

export const useStepper = create<StepperState>()(() => ({ position: 0, isPlaying: false }));

function beginWith(image: number | undefined): void {
  useStepper.setState({ image, position: 0, isPlaying: false });
}

export function stepThrough(image: number): void {
  showView("graph");
  beginWith(image);
}

export function stopStepping(): void {
  beginWith(undefined);
}

export function pauseAt(position: number): void {
  useStepper.setState({ position, isPlaying: false });
}

// It goes along to another image that is selected. In a new split, only the selection knows where its image has gone.
useStore.subscribe(({ shown, selection, lesson }, before) => {
  const { image } = useStepper.getState();
  if (image === undefined) return;
  // A lesson's next step has its own picture to show.
  if (lesson && lesson !== before.lesson) return stopStepping();
  const selected = selection?.kind === "image" ? selection.image : undefined;
  const isNewSplit =
    shown?.source.key !== before.shown?.source.key ||
    shown?.request.settings !== before.shown?.request.settings ||
    shown?.request.whatIf !== before.shown?.request.whatIf;
  if (isNewSplit || (selected ?? image) !== image) beginWith(selected);
});
