import { NO_WHAT_IF } from "../../core/explain/compare/what-if.ts";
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
  const causes = changes.newRequirements.map(({ feature, entries }) =>
    worker.ask(
      request,
      "newCauses",
      feature,
      entries.map(({ symbol }) => symbol),
    ),
  );
  const families = changes.families.flatMap((row) => (row.kind === "family" ? row : (row.rows ?? [])));
  const swatches = await worker.ask(
    request,
    "swatches",
    families.flatMap(({ symbol }) => symbol ?? []),
  );
  const titles = { base: base.title, head: buildTitle(source, input) };
  return { titles, changes, causes: await Promise.all(causes), swatches, base, shown };
}

/** The tab, the summary and the findings share one answer. */
const latest = new WeakMap<Base, { shown: Shown; answer: Promise<ShownComparison> }>();

/** Undefined unless two builds are open and read. Another mode keeps the old answer until the new one is ready. */
export function useComparison(): ShownComparison | undefined {
  const [base, shown] = [useStore((state) => state.base), useStore((state) => state.shown)];
  const answer = useAnswer(() => {
    // Half way through a swap, both are the same files.
    if (!base || !shown || isBaseShown({ base, shown })) return undefined;
    if (latest.get(base)?.shown !== shown) latest.set(base, { shown, answer: compare(base, shown) });
    return latest.get(base)!.answer;
  }, [base, shown]);
  return answer && answer.base === base && answer.shown.source.key === shown?.source.key ? answer : undefined;
}
