import { NONE, type SymbolId } from "../module/module.ts";
import { shortLabels } from "../names/short-labels.ts";
import type { Category, KeyField, KeyFieldId, Split } from "../split/split.ts";
import type { ImageId } from "./copies.ts";
import { FIELD_LABELS, fieldText } from "./keys.ts";
import { homesOf } from "./reach.ts";
import { traitsOf } from "./traits.ts";
import { agreeing, imageList, prose, say, type Sentence, symbolList, symbolName, wordList } from "./words/sentence.ts";

/** What the tool saw of two entry points or images, and what it made of that. */
export interface KeyComparison {
  readonly verdict: Sentence;
  /** Fields that neither has are left out. */
  readonly fields: readonly { readonly label: string; readonly values: readonly [string, string] }[];
}

const ESIMD_APART = "ESIMD code is compiled in another way, so it gets an image of its own.";

type Key = readonly KeyField[];

const categoryOf = ({ categories, images }: Split, image: ImageId): Category => categories[images[image].category];

const SOURCE_CHARACTERS = 24;

/** Long paths are cut to what tells them apart. */
function valuesIn({ module }: Split, keys: readonly Key[], id: KeyFieldId): string[] {
  const values = keys.map((key) => fieldText(module, key.find((field) => field.id === id) ?? { id, values: [] }));
  return id === "source" ? shortLabels(values, SOURCE_CHARACTERS) : values;
}

function fieldsOf(keys: readonly Key[]): KeyFieldId[] {
  const ids = new Set<KeyFieldId>();
  for (const key of keys) for (const { id, values } of key) if (values.some(Boolean)) ids.add(id);
  return (Object.keys(FIELD_LABELS) as KeyFieldId[]).filter((id) => ids.has(id));
}

function sideBySide(split: Split, first: Key, second: Key): KeyComparison["fields"] {
  const ids = fieldsOf([first, second]);
  // The source of a launched kernel is not in its key.
  return ids
    .filter((id) => id !== "name" && !(id === "source" && ids.includes("launched")))
    .map((id) => ({ label: FIELD_LABELS[id], values: valuesIn(split, [first, second], id) as [string, string] }));
}

/** Why some images, such as all that hold one symbol, are not one image. */
export function whyApart(split: Split, images: readonly ImageId[]): Sentence {
  if (images.some((image) => split.images[image].file?.bfloat16Library))
    return say`The two bfloat16 libraries are images of their own, so that the runtime can pick the one that fits the device.`;
  const { whyApart: ofTool } = traitsOf(split);
  if (ofTool) return prose(ofTool);
  const keys = images.map((image) => categoryOf(split, image).key);
  const ids = fieldsOf(keys);
  const categories = new Set(images.map((image) => split.images[image].category));
  const esimd = categories.size < images.length ? ` ${ESIMD_APART}` : "";
  if (categories.size === 1) return say`${ESIMD_APART}`;
  const launched = keys.filter((key) => fieldsOf([key]).includes("launched"));
  if (launched.length > 0 && launched.length < keys.length)
    return say`The launched kernels have images of their own, so that a run compiles no others.${esimd}`;
  if (launched.length > 0 && new Set(keys.map((key) => JSON.stringify(key.slice(1)))).size === 1)
    return say`They all hold launched kernels. Those stay apart if only some are ESIMD code, or if each has its own copy of a variable.`;
  if (ids.includes("name") && !ids.includes("category"))
    return say`Splitting per kernel gives each entry point an image of its own.${esimd}`;

  // A category of the user's own has no other field to compare.
  const differences = (ids.includes("category") ? (["category"] as const) : ids).flatMap((id) => {
    const values = [...new Set(valuesIn(split, keys, id))];
    // The number of dimensions comes with a work-group size, so it is not named as well.
    const isImplied = id === "dimensions" && values.includes("none") && values.length === 2;
    if (values.length < 2 || (isImplied && ids.includes("work-group-size"))) return [];
    const shown = values.length > 4 ? [...values.slice(0, 3), `${values.length - 3} more`] : values;
    return `${FIELD_LABELS[id].toLowerCase()} (${shown.join(" / ")})`;
  });
  if (differences.length > 0) return say`They differ in ${wordList(differences, 5)}.${esimd}`;
  if (split.kind === "finished")
    return say`They were made as separate images, and nothing in them records why.${esimd}`;
  return say`They come from different inputs, and each input is split on its own.${esimd}`;
}

