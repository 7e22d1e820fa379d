import { RefreshCw } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { setBase } from "../state/base.ts";
import { openSource } from "../state/splitting.ts";
import { showError, showView, useStore } from "../state/store.ts";
import { Button } from "../widgets/button.tsx";
import { servedSource, serverUrl } from "./sources.ts";

const POLL_MILLISECONDS = 1000;

/** The id of the build that the server's files now hold. Empty while they are being written. */
function useLatestBuild(): string {
  const [latest, setLatest] = useState("");
  useEffect(() => {
    let timer: number | undefined;
    const stop = new AbortController();
    async function poll(): Promise<void> {
      if (!document.hidden) {
        const response = await fetch(serverUrl("build")!, { signal: stop.signal });
        if (!response.ok) return setLatest("");
        setLatest(await response.text());
      }
      timer = window.setTimeout(start, POLL_MILLISECONDS);
    }
    // A server that has stopped is not asked again.
    const start = (): void => void poll().catch(() => setLatest(""));
    start();
    return () => (stop.abort(), clearTimeout(timer));
  }, []);
  return latest;
}

/** The build that was on the screen becomes the earlier one. */
async function showRebuild(): Promise<void> {
  const next = (await servedSource())!;
  const { shown, settings, whatIf } = useStore.getState();
  const { source, input } = shown!;
  if (!(await openSource({ ...next, choices: { ...source.choices, like: input } }, settings, whatIf))) return;
  if (await setBase({ ...source, title: "the last build" })) showView("changes");
}

/** For files that a server follows. */
export function RebuildOffer(): ReactNode {
  const latest = useLatestBuild();
  const isOpen = useStore(({ shown, base }) => [shown?.source.build, base?.source.build].includes(latest));
  const isBusy = useStore(({ tasks }) => !!tasks.open);
  const [declined, decline] = useState("");
  if (!latest || isOpen || latest === declined) return null;
  return (
    <div className="notice" role="status" aria-label="New build">
      <RefreshCw aria-hidden />
      <p className="notice-text">
        <b>There is a new build.</b> This screen still shows the last one.
      </p>
      <Button look="primary" isDisabled={isBusy} onPress={() => showRebuild().catch(showError)}>
        Open it with its changes
      </Button>
      <Button look="quiet" onPress={() => decline(latest)}>
        Not now
      </Button>
    </div>
  );
}
