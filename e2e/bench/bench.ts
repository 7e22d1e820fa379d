// Times Splitscope's command line beside the real tools, and prints a Markdown table. `npm run bench -- --help` says more.
import { readdirSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { basename, join, parse } from "node:path";
import { Command } from "commander";
import { inTemporaryFolder, llvm, outputOf } from "../conformance/real-tools.ts";
import { SHAPES } from "../fixtures/shapes.ts";
import { DIALECTS, type DialectName } from "./dialects.ts";
import { measure, type Measurement } from "./measure.ts";
import { pageRows } from "./page.ts";
import { type Input, type Work, workFor } from "./work.ts";

const program = new Command("npm run bench --")
  .argument("[inputs...]", "modules to time, instead of the generated shapes and the folder that BENCH_CORPUS names")
  .option("--only <pattern>", "only the rows whose input and work match, such as 'chain.*auto'", "")
  .option("--runs <count>", "runs of which to take the median", "3")
  .option("--size <factor>", "scales the generated shapes", "1")
  .option("--alone", "leave out the real tools")
  .option("--slow", "let each run take half an hour, instead of stopping it after 20 seconds")
  .parse();
const options = program.opts<{ only: string; runs: string; size: string; slow?: boolean; alone?: boolean }>();

const time = (command: Work["ours"]): Measurement => measure(command, options.slow ? 1800 : 20, Number(options.runs));
const printRow = (...cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);

function describe(measurement?: Measurement): [time: string, memory: string] {
  if (!measurement || measurement.outcome === "failed") return [measurement?.outcome ?? "", ""];
  const over = measurement.outcome === "stopped" ? "over " : "";
  return [`${over}${measurement.seconds.toFixed(2)} s`, `${over}${measurement.peakMegabytes.toFixed(0)} MB`];
}

function ratio(more: Measurement | undefined, less: Measurement, of: "seconds" | "peakMegabytes"): string {
  if (!more || more.outcome === "failed" || less.outcome !== "finished") return "";
  return `${more.outcome === "stopped" ? "over " : ""}${(more[of] / less[of]).toFixed(1)}`;
}

/** Inputs are made only if a row needs them. With a tenth of the input as well, a row shows how its cost grows. */
function printRows(input: Input, prepare: () => void, tenth?: Input): void {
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

function timeFile(path: string): void {
  printRows({ name: basename(path), paths: [path] }, () => {});
  if (!path.endsWith(".bc")) return;
  inTemporaryFolder((folder) => {
    const text = join(folder, `${parse(path).name}.ll`);
    printRows({ name: basename(text), paths: [text] }, () => outputOf(llvm("llvm-dis"), [path, "-o", text]));
  });
}

function timeShape(name: string, dialect: DialectName): void {
  const { linker, respell } = DIALECTS[dialect];
  const isText = name.endsWith("text");
  if (isText && dialect !== "spir") return;
  inTemporaryFolder((folder) => {
    const [whole, tenth] = [1, 0.1].map((part) => {
      const texts = SHAPES[name](part * Number(options.size));
      const stems = texts.map((_, index) => join(folder, `${part}-${index}`));
      const write = (stem: string, index: number): void => {
        writeFileSync(`${stem}.ll`, respell(texts[index]));
        if (!isText) outputOf(linker, [`${stem}.ll`, "-o", `${stem}.bc`]);
      };
      const paths = stems.map((stem) => `${stem}.${isText ? "ll" : "bc"}`);
      return { name, dialect, paths, write: () => stems.forEach(write) };
    });
    printRows(whole, () => [whole, tenth].forEach(({ write }) => write()), tenth);
  });
}

const node = time(() => [process.execPath, "-e", "0"]);
console.log(`${cpus().length} x ${cpus()[0].model}. Node ${process.version} alone: ${describe(node).join(", ")}.\n`);
const columns = [
  "Input",
  "Work",
  "Splitscope",
  "Memory",
  "Real tool",
  "Memory",
  "Times faster",
  "Time / memory for 10 times the input",
];
printRow(...columns);
printRow(...columns.map(() => "---"));

const corpus = process.env.BENCH_CORPUS;
if (program.args.length) program.args.forEach(timeFile);
else {
  for (const file of corpus ? readdirSync(corpus) : []) if (/\.(bc|ll)$/.test(file)) timeFile(join(corpus!, file));
  for (const name of Object.keys(SHAPES))
    for (const dialect of Object.keys(DIALECTS) as DialectName[]) timeShape(name, dialect);
}
