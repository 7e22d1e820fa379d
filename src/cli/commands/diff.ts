import { basename } from "node:path";
import { Option } from "commander";
import { buildOf } from "../../../core/explain/changes/build.ts";
import {
  consequenceOf,
  firstRows,
  GROWTH_COLUMNS,
  growthCells,
  growthDetail,
  growthHeadline,
  imageRows,
  liftedText,
  newNeedSentence,
  noveltyOf,
  sideFigures,
  totalRow,
} from "../../../core/explain/changes/change-words.ts";
import { type Changes, changesBetween } from "../../../core/explain/changes/changes.ts";
import type { Growth } from "../../../core/explain/changes/growth.ts";
import { needHeadline } from "../../../core/explain/requirements/cause-words.ts";
import { plainText } from "../../../core/explain/words/sentence.ts";
import { isReport } from "../../../core/files/inputs/content.ts";
import { listText } from "../../../core/files/list-text.ts";
import type { Opened } from "../../../core/files/open.ts";
import { isSourceFile } from "../../../core/files/source-files.ts";
import { InputError } from "../../../core/module/input-error.ts";
import { blockOf, type Side } from "../../../core/report/block.ts";
import { savedBuild } from "../../../core/report/save.ts";
import { reportedChanges } from "../../../core/views/changes-report.ts";
import { type BuildComparison, changesMarkdown, kernelCountLine } from "../../../core/views/changes-text.ts";
import { type NewCause, newCauses } from "../../../core/views/changes.ts";
import type { Session } from "../../../core/views/session.ts";
import { byteCount, sizingCommand, topOption } from "../inputs/options.ts";
import { readInputs } from "../inputs/read-inputs.ts";
import { openInput, type OpenInput, sessionFor } from "../inputs/session.ts";
import { fail, tell } from "../messages.ts";
import { columns, indented, type Lines, moreLine, printJson, printLines } from "../terminal.ts";
import { buildName, HTML_OPTION, type HtmlOptions, pathsRead, writeHtml } from "./html.ts";
import { causeHeading, kernelsLine } from "./why-feature.ts";

interface DiffOptions extends HtmlOptions {
  readonly json?: boolean;
  readonly markdown?: boolean;
  readonly by: "family" | "source";
  readonly top: number;
  readonly sources?: string;
  readonly maxGrowth?: number;
  readonly failOnNewRequirement?: boolean;
}

const SIDES = { "<base>": "the earlier build: a file or folder of any kind of input", "<head>": "the later build" };
const SHOWN_CAUSES = 10;

export const diffCommand = sizingCommand("diff", SIDES)
  .description("compare two builds: new device requirements, kernels and growth")
  .option("--json", "print everything as JSON")
  .addOption(new Option("--markdown", "print a short comment for a review").conflicts("json"))
  .option(...HTML_OPTION)
  .addOption(
    new Option("--by <grouping>", "what a row of the text stands for").choices(["family", "source"]).default("family"),
  )
  .addOption(topOption("rows"))
  .option("--sources <path>", "the head's source folder, from which to quote the lines of new requirements")
  .option("--max-growth <bytes>", "exit 1 if the head ships more than this beyond the base", byteCount)
  .option("--fail-on-new-requirement", "exit 1 if a kernel needs a device feature that it did not")
  .action(async (base: string, head: string, options: DiffOptions) => {
    const { comparison, blocks, read } = compare(base, head, options);
    const breaches = breachesOf(comparison, options);
    if (options.html !== undefined) await writeHtml(options, blocks, read);
    if (options.json) printJson(reportedChanges(comparison));
    else if (options.markdown) printLines(changesMarkdown(comparison).trimEnd());
    else if (options.html === undefined) printLines(textLines(comparison, options));
    breaches.forEach(fail);
  });

function compare(
  base: string,
  head: string,
  options: DiffOptions,
): { comparison: BuildComparison; blocks: string[]; read: string[] } {
  const sources = options.sources === undefined ? [] : readInputs([options.sources]).filter(isSourceFile);
  if (options.sources !== undefined && sources.length === 0)
    tell("note", `${options.sources} holds no C++ source, so no line is quoted.`);
  const [blocks, read] = [[] as string[], sources.map(({ path }) => path)];
  // Both builds are split alike, and as a report among them was: the head's settings go first.
  const isHeadSaved = readInputs([head]).some((file) => !file.isFromFolder && isReport(file));
  const savedHead = isHeadSaved ? openInput([head], options, "head") : undefined;
  let saved = savedHead;
  let earlier: Taken | undefined;
  function sideOf(side: Side, path: string, known?: OpenInput): Session {
    const separately = options.separately || saved?.opened.kind === "separate";
    const input = known ?? openInput([path], { ...options, separately, like: earlier ?? saved?.opened }, side);
    const { program, programs, target, targets } = input.opened;
    if (earlier) throwIfUnlike(earlier, input.opened);
    earlier = { program, programs, target, targets };
    if (input.sent && side === "base") saved ??= input;
    const session = sessionFor(input, options, saved?.sent?.settings);
    if (options.html === undefined) return session;
    const name = basename(base) === basename(head) ? path : buildName(input, path);
    blocks.push(blockOf(side, savedBuild(session, { name, view: "changes" })));
    for (const file of pathsRead(input)) read.push(file);
    return session;
  }
  // Only the plain data of the base is kept, so its code can be freed before the head is read.
  const before = buildOf(sideOf("base", base).split);
  const session = sideOf("head", head, savedHead);
  const { opened } = session;
  const changes = changesBetween(before, buildOf(session.split));
  const quoting = sources.length > 0 ? { ...session, opened: { ...opened, sources } } : session;
  const causes = changes.newRequirements.map(({ feature, entries }) => {
    const entryPoints = entries.map(({ symbol }) => symbol);
    return newCauses(quoting, feature, entryPoints);
  });
  return { comparison: { titles: { base, head }, changes, causes }, blocks, read };
}

