import { Option } from "commander";
import { compareEntryPoints } from "../../../core/explain/apart.ts";
import { copiesOf } from "../../../core/explain/copies.ts";
import { namesakesOf } from "../../../core/explain/duplicates/bodies.ts";
import type { Duplicate } from "../../../core/explain/duplicates/duplicate.ts";
import { duplicatesAmong, duplicatesCalled, extraBytesOf } from "../../../core/explain/duplicates/duplicates.ts";
import { imageTitle } from "../../../core/explain/keys.ts";
import { formatBytesOf } from "../../../core/explain/sizes/summary.ts";
import type { SharedReason } from "../../../core/explain/why.ts";
import { chainSentence, hopDetail, reasonName } from "../../../core/explain/words/chain-words.ts";
import { counted, formatCount } from "../../../core/explain/words/format.ts";
import { capitalized, imageList, plainText } from "../../../core/explain/words/sentence.ts";
import { InputError } from "../../../core/module/input-error.ts";
import type { SymbolId } from "../../../core/module/module.ts";
import { sumOf } from "../../../core/module/sum.ts";
import { oneCalled, symbolsCalled } from "../../../core/names/look-up.ts";
import { namesOf } from "../../../core/names/names.ts";
import { imagesHolding } from "../../../core/overview/colouring.ts";
import type { Split } from "../../../core/split/split.ts";
import { imageFileName } from "../../../core/views/report.ts";
import { needs, why, type WhyAnswer } from "../../../core/views/why.ts";
import { sizingCommand, type SplitOptions } from "../inputs/options.ts";
import { openSession } from "../inputs/session.ts";
import { columns, evidenceLines, indented, type Lines, printJson, printLines } from "../terminal.ts";
import { answerLines, jsonOfAnswer } from "./duplicates.ts";
import { printFeature } from "./why-feature.ts";

interface WhyOptions extends SplitOptions {
  readonly symbol?: string;
  readonly feature?: string;
  readonly against?: string;
  readonly instructions?: boolean;
  readonly json?: boolean;
}

export const whyCommand = sizingCommand("why")
  .description("say why a symbol is in each image that holds it, or why kernels need a device feature")
  .option("--symbol <name>", "its name in any form, if that fits one symbol")
  .addOption(
    new Option("--feature <name>", "list all kernels that need a feature such as fp64, by cause").conflicts([
      "symbol",
      "against",
    ]),
  )
  .option("--against <name>", "also say why this other entry point is apart from it, or together with it")
  .option("--instructions", "give each link of a chain with its instruction")
  .option("--json", "print every image's chain, or every cause, as JSON")
  .action((paths: string[], options: WhyOptions) => {
    if (options.feature !== undefined) return printFeature(openSession(paths, options), options.feature, options.json);
    if (options.symbol === undefined)
      throw new InputError("Say what to explain.", { hint: "Give --symbol NAME, or --feature fp64." });
    const session = openSession(paths, options);
    const { module, split } = session;
    const { symbol, rows } = findSubject(split, options.symbol);
    if (symbol === undefined && options.against !== undefined) {
      throw new InputError(`${options.symbol} is not one entry point, so --against cannot compare it.`, {
        hint: "Name one kernel in --symbol, or leave out --against.",
      });
    }
    const duplicates = rows.map((row) => jsonOfAnswer(split, row));
    const duplicateLines = rows.flatMap((row) => ["", answerLines(split, row)]);
    if (symbol === undefined)
      return options.json
        ? printJson({ symbol: rows[0].members[0], images: [], duplicates })
        : printLines(duplicateLines.slice(1));

    const other = options.against === undefined ? undefined : oneCalled(module, options.against);
    const comparison = other === undefined ? undefined : compareEntryPoints(split, symbol, other);
    const answer = why(session, [symbol]);
    const against = comparison && plainText(comparison.verdict);
    if (options.json) return printJson({ ...jsonOf(split, symbol, answer), duplicates, against });

    printLines(reasonLines(split, symbol, answer, options), duplicateLines);
    for (const { verdict, evidence } of needs(session, symbol))
      printLines("", plainText(verdict), indented(evidence && evidenceLines(evidence)));
    const fields = comparison?.fields.map(({ label, values }) => [`${label}:`, values.join(" / ")]);
    if (fields) printLines("", against, indented(columns(fields)));
  });

/** A name means one symbol with its namesakes, or else rows of duplicates: an inlined function has no symbol. */
function findSubject(split: Split, name: string): { symbol?: SymbolId; rows: Duplicate[] } {
  const found = symbolsCalled(split.module, name);
  const called = duplicatesCalled(split, name);
  const isOne = found.length > 0 && found.every((id) => namesakesOf(split, found[0]).includes(id));
  const members = new Set(called.flatMap(({ kind, symbols }) => (kind === "split" ? [] : symbols)));
  if (!isOne && called.length > 0 && found.every((id) => members.has(id))) return { rows: called };
  const symbol = isOne ? found[0] : oneCalled(split.module, name);
  const inlined = called.filter(({ kind }) => kind === "inlined");
  return { symbol, rows: [...new Set([...duplicatesAmong(split, namesakesOf(split, symbol)), ...inlined])] };
}

/** Symbols go by their raw names. An image that was joined from ESIMD halves is there once for each that holds the symbol. */
function jsonOf(split: Split, symbol: SymbolId, { copies, absent }: WhyAnswer): object {
  const { module } = split;
  const images = copies.map(({ image, half, chain }) => ({
    name: imageFileName(split, image),
    half,
    message: plainText(chainSentence(module, chain)),
    chain: chain.map((link) => ({ symbol: module.symbols[link.symbol].name, reason: reasonName(link.reason) })),
  }));
  return { symbol: module.symbols[symbol].name, images, absent: absent && plainText(absent.sentence) };
}

function reasonLines(
  split: Split,
  symbol: SymbolId,
  { groups, absent, apart }: WhyAnswer,
  { instructions }: WhyOptions,
): Lines {
  const { module, images } = split;
  const { counts, bytes } = copiesOf(split);
  const namesakes = namesakesOf(split, symbol);
  const extraBytes = sumOf(namesakes, (id) => extraBytesOf(split, id));
  const name = namesOf(module).short(symbol);
  if (absent) return [`${name} is in no image.`, indented(evidenceLines(absent))];

  const size = (total: number): string => formatBytesOf(split, total);
  const cost =
    counts[symbol] > 1 || namesakes.length > 1 ? `: ${size(bytes[symbol])} a copy, ${size(extraBytes)} extra` : "";
  const heading = ({ images: some, isExample }: SharedReason): string => {
    const title = some.length === 1 ? ` (${imageTitle(split, images[some[0]])})` : "";
    return `${plainText(capitalized(imageList(split, some)))}${title}${isExample ? ", for example" : ""}:`;
  };
  const body = (reason: SharedReason): Lines =>
    (instructions ? reason.chain.map((hop) => hopDetail(module, hop)) : [reason]).map(evidenceLines);
  const holders = formatCount(imagesHolding(split, namesakes).length);
  return [
    `${name} is in ${images.length > 1 ? `${holders} of ${counted(images.length, "image")}` : "the only image"}${cost}.`,
    "",
    groups.map((reason) => [heading(reason), indented(body(reason))]),
    apart && ["", `Why not one image? ${plainText(apart)}`],
  ];
}
