import { InvalidArgumentError } from "commander";
import { DUPLICATE_KINDS, type DuplicateKind } from "../../../core/explain/duplicates/duplicate.ts";
import { duplicatesOf } from "../../../core/explain/duplicates/duplicates.ts";
import { describe, findingsOf } from "../../../core/explain/findings/findings.ts";
import { imageTags, imageTitle } from "../../../core/explain/keys.ts";
import { uncheckedIn } from "../../../core/explain/requirements/requirements.ts";
import { measureNote, storedText, summaryOf } from "../../../core/explain/sizes/summary.ts";
import { counted, formatCount, formatSize } from "../../../core/explain/words/format.ts";
import { imageNumber, plainText } from "../../../core/explain/words/sentence.ts";
import { sumOf } from "../../../core/module/sum.ts";
import { blockOf } from "../../../core/report/block.ts";
import { savedBuild } from "../../../core/report/save.ts";
import { sizesOf } from "../../../core/size/sizes.ts";
import { MODE_LABELS } from "../../../core/split/settings.ts";
import type { Split } from "../../../core/split/split.ts";
import { TOOLS } from "../../../core/split/tools.ts";
import { reportOf } from "../../../core/views/report.ts";
import { byteCount, sizingCommand, topOption } from "../inputs/options.ts";
import { openInput, sessionFor } from "../inputs/session.ts";
import { fail, tell } from "../messages.ts";
import { columns, evidenceLines, indented, type Lines, moreLine, printJson, printLines, section } from "../terminal.ts";
import { adviceLines, DUPLICATE_HEADER, duplicateCells } from "./duplicates.ts";
import { buildName, HTML_OPTION, type HtmlOptions, pathsRead, writeHtml } from "./html.ts";
import { forbiddenIn } from "./why-feature.ts";

interface ReportOptions extends HtmlOptions {
  readonly json?: boolean;
  readonly top: number;
  readonly kinds: readonly DuplicateKind[];
  readonly maxDuplicated?: number;
  readonly maxImage?: number;
  readonly failOnFindings?: boolean;
  readonly forbid?: string[];
}

const KINDS = Object.keys(DUPLICATE_KINDS) as DuplicateKind[];

function kindList(text: string): DuplicateKind[] {
  const words = text.split(",").map((word) => word.trim());
  const kinds = KINDS.filter((kind) => words.includes(kind));
  if (kinds.length < new Set(words).size) throw new InvalidArgumentError(`Give some of ${KINDS.join(",")}.`);
  return kinds;
}

export const reportCommand = sizingCommand("report")
  .description("list the images, duplicates and findings")
  .option("--json", "print everything as JSON")
  .option(...HTML_OPTION)
  .addOption(topOption("images and duplicates"))
  .option("--kinds <list>", "the kinds of duplicate to list and to limit", kindList, KINDS)
  .option("--max-duplicated <bytes>", "exit 1 if the extra copies ship as more", byteCount)
  .option("--max-image <bytes>", "exit 1 if an image ships as more", byteCount)
  .option("--fail-on-findings", "exit 1 on any error or warning; notes do not count")
  .option(
    "--forbid <features>",
    "exit 1 if a kernel needs one of these, such as fp64,fp16; repeatable",
    (list: string, earlier?: string[]) => [...(earlier ?? []), ...list.split(",")],
  )
  .action(async (paths: string[], options: ReportOptions) => {
    const input = openInput(paths, options);
    const session = sessionFor(input, options, input.sent?.settings);
    const { opened, split } = session;
    const forbidden = forbiddenIn(split, options.forbid ?? []);
    if (opened.finished?.source === "shipped" && !sizesOf(split).images.some(({ exact }) => exact))
      tell("note", `${opened.finished.path} was made of other code or by another split, so its sizes are not used.`);
    if (options.html !== undefined) {
      const build = savedBuild(session, { name: paths.length === 1 ? buildName(input, paths[0]) : opened.title });
      await writeHtml(options, [blockOf("head", build)], pathsRead(input));
    }
    if (options.json) printJson(reportOf(split, options.kinds));
    else if (options.html === undefined) {
      const how =
        split.kind === "own"
          ? `${TOOLS[split.settings.tool].label}, ${MODE_LABELS[split.settings.mode]}`
          : "finished images";
      printLines(`${opened.title} (${how})`, summaryLines(split));
      printLines(
        imageLines(split, options.top),
        adviceLines(split),
        duplicateLines(split, options),
        findingLines(split),
      );
    }
    [...breachesOf(split, options), ...forbidden].forEach(fail);
  });

