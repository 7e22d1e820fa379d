import { copiesOf, type ImageId } from "../explain/copies.ts";
import { homesOf } from "../explain/reach.ts";
import { cachedByKey } from "../module/cached.ts";
import { NONE, type SymbolId } from "../module/module.ts";
import { usersOf } from "../module/uses.ts";
import { type Family, namesOf } from "../names/names.ts";
import type { Split } from "../split/split.ts";
import { colourGroups, type Grouping, groupingOf, mainGroups, OTHERS, placesIn } from "./families.ts";
import { isLarge } from "./focus.ts";
import { entryPointsOf, networkOf, reachedFrom } from "./network.ts";
import type { Card, CardKind, Colouring, Stripe, Swatch } from "./picture.ts";

/** Past this many images, their numbers no longer tell much. */
export const MOST_IMAGES = 24;

export interface Palette {
  readonly legend: readonly Swatch[];
  stripesOf(card: Pick<Card, "leads" | "kind" | "copies">): Pick<Card, "stripes" | "stripeCount">;
}

const KINDS: Readonly<Partial<Record<CardKind, Swatch>>> = {
  kernel: { text: "K", name: "Kernel", hue: 0 },
  function: { text: "F", name: "Function", hue: 2 },
  variable: { text: "V", name: "Variable", hue: 1 },
  declaration: { text: "D", name: "Declared only" },
};

/** From cool to hot. */
const COPIES: readonly (Swatch & { readonly upTo: number })[] = [
  { upTo: 1, text: "1", name: "Not copied" },
  { upTo: 2, text: "2", name: "2 copies", hue: 5 },
  { upTo: 4, text: "3–4", name: "3 or 4 copies", hue: 6 },
  { upTo: 19, text: "5–19", name: "5 to 19 copies", hue: 1 },
  { upTo: Infinity, text: "20+", name: "20 or more copies", hue: 4 },
];

export function paletteOf(split: Split, colouring: Colouring): Palette {
  switch (colouring) {
    case "image":
      return imagePalette(split);
    case "family":
    case "source":
      return groupPalette(split, colouring);
    case "kind":
      return { legend: Object.values(KINDS), stripesOf: ({ kind }) => evenly([KINDS[kind]!]) };
    case "copies":
      return {
        legend: COPIES,
        stripesOf: ({ copies }) => evenly(copies === 0 ? [] : [COPIES.find(({ upTo }) => copies <= upTo)!]),
      };
  }
}

/** What colour stands for on all of the screen: images while they and the input are small, else families or sources. */
export function schemeOf(split: Split): "image" | Grouping {
  return split.images.length <= MOST_IMAGES && !isLarge(split) ? "image" : groupingOf(split);
}

/** An image of ESIMD code shares its number with the ordinary half, so it gains a letter. */
export function imageSwatch(split: Split, image: ImageId): Swatch {
  const { category, esimd } = split.images[image];
  const isEsimd = esimd === "only";
  return {
    text: `${category}${isEsimd ? "e" : ""}`,
    name: `${isEsimd ? "ESIMD image" : "image"} ${category}`,
    hue: hueIn(split, image, split.images[image].entryPoints),
  };
}

/** The colour of these entry points of an image. Grey unless all of them have the same. */
export function hueIn(split: Split, image: ImageId, entryPoints: readonly SymbolId[]): number | undefined {
  if (schemeOf(split) === "image") return split.images[image].category;
  const groups = mainGroups(split);
  const places = new Set(entryPoints.map((symbol) => placesIn(groups).get(symbol) ?? -1));
  return places.size === 1 ? groups[[...places][0]]?.swatch.hue : undefined;
}

const swatchOfFamily = cachedByKey((split: Split, { members }: Family): Swatch => {
  if (schemeOf(split) === "image") {
    const shipped = members.filter((member) => homesOf(split)[member] !== NONE);
    const [image, ...others] = new Set(shipped.map((member) => homesOf(split)[member]));
    return image === undefined || others.length > 0 ? OTHERS : imageSwatch(split, image);
  }
  const groups = mainGroups(split);
  const [place, ...others] = new Set(members.flatMap((member) => placesIn(groups).get(member) ?? []));
  return place === undefined || others.length > 0 ? OTHERS : groups[place].swatch;
});

/** The chip of an entry point's family. Where colour stands for an image or a source, it is grey unless the family has only one. */
export function familySwatch(split: Split, entryPoint: SymbolId): Swatch {
  return swatchOfFamily(split, namesOf(split.module).family(entryPoint));
}

/** The images that define any of these symbols, ascending. */
export function imagesHolding(split: Split, symbols: readonly SymbolId[]): ImageId[] {
  const copies = copiesOf(split);
  const holds = new Uint8Array(split.images.length);
  for (const symbol of symbols) for (const image of copies.imagesOf(symbol)) holds[image] = 1;
  const images: ImageId[] = [];
  holds.forEach((isHolder, image) => isHolder && images.push(image));
  return images;
}

function imagePalette(split: Split): Palette {
  const swatchOf = (image: ImageId): Swatch => imageSwatch(split, image);
  return {
    legend: split.images.length <= MOST_IMAGES ? [...split.images.keys()].map(swatchOf) : [],
    stripesOf({ leads }) {
      const images = imagesHolding(split, leads);
      return { ...evenly(images.slice(0, MOST_IMAGES).map(swatchOf)), stripeCount: images.length };
    },
  };
}

/** An entry point has its own colour, and any other symbol those of the entry points that reach it. */
function groupPalette(split: Split, grouping: Grouping): Palette {
  const groups = colourGroups(split, grouping);
  const users = usersOf(networkOf(split));
  const groupOf = placesIn(groups);
  return {
    legend: groups.map(({ swatch }) => swatch),
    stripesOf({ leads, copies }) {
      const weights = groups.map(() => 0);
      const isOwn = entryPointsOf(split).has(leads[0]) && copies < 2;
      for (const symbol of isOwn ? leads : reachedFrom(users, leads))
        if (groupOf.has(symbol)) weights[groupOf.get(symbol)!]++;
      const stripes = groups.flatMap(({ swatch }, group) =>
        weights[group] > 0 ? { swatch, weight: weights[group] } : [],
      );
      return { stripes, stripeCount: stripes.length };
    },
  };
}

function evenly(swatches: readonly Swatch[]): { stripes: Stripe[]; stripeCount: number } {
  return { stripes: swatches.map((swatch) => ({ swatch, weight: 1 })), stripeCount: swatches.length };
}
