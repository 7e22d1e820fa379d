import type { SymbolId } from "../module/module.ts";

/** The fields of a row that the user does not see. */
const UNSEEN = new Set(["id", "splitId", "selection", "change", "kind", "category"]);

function* partsOf(value: unknown): Generator<string | SymbolId> {
  if (typeof value === "string") yield value;
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return;
  if ("scope" in value && "id" in value) yield value.id as SymbolId;
  for (const [field, part] of Object.entries(value)) if (!UNSEEN.has(field)) yield* partsOf(part);
}

/**
 * For the rows of any list. A row passes if its texts hold every word of the filter, or if it names one of the symbols
 * that a search for the filter has `found`.
 */
export function rowFilter(filter: string, found?: ReadonlySet<SymbolId>): (row: unknown) => boolean {
  const words = filter.toLowerCase().trim().split(/\s+/);
  return (row) => {
    const parts = [...partsOf(row)];
    const text = parts
      .filter((part) => typeof part === "string")
      .join("\n")
      .toLowerCase();
    return (
      words.every((word) => text.includes(word)) || parts.some((part) => typeof part === "number" && found?.has(part))
    );
  };
}
