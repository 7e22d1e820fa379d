import type { Core } from "cytoscape";
import type { Card } from "../../core/overview/picture.ts";

/** Cytoscape draws whatever it finds here under a node's image URL, and loads the URL only if it finds nothing. */
type ImageCache = Record<string, { image: ImageBitmap & { complete: true } }>;

/**
 * The painted cards of one graph. Cytoscape's own way in is a URL, but encoding each card as a PNG, hashing that and
 * decoding it again slows every change of mode, and its cache never forgets one. So this fills the cache itself.
 */
export class Gallery {
  private readonly cache: ImageCache = {};
  private readonly latest = new WeakMap<Card, { look: string; name: string }>();
  private count = 0;

  constructor(cy: Core) {
    (cy as Core & { renderer(): { imageCache: ImageCache } }).renderer().imageCache = this.cache;
  }

  /** What stands for the card's URL. It is painted again only if its `look` has changed. */
  nameOf(card: Card, look: string, paint: () => ImageBitmap): string {
    const known = this.latest.get(card);
    if (known?.look === look && known.name in this.cache) return known.name;
    const name = `card-${this.count++}`;
    this.cache[name] = { image: Object.assign(paint(), { complete: true as const }) };
    this.latest.set(card, { look, name });
    return name;
  }

  keepOnly(names: readonly string[]): void {
    const kept = new Set(names);
    for (const [name, { image }] of Object.entries(this.cache)) {
      if (kept.has(name)) continue;
      image.close();
      delete this.cache[name];
    }
  }
}
