import { Component, type ReactNode } from "react";
import { Button } from "../widgets/button.tsx";
import { Empty } from "../widgets/section.tsx";

/** Keeps a fault in one pane from emptying the whole page. */
export class Guard extends Component<{ children: ReactNode }, { error?: Error }> {
  state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <Empty title="This part could not be drawn">
        <p role="alert">{this.state.error.message}</p>
        <Button onPress={() => this.setState({ error: undefined })}>Try again</Button>
      </Empty>
    );
  }
}
