import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { inTemporaryFolder, outputOf } from "../conformance/real-tools.ts";
import { ONEAPI_LINK } from "./dialects.ts";
import { measure, type Measurement } from "./measure.ts";
import { type Row, SCRIPT_ROW, STEPS } from "./page-steps.ts";
import { type Input, workFor } from "./work.ts";

interface Options {
  readonly only: string;
  readonly runs: string;
  readonly slow?: boolean;
  readonly alone?: boolean;
}

type Figure = number | "stopped";

const ROWS: readonly Row[] = STEPS.flatMap(({ rows }) => rows);
let hasToldScript = false;

/** The median of each figure, over visits that each have a new browser. */
function figuresOf({ paths }: Input, names: string[], limit: number, runs: number): Map<string, Figure> {
  const visit = [".ci/run-ts.js", "e2e/bench/page-visit.ts", String(limit), JSON.stringify(names), ...paths];
  const all: [string, Figure][] = Array.from({ length: runs }).flatMap(() => {
    const { status, stdout } = spawnSync(process.execPath, visit, {
      encoding: "utf8",
      stdio: ["ignore", "pipe", "inherit"],
    });
    if (status !== 0) process.exitCode = 1;
    return stdout.match(/^\[.*/gm)?.map((line) => JSON.parse(line)) ?? [];
  });
  const rank = (figure: Figure): number => (figure === "stopped" ? Number.MAX_VALUE : figure);
  return new Map(
    names.flatMap((name) => {
      const figures = all
        .flatMap(([other, figure]) => (other === name ? figure : []))
        .sort((a, b) => rank(a) - rank(b));
      return figures.length > 0 ? [[name, figures[figures.length >> 1]]] : [];
    }),
  );
}

/** The page links several modules itself, but is set against the real split alone. */
function realFigures(input: Input, names: string[], limit: number, runs: number): Map<string, Measurement> {
  if (names.length === 0 || input.paths.length === 1) {
    const rivals = workFor(input).filter(({ name }) => names.includes(name));
    return new Map(rivals.map(({ name, theirs }) => [name, measure(theirs!, limit, runs)]));
  }
  return inTemporaryFolder((folder) => {
    const linked = join(folder, "linked.bc");
    outputOf(ONEAPI_LINK, [...input.paths, "-o", linked]);
    return realFigures({ ...input, paths: [linked] }, names, limit, runs);
  });
}

/** The cells of the page's rows, in the columns of the command line's. Their work starts with `page:`. */
export function* pageRows(
  input: Input,
  prepare: () => void,
  tenth: Input | undefined,
  options: Options,
): Generator<string[]> {
  const isWanted = (name: string): boolean => new RegExp(options.only).test(`${input.name} page: ${name}`);
  const rows = ROWS.filter(({ name }) => isWanted(name));
  const names = [...rows.map(({ name }) => name), ...(!hasToldScript && isWanted(SCRIPT_ROW) ? [SCRIPT_ROW] : [])];
  if (names.length === 0 || (input.dialect ?? "spir") !== "spir") return;
  prepare();
  const [limit, runs] = [options.slow ? 1800 : 20, Number(options.runs)];
  // One step can hold several splits, so it gets longer than a tool does.
  const stepLimit = 3 * limit;
  const [ours, smaller] = [input, tenth].map((each) => each && figuresOf(each, names, stepLimit, runs));
  const rivals = options.alone ? [] : rows.flatMap(({ against }) => against ?? []);
  const real = realFigures(input, rivals, limit, runs);

  const script = ours!.get(SCRIPT_ROW);
  if (typeof script === "number") {
    hasToldScript = true;
    yield ["any", `page: ${SCRIPT_ROW}`, `${(script / 1000).toFixed(0)} kB`, "", "", "", "", ""];
  }
  for (const { name, figure, against = "" } of rows) {
    const [time, less, theirs] = [ours!.get(name), smaller?.get(name), real.get(against)];
    const start = [input.name, `page: ${name}`];
    if (time === "stopped") yield [...start, `over ${stepLimit} s`, "", "", "", "", ""];
    if (typeof time !== "number") continue;
    const over = theirs?.outcome === "stopped" ? "over " : "";
    const seconds = theirs?.outcome === "failed" ? undefined : theirs?.seconds;
    yield [
      ...start,
      figure === "longestTask" && time === 0 ? "under 50 ms" : `${time.toFixed(0)} ms`,
      "",
      seconds ? `${over}${seconds.toFixed(2)} s` : "",
      "",
      seconds && time ? `${over}${((1000 * seconds) / time).toFixed(1)}` : "",
      figure !== "longestTask" && typeof less === "number" && less > 0 ? (time / less).toFixed(1) : "",
    ];
  }
}
