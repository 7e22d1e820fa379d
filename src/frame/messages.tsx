import { CircleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { useStore as useOtherStore } from "zustand";
import { showDialog, useStore } from "../state/store.ts";
import { Button, IconButton } from "../widgets/button.tsx";
import type { WorkerClient } from "../worker/client.ts";

const dismiss = (): void => useStore.setState({ problem: undefined });

/** Panes keep their old answers while the worker is busy, so a line under the header shows the wait. */
export function Asking({ worker }: { worker: WorkerClient }): ReactNode {
  return useOtherStore(worker.unanswered, (count) => count > 0) && <div className="asking" />;
}

/** Errors and work under way. They float, so the page beneath stays as it was. */
export function Messages(): ReactNode {
  const problem = useStore((state) => state.problem);
  const tasks = useStore((state) => state.tasks);
  return (
    <div className="messages">
      {problem && (
        <div className="message problem" role="alert">
          <CircleAlert aria-hidden />
          <div>
            <b>{problem.message}</b>
            <p>
              {problem.hint}{" "}
              {problem.isAboutFiles && (
                <Button look="link" onPress={() => showDialog("get-file")}>
                  How do I get my file?
                </Button>
              )}
            </p>
          </div>
          <IconButton icon={X} label="Dismiss" onPress={dismiss} />
        </div>
      )}
      {Object.entries(tasks).map(
        ([kind, task]) =>
          task && (
            <div key={kind} className="message task">
              <div>
                <p className="truncate">{task.phase}…</p>
                <progress aria-label={task.phase} value={task.progress} />
              </div>
              {task.cancel && <Button onPress={task.cancel}>Cancel</Button>}
            </div>
          ),
      )}
    </div>
  );
}
