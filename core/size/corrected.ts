// A what-if has no shipped images. Counted alone, its total would jump by the error of the count, however little it changes.

import type { Image, Split } from "../split/split.ts";
import { type Bytes, type Contents, less, overheadOf, sumOfBytes, totalOf } from "./bytes.ts";

/** The images of a split, with their sizes. */
interface Sized {
  readonly split: Split;
  readonly counted: readonly Contents[];
}

/** `exact`, changed by as much as the count has changed. */
function moved(exact: Bytes, before: Bytes, after: Bytes): Bytes {
  const { code, names, debug } = less(sumOfBytes([exact, after]), before);
  return { code: Math.max(0, code), names: Math.max(0, names), debug: Math.max(0, debug) };
}

/** An image of the what-if descends from the real one that has a key in common with it. */
function keysOf({ categories }: Split, { entryPoints, category, esimd, file }: Image): string[] {
  const kind = `${file?.bfloat16Library} ${esimd === "only"} ${!!categories[category].hasDefaultConstants}`;
  return entryPoints.length > 0 ? entryPoints.map((symbol) => `${kind} ${symbol}`) : [kind];
}

/** For each image of a what-if, its size as the exact size of its real counterpart tells. An unchanged image gets that very object. */
export function correctedSizes(whatIf: Sized, real: Sized, exact: readonly Contents[]): Contents[] {
  const origins = new Map(
    real.split.images.flatMap((image, index) => keysOf(real.split, image).map((key) => [key, index] as const)),
  );
  return whatIf.split.images.map((image, index) => {
    const after = whatIf.counted[index];
    const origin = origins.get(keysOf(whatIf.split, image)[0]);
    if (origin === undefined) return after;
    const [before, { definitions: held }] = [real.counted[origin], real.split.images[origin]];
    if (held.join() === image.definitions.join() && totalOf(before.bytes) === totalOf(after.bytes))
      return exact[origin];
    const places = new Map(Array.from(held, (symbol, place) => [symbol, place]));
    const definitions = after.definitions.map((bytes, at) => {
      const place = places.get(image.definitions[at]);
      return place === undefined ? bytes : moved(exact[origin].definitions[place], before.definitions[place], bytes);
    });
    const overhead = moved(overheadOf(exact[origin]), overheadOf(before), overheadOf(after));
    return { bytes: sumOfBytes([overhead, ...definitions]), definitions };
  });
}
