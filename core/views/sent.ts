import type { LaunchLog } from "../explain/compare/launch-log.ts";
import type { SplitRequest } from "./choices.ts";
import type { NamedSelection } from "./selection.ts";

/** Where the sender of a saved report was. */
export interface Viewpoint {
  /** What the build goes by beside another, such as its folder. */
  readonly name: string;
  /** The tab. */
  readonly view?: string;
  readonly selection?: NamedSelection;
  /** What Compare tries each split with: a run, and the requirements that a device does not meet. */
  readonly trial?: { readonly log?: LaunchLog; readonly missing: readonly string[]; readonly device: string };
}

/** What a saved report opens on. */
export interface Sent extends Viewpoint, SplitRequest {
  readonly showsFinished: boolean;
  /** The file also holds an earlier build. */
  readonly hasBase: boolean;
}
