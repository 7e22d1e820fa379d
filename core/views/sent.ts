import type { SplitRequest } from "./choices.ts";
import type { NamedSelection } from "./selection.ts";

/** Where the sender of a saved report was. */
export interface Viewpoint {
  /** What the build goes by beside another, such as its folder. */
  readonly name: string;
  /** The tab. */
  readonly view?: string;
  readonly selection?: NamedSelection;
}

/** What a saved report opens on. */
export interface Sent extends Viewpoint, SplitRequest {
  readonly showsFinished: boolean;
  /** The file also holds an earlier build. */
  readonly hasBase: boolean;
}
