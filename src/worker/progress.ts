/** Hears how far long work has come, from 0 to 1, and answers whether to go on. */
export type OnProgress = (share: number) => Promise<boolean> | boolean;

const PULSE_MILLISECONDS = 50;

/** Asks the page only now and then. Waiting for its answer also lets the worker answer other questions. */
export function pulseFor(progress: OnProgress): OnProgress {
  let next = 0;
  return async (share) => {
    if (performance.now() < next) return true;
    const goesOn = await progress(share);
    next = performance.now() + PULSE_MILLISECONDS;
    return goesOn;
  };
}
