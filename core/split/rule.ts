// A rule as data. The page needs this much without the matcher of names, which stays in its worker.

export const RULE_KINDS = ["prefix", "regex", "attribute", "metadata", "name"] as const;

/** A category that makes a function no entry point. */
export const NO_CATEGORY = "none";

/** A user's own way to group entry points, as plain data. */
export interface CategoryRule {
  /** Names are tried short, demangled and raw. Only `name` can make an entry point of a function that is none. */
  readonly kind: (typeof RULE_KINDS)[number];
  readonly text: string;
  /**
   * Where the matches go: a name of your own, `NO_CATEGORY`, or `@` and the name of an entry point to join
   * wherever it goes. With `@@` they go to the tool's own category for that entry point, whatever becomes of it.
   * Left out or empty, it is what matched: the prefix, the expression's first group, or the value of the attribute or metadata.
   */
  readonly category?: string;
}
