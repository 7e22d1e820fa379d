import { CircleAlert, X } from "lucide-react";
import { Component, type ReactNode, type RefCallback } from "react";
import { useStore as useOtherStore } from "zustand";
import { showDialog, useStore } from "../state/store.ts";
import { Button, IconButton, LinkButton } from "../widgets/button.tsx";
import { Empty } from "../widgets/section.tsx";
import type { WorkerClient } from "../worker/client.ts";

const dismiss = (): void => useStore.setState({ problem: undefined });

/** Panes keep their old answers while the worker is busy, so a line under the header shows the wait. */
export function Asking({ worker }: { worker: WorkerClient }): ReactNode {
  return useOtherStore(worker.unanswered, (count) => count > 0) && <div className="asking" />;
}

/** The Options popover would otherwise cover the messages. */
const tellHeight: RefCallback<HTMLElement> = (messages) => {
  const observer = new ResizeObserver(() =>
    document.getElementById("options")?.style.setProperty("--messages-height", `${messages!.offsetHeight}px`),
  );
  observer.observe(messages!);
  return () => observer.disconnect();
};

/** Errors and work under way. They float, so the page beneath stays as it was. */
export function Messages(): ReactNode {
  const problem = useStore((state) => state.problem);
  const tasks = useStore((state) => state.tasks);
  return (
    <div className="messages" ref={tellHeight}>
      {problem && (
        <div className="message problem" role="alert">
          <CircleAlert aria-hidden />
          <div>
            <b>{problem.message}</b>
            <p className="prose">
              {problem.hint}{" "}
              {problem.isAboutFiles && (
                <LinkButton onPress={() => showDialog("get-file")}>How do I get my file?</LinkButton>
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

interface GuardProps {
  readonly children: ReactNode;
  /** For a part with no place of its own to show the fault in. */
  readonly onError?: (error: Error) => void;
}

/** Keeps a fault in one part, or a script that fails to load, from emptying the whole page. */
export class Guard extends Component<GuardProps, { error?: Error }> {
  state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  componentDidCatch(error: Error): void {
    this.props.onError?.(error);
  }

  render(): ReactNode {
    if (!this.state.error) return this.props.children;
    if (this.props.onError) return null;
    return (
      <Empty title="This part could not be drawn">
        <p role="alert">{this.state.error.message}</p>
        <Button onPress={() => this.setState({ error: undefined })}>Try again</Button>
      </Empty>
    );
  }
}
