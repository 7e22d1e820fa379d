import { gather, groupBy } from "../../module/group-by.ts";
import { NONE, type SymbolId } from "../../module/module.ts";
import { sumOf } from "../../module/sum.ts";
import { chainsIn, reasonsIn } from "../../split/chains.ts";
import type { Split } from "../../split/split.ts";
import type { Reason } from "../../split/trace.ts";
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
    const targets = groups.map(([home]) => home);
    const sentence = say`${name} is spread over ${counted(groups.length, "image")} in ${to.label}. ${whyApart(to.split, targets)}${reason ? prose(` ${reason}`) : ""}`;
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
  const sides = [sideOf(first, second), sideOf(second, first)];
  const changed = copyChanges(first.split, second.split).map(({ symbol }) => symbol);
  const symbols = [...new Set([...sides.flatMap(onlyOn), ...changed])];
  const [before, after] = [first, second].map(({ split }) => copiesOf(split).counts);
  const ruled = symbols.map((symbol, index) => {
    const [richer, poorer] = before[symbol] >= after[symbol] ? sides : sides.toReversed();
    const rule = index < TRACED_SYMBOLS ? (ruleFor(richer, symbol) ?? ruleFor(poorer, symbol) ?? GROUPING) : UNTRACED;
    return { symbol, rule };
  });
  const rank = (rule: Rule): number => [GROUPING, UNTRACED].indexOf(rule);
  return gather(ruled, ({ rule }) => rule.text)
    .sort(([a], [b]) => rank(a.rule) - rank(b.rule))
    .map((group) => ({
      rule: say`${group[0].rule.text}`,
      example: group[0].rule.example,
      symbols: Array.from(new Set(group.map(({ symbol }) => namesakesOf(first.split, symbol)[0])), (symbol) => {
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

const OFFERS_VARIABLES = "puts variables, and all that they name, into images that do not use them";
const KEEPS_UNUSED = "keeps symbols that no entry point uses";

/** What a tool does that has a link of this kind. A direct call has words of its own. */
const RULES: Readonly<Record<Reason["kind"], string>> = {
  "entry-point": "counts these as entry points, or reaches them from one that it counts",
  "external-variable": OFFERS_VARIABLES,
  "all-variables": OFFERS_VARIABLES,
  "first-image": OFFERS_VARIABLES,
  "address-taken": "puts every function whose address is taken into every image",
  esimd: "puts all ESIMD functions into the ESIMD half",
  "kept-by-linkage": KEEPS_UNUSED,
  "always-copied": KEEPS_UNUSED,
  "indirect-call": "follows an indirect call to the functions of its signature",
  comdat: "keeps the other members of a comdat",
  through: "follows aliases and personalities to their targets",
  use: "copies a symbol whose address is used",
};

/** For looking at what `own` holds and `other` lacks, in images that share an entry point. */
interface Side {
  readonly own: LabelledSplit;
  readonly other: LabelledSplit;
  /** By image of `own`, the images of `other` that take its entry points. */
  readonly partners: readonly ImageId[][];
}

function sideOf(own: LabelledSplit, other: LabelledSplit): Side {
  const homes = homesOf(other.split);
  const partners = own.split.images.map(({ entryPoints }) =>
    [...new Set(entryPoints.map((symbol) => homes[symbol]))].filter((home) => home !== NONE),
  );
  return { own, other, partners };
}

/** Even with equal counts, a symbol differs if an image has it and that with the same entry points does not. */
function onlyOn({ own, other, partners }: Side): SymbolId[] {
  const found = new Set<SymbolId>();
  const lastHeldFor = new Int32Array(own.split.module.symbols.length).fill(NONE);
  own.split.images.forEach(({ entryPoints, definitions }, image) => {
    const partner = other.split.images[partners[image][0]];
    if (partners[image].length !== 1 || partner.entryPoints.length !== entryPoints.length) return;
    for (const symbol of partner.definitions) lastHeldFor[symbol] = image;
    for (const symbol of definitions) if (lastHeldFor[symbol] !== image) found.add(symbol);
  });
  return [...found];
}

/** Follows the symbol's chain to the first link that the other side does not have, and names the rule of that link. */
function ruleFor({ own, other, partners }: Side, symbol: SymbolId): Rule | undefined {
  const lacks = (image: ImageId, held: SymbolId): boolean => !holds(other.split.images[image].definitions, held);
  const holders = copiesOf(own.split).imagesOf(symbol);
  const image = holders.find((holder) => partners[holder].every((partner) => lacks(partner, symbol)));
  const chain = image === undefined ? undefined : chainsIn(own.split.images[image], symbol).at(0)?.chain;
  if (image === undefined || !chain) return undefined;

  const root = chain[0];
  const partner = root.reason.kind === "entry-point" ? homesOf(other.split)[root.symbol] : (partners[image][0] ?? NONE);
  const link = (partner === NONE ? undefined : chain.find((step) => lacks(partner, step.symbol))) ?? root;
  const isDeleted =
    partner !== NONE && reasonsIn(other.split.images[partner]).some(({ lost }) => lost.has(link.symbol));
  const rule = reasonName(link.reason) === "call" ? "copies the function that is called" : RULES[link.reason.kind];
  const text = isDeleted
    ? `${other.label} copies these too, but its clean-up deletes them again; ${own.label} keeps them.`
    : `${own.label} ${rule}; ${other.label} does not${link.reason.kind === "entry-point" ? "" : " here"}.`;
  return { text, example: { sentence: chainSentence(own.split.module, chain), chain } };
}
