// Lifts the start that several paths share into a heading, so that a list shows only what differs between them.

import { gather } from "../module/group-by.ts";

/** A path, or a heading over several. */
export interface Headed {
  /** Whole: a path, or the start of several with `*` after it. */
  readonly name: string;
  /** What is left of it under its heading. */
  readonly label: string;
  /** Absent for a path. */
  readonly children?: readonly Headed[];
}

const LEAST_SHARING = 3;
/** A heading parts into one for each branch of a fork that is this narrow, and whose branches are this full. */
const FORK = { mostBranches: 3, leastPaths: 5 };

/** Different paths as a tree, such as `attention-instance-*` over `q4-q4` and `q4-q8`. Headings nest only in folders. */
export function underHeadings(paths: readonly string[], above = ""): Headed[] {
  const extension = above && sharedExtension(paths, above);
  const alone = (name: string): Headed => ({ name, label: name.slice(above.length, name.length - extension.length) });
  return branchesOf(paths, above).flatMap((branch) => {
    const start = stepAfter(branch[0], above);
    if (branch.length < LEAST_SHARING || (above && !/[/\\]/.test(branch[0].slice(above.length))))
      return branch.map(alone);
    return extended(branch, start).map(([members, name]) => ({
      name: `${name}*`,
      label: `${name.slice(above.length)}*`,
      children: underHeadings(members, name),
    }));
  });
}

/** The path up to its next `/` or `-` after `start`, or all of it. */
function stepAfter(path: string, start: string): string {
  return start + /^[^/\\-]*[/\\-]*/.exec(path.slice(start.length))![0];
}

function branchesOf(paths: readonly string[], start: string): string[][] {
  return gather(paths, (path) => stepAfter(path, start));
}

/** The longest starts that are worth a heading, each with its paths. */
function extended(paths: readonly string[], start: string): [readonly string[], string][] {
  const branches = branchesOf(paths, start);
  const isNarrow = branches.length <= FORK.mostBranches && branches.every(({ length }) => length >= FORK.leastPaths);
  if (branches.length > 1 && !isNarrow) return [[paths, start]];
  return branches.flatMap((branch) => extended(branch, stepAfter(branch[0], start)));
}

function sharedExtension(paths: readonly string[], start: string): string {
  const [first, ...rest] = paths.map((path) => /(?<=.)\.\w+$/.exec(path.slice(start.length))?.[0] ?? "");
  return rest.every((extension) => extension === first) ? first : "";
}
