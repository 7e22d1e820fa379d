import { transferHandlers } from "comlink";
import { InputError } from "../../core/module/input-error.ts";

/** A failure, as the page shows it. */
export type Problem = Pick<InputError, "message" | "hint" | "position">;

export function problemOf(error: unknown): Problem {
  if (error instanceof InputError) return { message: error.message, hint: error.hint, position: error.position };
  return {
    message: `Splitscope failed: ${error instanceof Error ? error.message : String(error)}`,
    hint: "This is a fault in Splitscope, or the browser ran out of memory. The command line may still manage.",
  };
}

// Comlink would carry only the message of an error across, and lose its hint.
transferHandlers.set("throw", {
  ...transferHandlers.get("throw")!,
  serialize: (thrown) => [problemOf((thrown as { value: unknown }).value), []],
  deserialize(problem) {
    throw new InputError((problem as Problem).message, problem as Problem);
  },
});
