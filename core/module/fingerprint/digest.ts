import type { SymbolId } from "../module.ts";

/**
 * 128 bits that stand for a piece of code with its symbols left open. The hash knows a symbol only by its place in
 * `mentions`, so it tells `f(x, x)` from `f(x, y)`, but not from `g(y, y)`.
 */
export interface Digest {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
  /** Each once, in order of appearance. */
  readonly mentions: readonly SymbolId[];
}

const NO_MENTIONS: readonly SymbolId[] = [];
const [K1, K2, K3, K4] = [0x239b961b, 0xab0e9789 | 0, 0x38b34ae5, 0xa1e38b93 | 0];

const rotated = (word: number, by: number): number => (word << by) | (word >>> (32 - by));
const stirred = (word: number, before: number, by: number, after: number): number =>
  Math.imul(rotated(Math.imul(word, before), by), after);

/**
 * Mixes four words at a time, by the round of 128-bit MurmurHash3. A large library has millions of instructions, and
 * the hashes of libraries take bytes: they cost more than decoding it does.
 */
export class Digester {
  private readonly state = new Int32Array(4);
  private places: Map<SymbolId, number> | undefined;

  words(a: number, b = 0, c = 0, d = 0): this {
    const { state } = this;
    state[0] = Math.imul(rotated(state[0] ^ stirred(a, K1, 15, K2), 19) + state[1], 5) + 0x561ccd1b;
    state[1] = Math.imul(rotated(state[1] ^ stirred(b, K2, 16, K3), 17) + state[2], 5) + 0x0bcaa747;
    state[2] = Math.imul(rotated(state[2] ^ stirred(c, K3, 17, K4), 15) + state[3], 5) + (0x96cd1c35 | 0);
    state[3] = Math.imul(rotated(state[3] ^ stirred(d, K4, 18, K1), 13) + state[0], 5) + 0x32ac3b17;
    return this;
  }

  list(words: ArrayLike<number>): this {
    this.words(words.length);
    for (let at = 0; at < words.length; at += 4) this.words(words[at], words[at + 1], words[at + 2], words[at + 3]);
    return this;
  }

  text(text: string): this {
    const pair = (at: number): number => text.charCodeAt(at) | (text.charCodeAt(at + 1) << 16);
    this.words(text.length);
    for (let at = 0; at < text.length; at += 8) this.words(pair(at), pair(at + 2), pair(at + 4), pair(at + 6));
    return this;
  }

  mention(symbol: SymbolId): this {
    const places = (this.places ??= new Map<SymbolId, number>());
    if (!places.has(symbol)) places.set(symbol, places.size);
    return this.words(places.get(symbol)!);
  }

  /** Its mentions become this one's. */
  part({ a, b, c, d, mentions }: Digest): this {
    this.words(a, b, c, d);
    for (let at = 0; at < mentions.length; at++) this.mention(mentions[at]);
    return this;
  }

  /** For parts whose order means nothing. */
  parts(digests: readonly Digest[]): this {
    this.words(digests.length);
    for (const digest of digests.toSorted(compareDigests)) this.part(digest);
    return this;
  }

  finish(): Digest {
    // Three more rounds carry the last words to all four lanes.
    const { state } = this.words(0).words(0).words(0);
    const mentions = this.places ? [...this.places.keys()] : NO_MENTIONS;
    return { a: state[0], b: state[1], c: state[2], d: state[3], mentions };
  }
}

export const compareDigests = (x: Digest, y: Digest): number => x.a - y.a || x.b - y.b || x.c - y.c || x.d - y.d;

export const digestOfText = (text: string): Digest => new Digester().text(text).finish();

export function hexOf({ a, b, c, d }: Digest): string {
  return [a, b, c, d].map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

/** Stands for a part that leads back to its whole. */
export const BLANK = digestOfText("");