export function compareImages(split: Split, first: ImageId, second: ImageId): KeyComparison {
  return {
    fields: sideBySide(split, categoryOf(split, first).key, categoryOf(split, second).key),
    verdict: first === second ? whyTogether(split, first) : whyApart(split, [first, second]),
  };
}

export function compareEntryPoints(split: Split, first: SymbolId, second: SymbolId): KeyComparison {
  const homes = [first, second].map((symbol) => homesOf(split)[symbol]);
  const [a, b] = [first, second].map((symbol) => symbolName(split.module, symbol));
  if (homes.includes(NONE))
    return { fields: [], verdict: say`${homes[0] === NONE ? a : b} is an entry point of no image.` };

  const homeOf = (symbol: SymbolId): Category => categoryOf(split, homesOf(split)[symbol]);
  const ownKey = (symbol: SymbolId): Key => homeOf(symbol).moved?.get(symbol) ?? homeOf(symbol).key;
  const moved = [...new Set([first, second])].filter((symbol) => homeOf(symbol).moved?.has(symbol));
  const isTogether = homes[0] === homes[1];
  const where = say`${isTogether ? "together" : "apart,"} in ${imageList(split, [...new Set(homes)])}`;
  const byTool = isTogether ? whyGrouped(split, homeOf(first)) : whyApart(split, homes);
  const why = moved.length > 0 ? movedSentence(split, moved) : byTool;
  return { fields: sideBySide(split, ownKey(first), ownKey(second)), verdict: say`${a} and ${b} are ${where}. ${why}` };
}

function movedSentence({ module }: Split, moved: readonly SymbolId[]): Sentence {
  return say`${symbolList(module, moved)} ${agreeing(moved.length, "was", "were")} moved there, whatever the tool would do.`;
}

export function whyTogether(split: Split, image: ImageId): Sentence {
  const category = categoryOf(split, image);
  const moved = [...(category.moved?.keys() ?? [])];
  if (moved.length === 0 || fieldsOf([category.key]).includes("category")) return whyGrouped(split, category);
  const stayed = category.entryPoints.length - moved.length;
  return say`${movedSentence(split, moved)}${stayed > 1 ? say` As for the others: ${whyGrouped(split, category)}` : ""}`;
}

function whyGrouped(split: Split, { key, reason }: Category): Sentence {
  if (reason) return prose(reason);
  if (fieldsOf([key]).length > 0) return say`They agree in everything that the tool looks at.`;
  if (split.kind === "finished") return say`They were made as one image, and nothing in it records why.`;
  if (split.settings.mode === "none") return say`The mode None keeps all entry points in one image.`;
  return say`None of them has the attribute by which this tool groups.`;
}

/** The other images, with the most similar keys first, since it is least obvious why those are apart. */
export function likestImages(split: Split, image: ImageId, limit: number): ImageId[] {
  const own = categoryOf(split, image).key;
  const distances = split.images.map((_, other) => {
    const key = categoryOf(split, other).key;
    const differing = own.filter(({ values }, index) => values.join() !== key[index]?.values.join());
    return differing.length + (differing.some(({ id }) => id === "source") ? own.length : 0);
  });
  return [...split.images.keys()]
    .filter((other) => other !== image)
    .sort((a, b) => distances[a] - distances[b] || Math.abs(a - image) - Math.abs(b - image))
    .slice(0, limit);
}
