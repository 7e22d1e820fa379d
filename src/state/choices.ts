import type { SymbolId } from "../../core/module/module.ts";

export const VIEWS = {
  graph: "Graph",
  modules: "Modules",
  duplicates: "Duplicates",
  compare: "Compare",
  code: "Code",
} as const;

export type View = keyof typeof VIEWS;

/** A chain of uses that the graph lights up, root first, in the colour of a category if it has one. */
export interface Evidence {
  readonly symbols: readonly SymbolId[];
  readonly category?: number;
}

/** A place in the lessons. Steps count from 0. */
export interface LessonStep {
  readonly id: string;
  readonly step: number;
}

/** For `amdgpu`, which makes an image of every part, even an empty one. */
export const MOST_PARTS = 1024;
