import { NONE, type SymbolId } from "../module/module.ts";
import type { KeyField, KeyFieldId, Split } from "../split/split.ts";
import type { ImageId } from "./copies.ts";
import { FIELD_LABELS, fieldText } from "./keys.ts";
import { homesOf } from "./reach.ts";
import { imageList, joined, listOf, type Phrase, say, type Sentence, symbolLink } from "./words/sentence.ts";

/** What the tool saw of two entry points or images, and what it made of that. */
export interface KeyComparison {
  readonly verdict: Sentence;
  /** Fields that neither has are left out. */
  readonly fields: readonly { readonly label: string; readonly values: readonly [string, string] }[];
}

const ESIMD_APART = "ESIMD code is compiled in another way, so it gets an image of its own.";

function keyOf({ categories, images }: Split, image: ImageId): readonly KeyField[] {
  return categories[images[image].category].key;
}

function valueIn(split: Split, image: ImageId, id: KeyFieldId): string {
  return fieldText(split.module, keyOf(split, image).find((field) => field.id === id) ?? { id, values: [] });
}

function fieldsOf(split: Split, images: readonly ImageId[]): KeyFieldId[] {
  const ids = new Set<KeyFieldId>();
  for (const image of images) for (const { id, values } of keyOf(split, image)) if (values.some(Boolean)) ids.add(id);
  return (Object.keys(FIELD_LABELS) as KeyFieldId[]).filter((id) => ids.has(id));
}

/** Why some images, such as all that hold one symbol, are not one image. */
export function whyApart(split: Split, images: readonly ImageId[]): Sentence {
  if (split.settings.tool === "amdgpu")
    return say`This tool spreads kernels over its parts to balance their compile time.`;
  const ids = fieldsOf(split, images);
  const categories = new Set(images.map((image) => split.images[image].category));
  const esimd = categories.size < images.length ? ` ${ESIMD_APART}` : "";
  if (categories.size === 1) return say`${ESIMD_APART}`;
  if (ids.includes("name")) return say`Splitting per kernel gives each entry point an image of its own.${esimd}`;

  const differences = ids.flatMap((id): Phrase[] => {
    const values = [...new Set(images.map((image) => valueIn(split, image, id)))];
    // The number of dimensions comes with a work-group size, and is no news beside it.
    const isImplied = id === "dimensions" && values.includes("none") && values.length === 2;
    if (values.length < 2 || (isImplied && ids.includes("work-group-size"))) return [];
    const shown = values.length > 4 ? [...values.slice(0, 3), `${values.length - 3} more`] : values;
    return [say`${FIELD_LABELS[id].toLowerCase()} (${joined(shown, " / ")})`];
  });
  if (differences.length === 0) return say`They were made as separate images, and nothing in them records why.${esimd}`;
  return say`They differ in ${listOf(differences, (phrase) => phrase, 5)}.${esimd}`;
}

export function compareImages(split: Split, first: ImageId, second: ImageId): KeyComparison {
  const fields = fieldsOf(split, [first, second])
    .filter((id) => id !== "name")
    .map((id) => ({
      label: FIELD_LABELS[id],
      values: [valueIn(split, first, id), valueIn(split, second, id)] as const,
    }));
  return { fields, verdict: first === second ? whyTogether(split, first) : whyApart(split, [first, second]) };
}

export function compareEntryPoints(split: Split, first: SymbolId, second: SymbolId): KeyComparison {
  const homes = [first, second].map((symbol) => homesOf(split)[symbol]);
  const [a, b] = [first, second].map((symbol) => symbolLink(split.module, symbol));
  if (homes.includes(NONE))
    return { fields: [], verdict: say`${homes[0] === NONE ? a : b} is an entry point of no image.` };
  const { fields, verdict } = compareImages(split, homes[0], homes[1]);
  const where =
    homes[0] === homes[1]
      ? say`together in ${imageList(split, [homes[0]])}`
      : say`apart, in ${imageList(split, homes)}`;
  return { fields, verdict: say`${a} and ${b} are ${where}. ${verdict}` };
}

export function whyTogether(split: Split, image: ImageId): Sentence {
  const { tool, mode } = split.settings;
  if (tool === "amdgpu")
    return say`They share code that may not be copied, or putting them together balanced the parts best.`;
  if (fieldsOf(split, [image]).length > 0) return say`They agree in everything that the tool looks at.`;
  if (mode === "none") return say`The mode None keeps all entry points in one image.`;
  if (tool === "post-link-2022" && mode === "auto")
    return say`In 2022, Auto gave up on splitting when the module had an indirect call or took a function's address.`;
  return say`None of them has the attribute by which this tool groups.`;
}

/** The other images, those first whose keys are most like this one's: from them the reason for being apart is least plain. */
export function likestImages(split: Split, image: ImageId, limit: number): ImageId[] {
  const own = keyOf(split, image);
  const distances = split.images.map((_, other) => {
    const key = keyOf(split, other);
    const differing = own.filter(({ values }, index) => values.join() !== key[index]?.values.join());
    return differing.length + (differing.some(({ id }) => id === "source") ? own.length : 0);
  });
  return [...split.images.keys()]
    .filter((other) => other !== image)
    .sort((a, b) => distances[a] - distances[b] || Math.abs(a - image) - Math.abs(b - image))
    .slice(0, limit);
}
