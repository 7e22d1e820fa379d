// The answer of `splitscope diff --json`. Kernels go by their raw names, and sizes are bytes as shipped.

import type { Entry } from "../explain/changes/build.ts";
import { imageRows, noveltyOf } from "../explain/changes/change-words.ts";
import type { Growth } from "../explain/changes/growth.ts";
import { type BuildComparison, leafRows } from "./changes-text.ts";
import { reportedCause } from "./features.ts";

const namesOf = (entries: readonly Entry[]): string[] => entries.map(({ name }) => name);

function reportedRow({ name, base = 0, head = 0, tally, rows = [] }: Growth): object {
  const values = rows.filter(({ kind }) => kind === "value");
  return { name, base, head, ...tally, arguments: values.length > 0 ? values.map(reportedRow) : undefined };
}

export function reportedChanges({ changes, causes }: BuildComparison): object {
  const { base, head, kernels, duplicates, findings } = changes;
  const names = new Map(head.entries.map(({ symbol, name }) => [symbol, name]));
  const images = (novelty: string): object[] =>
    imageRows(changes)
      .filter((row) => noveltyOf(row) === novelty)
      .map(({ name, note, base, head }) => ({ title: name, tags: note?.split(", ") ?? [], bytes: head ?? base }));
  return {
    unchanged: changes.isSame,
    compared: changes.comparesBodies ? "bodies" : "names",
    size: { base: base.size, head: head.size },
    total: { base: base.size.total, head: head.size.total },
    growth: changes.growth,
    kernels: {
      added: namesOf(kernels.added),
      removed: namesOf(kernels.removed),
      changed: namesOf(kernels.changed),
      same: kernels.same.length,
    },
    requirements: causes.flatMap(({ feature, causes }) =>
      causes.map(({ cause, text }) => ({
        feature,
        ...reportedCause(feature, cause, text),
        kernels: cause.kernels.map((kernel) => names.get(kernel)),
      })),
    ),
    liftedRequirements: changes.liftedRequirements.map(({ feature, entries }) => ({
      feature,
      kernels: namesOf(entries),
    })),
    families: leafRows(changes.families).map(reportedRow),
    sources: leafRows(changes.sources).map(reportedRow),
    duplicates: duplicates && {
      base: duplicates.base,
      head: duplicates.head,
      kinds: duplicates.rows!.map(reportedRow),
    },
    images: { base: base.images.length, head: head.images.length, added: images("new"), removed: images("removed") },
    findings,
    notes: changes.notes,
  };
}