function summaryLines(split: Split): string[] {
  const { imageCount, copiedSymbols, extraBytes, size, largest } = summaryOf(split);
  const figures = [
    counted(imageCount, "image"),
    `${formatSize(size)} shipped${storedText(size) && ` (${storedText(size)} compressed)`}`,
    `${formatSize({ ...size, total: extraBytes })} duplicated`,
    `${counted(copiedSymbols, "symbol")} copied`,
    ...(largest ? [`${formatSize(largest.size)} largest`] : []),
  ];
  return [figures.join(", "), measureNote(size)];
}

function imageLines(split: Split, top: number): Lines {
  const sizes = sizesOf(split).images;
  const all = [...split.images.keys()];
  const shown = all.length > top ? all.sort((a, b) => sizes[b].total - sizes[a].total).slice(0, top) : all;
  const rows = shown.map((id) => {
    const image = split.images[id];
    const title = [imageTitle(split, image), ...imageTags(split, image).map((tag) => `[${tag}]`)].join(" ");
    return [imageNumber(split, id), formatSize(sizes[id]), formatCount(image.entryPoints.length), title];
  });
  const heading = shown.length < all.length ? "Largest images" : "Images";
  return table(heading, ["Image", "Size", "Entry points", "Holds"], rows, all.length);
}

function duplicateLines(split: Split, { top, kinds }: ReportOptions): Lines {
  const { rows, whyInlinedIsUnknown } = duplicatesOf(split);
  const all = rows.filter(({ kind }) => kinds.includes(kind));
  const cells = all.slice(0, top).map((row) => duplicateCells(split, row));
  const unknown = cells.length > 0 && kinds.includes("inlined") && plainText(whyInlinedIsUnknown ?? []);
  return [table("Duplicates", DUPLICATE_HEADER, cells, all.length), indented(unknown)];
}

function table(heading: string, header: readonly string[], rows: readonly string[][], total: number): Lines {
  const more = moreLine(total - rows.length, "--top or --json");
  return rows.length > 0 && section(heading, columns([header, ...rows]), more);
}

function findingLines(split: Split): Lines {
  const findings = findingsOf(split).map(describe);
  const lines = findings.map(({ severity, title, message, evidence, remedy, command }) => {
    const cause = [plainText(message), indented(evidence.map(evidenceLines))];
    return section(`${severity}: ${title}`, cause, `What to do: ${plainText(remedy)}`, indented(command));
  });
  const unchecked = uncheckedIn(split);
  if (unchecked) return [lines, "", `${lines.length > 0 ? "" : "No findings in what could be checked. "}${unchecked}`];
  return lines.length > 0 ? lines : ["", "No findings."];
}

function breachesOf(split: Split, { kinds, maxDuplicated, maxImage, failOnFindings }: ReportOptions): string[] {
  const { largest } = summaryOf(split);
  const extraBytes = sumOf(kinds, (kind) => duplicatesOf(split).byKind[kind]);
  const serious = failOnFindings ? findingsOf(split).filter(({ severity }) => severity !== "note").length : 0;
  const breaches = [
    extraBytes > (maxDuplicated ?? Infinity) &&
      `${extraBytes} bytes are duplicated, but --max-duplicated allows ${maxDuplicated}.`,
    largest &&
      largest.size.total > (maxImage ?? Infinity) &&
      `Image ${imageNumber(split, largest.image)} has ${largest.size.total} bytes, but --max-image allows ${maxImage}.`,
    serious > 0 && `--fail-on-findings: the split has ${counted(serious, "error or warning", "errors or warnings")}.`,
  ];
  return breaches.filter((breach) => typeof breach === "string");
}
