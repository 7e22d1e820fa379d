import { gather, groupBy } from "../../module/group-by.ts";
import { NONE, type SymbolId } from "../../module/module.ts";
import { sumOf } from "../../module/sum.ts";
import { chainsIn, reasonsIn } from "../../split/chains.ts";
import type { Split } from "../../split/split.ts";
import type { Chain } from "../../split/trace.ts";
import { whyApart } from "../apart.ts";
import { copiesOf, type ImageId } from "../copies.ts";
import { namesakesOf } from "../duplicates/bodies.ts";
import { imageTitle } from "../keys.ts";
import { holds, homesOf } from "../reach.ts";
import { chainSentence, type Evidence, reasonName } from "../words/chain-words.ts";
import { counted } from "../words/format.ts";
import { agreeing, imageNumber, prose, say, type Sentence, symbolList } from "../words/sentence.ts";
import { copyChanges } from "./compare.ts";

/** A split, and what to call it beside another. Both are of one module. */
export interface LabelledSplit {
  readonly split: Split;
  readonly label: string;
}

/** Entry points that are together on one side and not on the other, or are entry points on one side only. */
export interface Move {
  readonly sentence: Sentence;
  /** Where they go, largest first. */
  readonly destinations: readonly { readonly title: string; readonly entryPoints: readonly SymbolId[] }[];
}

/** Symbols that one side holds where the other does not, for one and the same rule. */
export interface RuleDifference {
  readonly rule: Sentence;
  readonly example?: Evidence;
  /** A static function counts once, with the copies of all its numbered symbols. */
  readonly symbols: readonly { readonly symbol: SymbolId; readonly copies: readonly [number, number] }[];
}

/** Each costs a trace, so only the symbols that change most are traced to their rule. */
const TRACED_SYMBOLS = 200;

export function movedEntryPoints(first: LabelledSplit, second: LabelledSplit): Move[] {
  return [...movesBetween(first, second), ...movesBetween(second, first)];
}

function movesBetween(from: LabelledSplit, to: LabelledSplit): Move[] {
  const { module, images } = from.split;
  const homes = homesOf(to.split);
  const parted = images.flatMap((image, id): Move[] => {
    const groups = [...groupBy(image.entryPoints, (symbol) => homes[symbol])].filter(([home]) => home !== NONE);
    if (groups.length < 2) return [];
    const destinations = groups
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([home, entryPoints]) => ({
        // Naming thousands of images would mean demangling thousands of kernels.
        get title() {
          return `Image ${imageNumber(to.split, home)}, ${imageTitle(to.split, to.split.images[home])}`;
        },
        entryPoints,
      }));
    const { reason } = from.split.categories[image.category];
    const name = `Image ${imageNumber(from.split, id)} of ${from.label} (${imageTitle(from.split, image)})`;
    const apart = whyApart(
      to.split,
      groups.map(([home]) => home),
    );
    const sentence = say`${name} is spread over ${counted(groups.length, "image")} in ${to.label}. ${apart}${reason ? prose(` ${reason}`) : ""}`;
    return [{ sentence, destinations }];
  });
  const lost = images.flatMap(({ entryPoints }) => entryPoints.filter((symbol) => homes[symbol] === NONE));
  if (lost.length === 0) return parted;
  const are = to.split.dropped?.length
    ? agreeing(lost.length, "has an image", "have an image")
    : agreeing(lost.length, "is an entry point", "are entry points");
  return [{ sentence: say`${symbolList(module, lost)} ${are} in ${from.label} only.`, destinations: [] }, ...parted];
}

/** The tools' own rules come before mere grouping, which explains most differences and surprises nobody. */
export function differingSymbols(first: LabelledSplit, second: LabelledSplit): RuleDifference[] {
  const sides = [new Comparison(first, second), new Comparison(second, first)];
  const changed = copyChanges(first.split, second.split).map(({ symbol }) => symbol);
  const symbols = [...new Set([...sides.flatMap((side) => side.onlyOnThisSide()), ...changed])];
  const [before, after] = [first, second].map(({ split }) => copiesOf(split).counts);
  const ruled = symbols.map((symbol, index) => {
    const [richer, poorer] = before[symbol] >= after[symbol] ? sides : sides.toReversed();
    const rule = index < TRACED_SYMBOLS ? (richer.ruleFor(symbol) ?? poorer.ruleFor(symbol) ?? GROUPING) : UNTRACED;
    return { symbol, rule };
  });
  const rank = (rule: Rule): number => [GROUPING, UNTRACED].indexOf(rule);
  return gather(ruled, ({ rule }) => rule.text)
    .sort(([a], [b]) => rank(a.rule) - rank(b.rule))
    .map((group) => ({
      rule: say`${group[0].rule.text}`,
      example: group[0].rule.example,
      symbols: Array.from(groupBy(group, ({ symbol }) => namesakesOf(first.split, symbol)[0]).keys(), (symbol) => {
        const all = namesakesOf(first.split, symbol);
        return { symbol, copies: [sumOf(all, (one) => before[one]), sumOf(all, (one) => after[one])] };
      }),
    }));
}

