import { NO_WHAT_IF } from "../../core/explain/compare/what-if.ts";
import { cached } from "../../core/module/cached.ts";
import type { SymbolId } from "../../core/module/module.ts";
import type { Swatch } from "../../core/overview/picture.ts";
import type { BuildComparison } from "../../core/views/changes-text.ts";
import { buildTitle, isBaseShown } from "./base.ts";
import { type Base, type Shown, useStore } from "./store.ts";
import { useAnswer } from "./use-query.ts";

export interface ShownComparison extends BuildComparison {
  /** For the entry points that the rows of families name. */
  readonly swatches: ReadonlyMap<SymbolId, Swatch>;
  readonly base: Base;
  readonly shown: Shown;
}

async function compare(base: Base, shown: Shown): Promise<ShownComparison> {
  const { worker, request, source, input } = shown;
  const builds = [base.worker.ask({ ...request, whatIf: NO_WHAT_IF }, "build"), worker.ask(request, "build")] as const;
  const { changesBetween } = await import("../../core/explain/changes/changes.ts");
  const changes = changesBetween(...(await Promise.all(builds)));
  const causes = changes.newRequirements.map(({ feature, entries }) => {
    const symbols = entries.map(({ symbol }) => symbol);
    return worker.ask(request, "newCauses", feature, symbols);
  });
  const families = changes.families.flatMap((row) => (row.kind === "family" ? row : (row.rows ?? [])));
  const named = families.flatMap(({ symbol }) => symbol ?? []);
  const swatches = await worker.ask(request, "swatches", named);
  const titles = { base: base.title, head: buildTitle(source, input) };
  return { titles, changes, causes: await Promise.all(causes), swatches, base, shown };
}

/** The tab, the summary and the findings share one answer. */
const comparisonOf = cached((base: Base) => cached((shown: Shown) => compare(base, shown)));

/** Undefined unless two builds are open and read. Another mode keeps the old answer until the new one is ready. */
export function useComparison(): ShownComparison | undefined {
  const [base, shown] = [useStore((state) => state.base), useStore((state) => state.shown)];
  // Half way through a swap, both are the same files.
  const isPair = base && shown && !isBaseShown({ base, shown });
  const answer = useAnswer(() => (isPair ? comparisonOf(base)(shown) : undefined), [base, shown]);
  return answer && answer.base === base && answer.shown.source.key === shown?.source.key ? answer : undefined;
}
