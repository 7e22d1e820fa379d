/** A failure, as the page shows it. */
export interface Problem {
  readonly message: string;
  readonly hint: string;
}

/** What the frame shows of a split. */
export interface Outcome {
  readonly imageCount: number;
}
