import { Component, type ReactNode } from "react";
import { Button } from "../widgets/button.tsx";
import { Empty } from "../widgets/section.tsx";

interface Props {
  readonly children: ReactNode;
  /** For a part with no place of its own to show the fault in. */
  readonly onError?: (error: Error) => void;
}

/** Keeps a fault in one part, or a script that fails to load, from emptying the whole page. */
export class Guard extends Component<Props, { error?: Error }> {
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
