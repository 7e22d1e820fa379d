/** A fault in what the user gave us, as opposed to a bug. The message names the file and the place. */
export class InputError extends Error {
  /** The next step to take. */
  readonly hint: string;
  /** Where in a text input the fault is, counted from 1. */
  readonly position?: { readonly line: number; readonly column: number };

  constructor(message: string, { hint, position }: Pick<InputError, "hint" | "position">) {
    super(message);
    this.name = "InputError";
    this.hint = hint;
    this.position = position;
  }
}

/** For a step whose fault is reported elsewhere. */
export function unlessRefused<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
