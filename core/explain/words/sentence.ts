import type { Module, Place, SymbolId } from "../../module/module.ts";
import { namesOf } from "../../names/names.ts";
import type { Split } from "../../split/split.ts";
import type { ImageId } from "../copies.ts";
import { formatCount } from "./format.ts";

/** A piece of a sentence. Each carries its text, so the page and the command line need no module to show it. */
export type Segment =
  | { readonly kind: "text" | "code"; readonly text: string }
  | { readonly kind: "symbol"; readonly text: string; readonly symbol: SymbolId }
  /** Words, such as `calls`, that stand for one instruction of a function. */
  | { readonly kind: "instruction"; readonly text: string; readonly symbol: SymbolId; readonly place: Place }
  | { readonly kind: "image"; readonly text: string; readonly image: ImageId; readonly splitId?: string };

export type Sentence = readonly Segment[];

export type Phrase = string | Segment | Sentence;

function segmentsOf(phrase: Phrase): Sentence {
  if (typeof phrase === "string") return phrase ? [{ kind: "text", text: phrase }] : [];
  return "kind" in phrase ? [phrase] : phrase;
}

/** A template tag: say`${kernel} calls ${helper}.` */
export function say(words: TemplateStringsArray, ...phrases: Phrase[]): Sentence {
  return words.flatMap((text, index) => [...segmentsOf(text), ...segmentsOf(phrases[index] ?? "")]);
}

export function joined(phrases: readonly Phrase[], separator: string): Sentence {
  return phrases.flatMap((phrase, index) => say`${index > 0 ? separator : ""}${phrase}`);
}

/** `a, b and c`, or `a, b, c and 12 more`. */
export function listOf<Item>(items: ArrayLike<Item>, phraseFor: (item: Item) => Phrase, limit = 3): Sentence {
  const shown = items.length > limit + 1 ? limit : items.length;
  const phrases = Array.from({ length: shown }, (_, index) => phraseFor(items[index]));
  if (shown < items.length) phrases.push(`${formatCount(items.length - shown)} more`);
  return phrases.length < 2 ? joined(phrases, "") : say`${joined(phrases.slice(0, -1), ", ")} and ${phrases.at(-1)!}`;
}

export function wordList(phrases: readonly Phrase[], limit?: number): Sentence {
  return listOf(phrases, (phrase) => phrase, limit);
}

/** The form of a word that agrees with a count: agreeing(n, "uses", "use"). */
export function agreeing(count: number, one: string, several: string): string {
  return count === 1 ? one : several;
}

export function capitalized(sentence: Sentence): Sentence {
  const [first, ...rest] = sentence;
  return [{ ...first, text: first.text[0].toUpperCase() + first.text.slice(1) }, ...rest];
}

export function code(text: string): Segment {
  return { kind: "code", text };
}

/** A tool's own words, in which code stands between backticks. */
export function prose(text: string): Sentence {
  return text.split("`").flatMap((part, index) => segmentsOf(index % 2 === 1 ? code(part) : part));
}

export function symbolName(module: Module, symbol: SymbolId): Segment {
  return { kind: "symbol", symbol, text: namesOf(module).short(symbol) };
}

export function symbolList(module: Module, symbols: ArrayLike<SymbolId>): Sentence {
  return listOf(symbols, (symbol) => symbolName(module, symbol));
}

/** The number in the file's name, which an ESIMD half shares with the other half. */
export function imageNumber({ images }: Split, image: ImageId): string {
  return `${images[image].category}${images[image].esimd === "only" ? " (ESIMD)" : ""}`;
}

/** `image 3`, or `images 0, 2 and 3`. */
export function imageList(split: Split, images: ArrayLike<ImageId>): Sentence {
  const link = (image: ImageId, word = ""): Segment => ({
    kind: "image",
    image,
    splitId: split.id,
    text: word + imageNumber(split, image),
  });
  return images.length === 1 ? [link(images[0], "image ")] : say`images ${listOf(images, (image) => link(image), 4)}`;
}

export function plainText(sentence: Sentence): string {
  return sentence.map(({ text }) => text).join("");
}