interface Rule {
  readonly text: string;
  readonly example?: Evidence;
}

const GROUPING: Rule = { text: "Entry points are grouped differently, and each image takes its own copy." };
const UNTRACED: Rule = { text: "Smaller changes, not traced to a rule." };

/** Looks for what `own` holds and `other` lacks, in images that share an entry point. */
class Comparison {
  /** By image of `own`, the images of `other` that take its entry points. */
  private readonly partners: ImageId[][];

  constructor(
    private readonly own: LabelledSplit,
    private readonly other: LabelledSplit,
  ) {
    const homes = homesOf(other.split);
    this.partners = own.split.images.map(({ entryPoints }) =>
      [...new Set(entryPoints.map((symbol) => homes[symbol]))].filter((home) => home !== NONE),
    );
  }

  /** Even with equal counts, a symbol differs if an image has it and that with the same entry points does not. */
  onlyOnThisSide(): SymbolId[] {
    const found = new Set<SymbolId>();
    const lastHeldFor = new Int32Array(this.own.split.module.symbols.length).fill(NONE);
    this.own.split.images.forEach(({ entryPoints, definitions }, image) => {
      const partner = this.other.split.images[this.partners[image][0]];
      if (this.partners[image].length !== 1 || partner.entryPoints.length !== entryPoints.length) return;
      for (const symbol of partner.definitions) lastHeldFor[symbol] = image;
      for (const symbol of definitions) if (lastHeldFor[symbol] !== image) found.add(symbol);
    });
    return [...found];
  }

  /** Follows the symbol's chain to the first link that the other side does not have, and names the rule of that link. */
  ruleFor(symbol: SymbolId): Rule | undefined {
    const { module, images } = this.own.split;
    const otherHomes = homesOf(this.other.split);
    const lacks = (image: ImageId, held: SymbolId): boolean => !holds(this.other.split.images[image].definitions, held);
    const image = copiesOf(this.own.split)
      .imagesOf(symbol)
      .find((holder) => this.partners[holder].every((partner) => lacks(partner, symbol)));
    const chain = image === undefined ? undefined : chainsIn(images[image], symbol).at(0)?.chain;
    if (image === undefined || !chain) return undefined;

    const root = chain[0];
    const partner = root.reason.kind === "entry-point" ? otherHomes[root.symbol] : (this.partners[image].at(0) ?? NONE);
    const link = (partner === NONE ? undefined : chain.find((step) => lacks(partner, step.symbol))) ?? root;
    const isDeleted =
      partner !== NONE && reasonsIn(this.other.split.images[partner]).some(({ lost }) => lost.has(link.symbol));
    const text = isDeleted
      ? `${this.other.label} copies these too, but its clean-up deletes them again; ${this.own.label} keeps them.`
      : `${this.own.label} ${ruleOf(link)}; ${this.other.label} does not${link.reason.kind === "entry-point" ? "" : " here"}.`;
    return { text, example: { sentence: chainSentence(module, chain), chain } };
  }
}

function ruleOf({ reason }: Chain[number]): string {
  switch (reason.kind) {
    case "entry-point":
      return "counts these as entry points, or reaches them from one that it counts";
    case "external-variable":
    case "all-variables":
    case "first-image":
      return "puts variables, and all that they name, into images that do not use them";
    case "address-taken":
      return "puts every function whose address is taken into every image";
    case "esimd":
      return "puts all ESIMD functions into the ESIMD half";
    case "kept-by-linkage":
    case "always-copied":
      return "keeps symbols that no entry point uses";
    case "indirect-call":
      return "follows an indirect call to the functions of its signature";
    case "comdat":
      return "keeps the other members of a comdat";
    case "through":
      return "follows aliases and personalities to their targets";
    case "use":
      return reasonName(reason) === "call"
        ? "copies the function that is called"
        : "copies a symbol whose address is used";
  }
}
