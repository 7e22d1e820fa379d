// Times Splitscope's command line beside the real tools, and prints a Markdown table. `npm run bench -- --help` says more.
import { readdirSync, statSync } from "node:fs";
import { cpus } from "node:os";
import { basename, join } from "node:path";
import { Command } from "commander";
import { cached } from "../../core/module/cached.ts";
import { inTemporaryFolder } from "../conformance/real-tools.ts";
import { asText, generatedInputs, type Made } from "./inputs.ts";
import { measure, type Measurement } from "./measure.ts";
import { pageRows } from "./page.ts";
import { type Work, workFor } from "./work.ts";

/** Of the generated inputs, and of given ones. */
const MAIN_ROWS = [
  "library-(small|debug) post-link per kernel",
  "library-large (post-link (none|auto|per kernel)|print|size|report|compare)",
  "library-large as text llvm-split by module id",
  "library, .* post-link auto",
  "host objects split",
].join("$|");
const MAIN_WORK = " (post-link (none|auto|per kernel)|print|size|report|compare|split|text llvm-split by module id)";

const program = new Command("npm run bench --")
  .argument("[inputs...]", "modules or folders to time, instead of the generated inputs")
  .option("--only <pattern>", "the rows whose input and work match, such as 'chain.*auto', 'page:' or '.' for all")
  .option("--runs <count>", "runs of which to take the median", "3")
  .option("--size <factor>", "scales the generated inputs", "1")
  .option("--alone", "leave out the real tools")
  .option("--slow", "let each run take half an hour, instead of stopping it after 20 seconds")
  .parse();
const options = {
  only: `${program.args.length > 0 ? MAIN_WORK : MAIN_ROWS}$`,
  ...program.opts<{ only?: string; runs: string; size: string; slow?: boolean; alone?: boolean }>(),
};

/** Rows that share a real tool's command share its time. */
const time = cached((command: Work["ours"]) => measure(command, options.slow ? 1800 : 20, Number(options.runs)));
const printRow = (...cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);

function describe(measurement?: Measurement): [time: string, memory: string] {
  if (!measurement || measurement.outcome === "failed") return [measurement?.outcome ?? "", ""];
  const over = measurement.outcome === "stopped" ? "over " : "";
  const { seconds, processorSeconds, peakMegabytes } = measurement;
  return [`${over}${seconds.toFixed(2)} s (${processorSeconds.toFixed(2)})`, `${over}${peakMegabytes.toFixed(0)} MB`];
}

function ratio(more: Measurement | undefined, less: Measurement, of: "seconds" | "peakMegabytes"): string {
  if (!more || more.outcome === "failed" || less.outcome !== "finished") return "";
  return `${more.outcome === "stopped" ? "over " : ""}${(more[of] / less[of]).toFixed(1)}`;
}

/** Inputs are made only if a row needs them. With a tenth of the input as well, a row shows how its cost grows. */
function printRows(input: Made): void {
  const { prepare, tenth } = input;
  const rows = [...workFor(input).entries()].filter(([, { name }]) =>
    new RegExp(options.only).test(`${input.name} ${name}`),
  );
  if (rows.length) prepare();
  for (const [index, work] of rows) {
    const ours = time(work.ours);
    const theirs = work.theirs && !options.alone ? time(work.theirs) : undefined;
    const smaller = tenth && time(workFor(tenth)[index].ours);
    const growth = smaller ? `${ratio(ours, smaller, "seconds")} / ${ratio(ours, smaller, "peakMegabytes")}` : "";
    printRow(input.name, work.name, ...describe(ours), ...describe(theirs), ratio(theirs, ours, "seconds"), growth);
    if (ours.outcome === "failed") process.exitCode = 1;
  }
  for (const cells of pageRows(input, prepare, tenth, options)) printRow(...cells);
}

/** The real tools take no folder, so its bitcode files stand for it, if it has any. */
function givenInputs(folder: string, path: string): Made[] {
  const files = statSync(path).isDirectory() ? readdirSync(path).filter((name) => name.endsWith(".bc")) : [];
  const paths = files.length > 0 ? files.map((name) => join(path, name)) : [path];
  const input = { name: basename(path), paths, prepare() {} };
  return path.endsWith(".bc") ? [input, asText(folder, input)] : [input];
}

const node = time(() => [process.execPath, "-e", "0"]);
console.log(`${cpus().length} x ${cpus()[0].model}. Node ${process.version} alone: ${describe(node).join(", ")}.\n`);
const columns = [
  "Input",
  "Work",
  "Splitscope (processor)",
  "Memory",
  "Real tool (processor)",
  "Memory",
  "Times faster",
  "Time / memory for 10 times the input",
];
printRow(...columns);
printRow(...columns.map(() => "---"));

inTemporaryFolder((folder) => {
  const given = program.args.flatMap((path) => givenInputs(folder, path));
  (given.length > 0 ? given : generatedInputs(folder, Number(options.size))).forEach(printRows);
});