type Taken = Pick<Opened, "program" | "programs" | "target" | "targets">;

/** The head lacks what was taken from the base, though the base also has what the head gives. */
function throwIfUnlike(base: Taken, { program, target }: Taken): void {
  const name = basename(program);
  if (name !== basename(base.program) && base.programs.some((other) => basename(other) === name))
    throw new InputError(`${base.program} and ${program} are different programs.`, { hint: `Give --program ${name}.` });
  if (target !== base.target && base.targets.includes(target))
    throw new InputError(`The head has no code for ${base.target}.`, { hint: `Give --target ${target}.` });
}

/** A gate that cannot tell must not pass. */
function breachesOf({ changes, causes }: BuildComparison, { maxGrowth, failOnNewRequirement }: DiffOptions): string[] {
  const { base, head, growth, newRequirements } = changes;
  const hint = "Compare two builds of one kind, such as their object files.";
  if (maxGrowth !== undefined && base.size.unit !== head.size.unit)
    throw new InputError("--max-growth cannot compare machine code with SPIR-V.", { hint });
  if (failOnNewRequirement && !(base.showsFeatures && head.showsFeatures))
    throw new InputError("--fail-on-new-requirement cannot check machine code that does not state its features.", {
      hint,
    });
  const breaches = (failOnNewRequirement ? newRequirements : []).map(({ feature, entries }, index) => {
    return `--fail-on-new-requirement: ${plainText(newNeedSentence(feature, entries.length, causes[index].causes))}`;
  });
  if (growth > (maxGrowth ?? Infinity))
    breaches.push(`The head ships ${growth} bytes more, but --max-growth allows ${maxGrowth}.`);
  return breaches;
}

function textLines({ titles, changes, causes }: BuildComparison, options: DiffOptions): Lines {
  const causeLines = ({ cause, text, note, kernels }: NewCause): Lines => [
    causeHeading(cause),
    indented(text, plainText(note), kernelsLine(kernels)),
  ];
  const requirements = changes.newRequirements.map((need, index) => {
    const { causes: all, advice = [] } = causes[index];
    const shown = all.slice(0, SHOWN_CAUSES).map(causeLines);
    const headline = `${needHeadline(need.feature, need.entries.length, "newly")}. ${consequenceOf(need)}`;
    return ["", headline, indented(shown, moreLine(all.length - SHOWN_CAUSES), plainText(advice))];
  });
  return [
    `${titles.base} → ${titles.head}`,
    requirements,
    "",
    `${growthHeadline(changes)} ${growthDetail(changes)}`.trim(),
    kernelCountLine(changes),
    !changes.isSame && detailLines(changes, options),
    changes.notes.map((note) => ["", note]),
  ];
}

function detailLines(changes: Changes, { by, top }: DiffOptions): Lines {
  const { findings, liftedRequirements } = changes;
  const bySource = by === "source" && changes.sources.length > 0;
  if (by === "source" && !bySource) tell("note", "A build does not name its sources, so the rows are families.");
  const nameOf = (row: Growth): string => {
    const remarks = [noveltyOf(row), row.note].filter(Boolean).join(", ");
    return remarks ? `${row.name} (${remarks})` : row.name;
  };
  const header = [...GROWTH_COLUMNS, bySource ? "Source" : "Family"];
  const rows = [...firstRows(bySource ? changes.sources : changes.families, top), totalRow(changes)];
  return [
    "",
    columns([header, ...rows.map((row) => [...growthCells(row, changes), nameOf(row)])]),
    "",
    sideFigures(changes),
    indented(listText(imageRows(changes).filter(noveltyOf).map(nameOf))),
    liftedRequirements.map(liftedText),
    findings.added.map(({ severity, title, message }) => [`New ${severity}: ${title}`, indented(message)]),
    findings.resolved.map(({ severity, title }) => `Resolved ${severity}: ${title}`),
  ];
}
