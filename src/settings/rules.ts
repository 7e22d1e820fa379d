import type { CategoryRule } from "../../core/split/category-rules.ts";

/** Rules apply as they are typed, so one that cannot be read yet is passed over, and says why. */
export function faultOf({ kind, text }: CategoryRule): string | undefined {
  try {
    if (kind === "regex") RegExp(text);
    return undefined;
  } catch (error) {
    return (error as SyntaxError).message;
  }
}
