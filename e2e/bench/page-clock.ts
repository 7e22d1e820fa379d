import type { Page } from "@playwright/test";

/** Milliseconds from the user's first event, as the page's own clock has them. */
export interface Timing {
  /** Until the frame that shows the new summary and list of images. */
  readonly listed: number;
  /** Until the frame after which nothing is awaited, in any pane. */
  readonly drawn: number;
  /** The browser reports only tasks over 50 ms, so 0 means none of those. */
  readonly longestTask: number;
}

/** Runs in the page. It resolves once `stop` has been called and nothing has been awaited for a while. */
function startClock(): { stop(): Promise<Timing> } {
  const BUSY = "[aria-busy=true], .asking, .task";
  const LISTS = ".summary, [role=tree]";
  const QUIET = 300;
  const life = new AbortController();
  let start: number | undefined;
  let [listed, drawn, longestTask] = [0, 0, 0];
  let [isListChanged, isChanged] = [false, false];

  for (const type of ["pointerdown", "keydown", "input", "change", "wheel"])
    addEventListener(type, ({ timeStamp }) => (start ??= timeStamp), { capture: true, signal: life.signal });
  const tasks = new PerformanceObserver((list) => {
    // What comes before the first event is the driver looking for its target.
    for (const { startTime, duration } of list.getEntries())
      if (startTime + duration > (start ?? Infinity)) longestTask = Math.max(longestTask, duration);
  });
  tasks.observe({ type: "longtask" });
  const changes = new MutationObserver((records) => {
    isChanged = true;
    isListChanged ||= records.some(({ target }) =>
      (target instanceof Element ? target : target.parentElement)?.closest(LISTS),
    );
  });
  changes.observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["aria-busy"],
  });

  const onFrame = (): void => {
    const [hasListed, hasDrawn] = [isListChanged, isChanged || document.querySelector(BUSY)];
    isListChanged = isChanged = false;
    // A timer set during a frame runs once that frame is painted.
    setTimeout(() => {
      if (hasListed) listed = performance.now();
      if (hasDrawn) drawn = performance.now();
    });
    if (!life.signal.aborted) requestAnimationFrame(onFrame);
  };
  onFrame();

  return {
    async stop() {
      do await new Promise((resolve) => setTimeout(resolve, QUIET));
      while (isChanged || document.querySelector(BUSY) || performance.now() - drawn < QUIET);
      life.abort();
      tasks.disconnect();
      changes.disconnect();
      const since = (time: number): number => Math.max(0, time - (start ?? time));
      return { listed: since(listed), drawn: since(drawn), longestTask };
    },
  };
}

export async function timed(page: Page, act: () => Promise<unknown>): Promise<Timing> {
  const clock = await page.evaluateHandle(startClock);
  await act();
  return clock.evaluate((running) => running.stop());
}
