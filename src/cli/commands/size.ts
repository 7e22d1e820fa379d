import { Option } from "commander";
import {
  type Breakdown,
  breakdownOf,
  BREAKDOWNS,
  type SizeGroup,
  type Slice,
  slicesOf,
  weigh,
} from "../../../core/explain/sizes/breakdown.ts";
import { measureNote } from "../../../core/explain/sizes/summary.ts";
import {
  counted,
  formatBytes,
  formatCount,
  formatFactor,
  formatShare,
  formatSize,
} from "../../../core/explain/words/format.ts";
import { imageNumber } from "../../../core/explain/words/sentence.ts";
import { InputError } from "../../../core/module/input-error.ts";
import type { SymbolId } from "../../../core/module/module.ts";
import { symbolsCalled } from "../../../core/names/look-up.ts";
import { type Family, namesOf } from "../../../core/names/names.ts";
import { familyLabelled } from "../../../core/names/picks.ts";
import { sizesOf } from "../../../core/size/sizes.ts";
import { familyArguments } from "../../../core/views/family.ts";
import { reportedSize } from "../../../core/views/report.ts";
import type { Session } from "../../../core/views/session.ts";
import { sizeEntries } from "../../../core/views/size.ts";
import { sizingCommand, type SplitOptions, topOption } from "../inputs/options.ts";
import { openSession } from "../inputs/session.ts";
import { columns, moreLine, printJson, printLines, section } from "../terminal.ts";
import { flagLines } from "./duplicates.ts";

interface SizeOptions extends SplitOptions {
  readonly by: Breakdown;
  readonly family?: string;
  readonly top: number;
  readonly json?: boolean;
}

export const sizeCommand = sizingCommand("size")
  .description("show where the shipped bytes go")
  .addOption(new Option("--by <grouping>", "what a row stands for").choices(BREAKDOWNS).default("family"))
  .option("--family <name>", "also divide one family's bytes by each of its template arguments")
  .addOption(topOption("rows"))
  .option("--json", "print all rows as JSON")
  .action((paths: string[], { by, family, top, json, ...options }: SizeOptions) => {
    const session = openSession(paths, options);
    const { opened, split } = session;
    const facets = family === undefined ? undefined : argumentsOf(session, family);
    if (json) return printJson({ ...reportedSize(split), by, rows: sizeEntries(session, by), arguments: facets });

    const size = sizesOf(split);
    printLines(`${opened.title}: ${formatSize(size)} in ${counted(size.images.length, "image")}`, measureNote(size));
    printLines("", tableLines(session, by, top), flagLines(split));
    for (const { name, codeFactor, values } of facets ?? []) {
      const lines = values.map(({ value, bytes, kernels }) => [formatBytes(bytes), counted(kernels, "kernel"), value]);
      const factor = codeFactor ? ` (code ${formatFactor(codeFactor)})` : "";
      printLines(section(`${family}: ${name}${factor}`, columns(lines)));
    }
    if (facets?.length === 0) printLines("", `The kernels of ${family} differ in no template argument.`);
  });

function argumentsOf(session: Session, label: string): ReturnType<typeof familyArguments> {
  const { module } = session;
  const listed = new Set(sizeEntries(session, "family").map(({ name }) => familyLabelled(module, name)));
  const familyOf = (symbol: SymbolId): Family => namesOf(module).family(symbol);
  const labelled = familyLabelled(module, label);
  // Any name of a member will do, too.
  const found = new Set(
    labelled && listed.has(labelled)
      ? [labelled]
      : symbolsCalled(module, label, (symbol) => listed.has(familyOf(symbol))).map(familyOf),
  );
  if (found.size === 1) return familyArguments(session, [...found][0]);
  const which = found.size > 0 ? `${found.size} families of kernels are` : "No family of kernels is";
  throw new InputError(`${which} named ${label}.`, { hint: "`splitscope size` lists the families." });
}

function tableLines({ split }: Session, by: Breakdown, top: number): string[] {
  const size = sizesOf(split);
  const cells = (name: string, slices: readonly Slice[]): string[] => {
    const { total, code, names, debug, kernels } = weigh(split, slices);
    const share = formatShare(total / (size.total || 1));
    const parts = [code, names, debug].map(formatBytes);
    return [formatSize({ ...size, total }), share, ...parts, kernels > 0 ? formatCount(kernels) : "", name];
  };
  const lineOf = ({ name, slices }: SizeGroup): string[] =>
    cells(by === "image" ? `${imageNumber(split, slices[0].image)}: ${name}` : name, slices);
  const groups = breakdownOf(split, by);
  const ranked = groups.filter(({ isOverhead }) => !isOverhead);
  const rest = ranked.slice(top).flatMap(({ slices }) => slices);
  return columns([
    ["Total", "Share", "Code", "Names", "Debug", "Kernels", by[0].toUpperCase() + by.slice(1)],
    ...ranked.slice(0, top).map(lineOf),
    ...moreLine(ranked.length - top, "--top or --json").map((name) => cells(name, rest)),
    ...groups.slice(ranked.length).map(lineOf),
    cells("Shipped", slicesOf(split)),
  ]);
}
