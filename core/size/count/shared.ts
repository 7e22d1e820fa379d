import { encodeName } from "../../module/name-bytes.ts";
import type { Bytes } from "../bytes.ts";

/** SPIR-V is made of 32-bit words, and all counts in this folder are in words. */
export const WORD = 4;

/** A string ends in a zero byte and is padded to whole words. */
export function stringWords(text: string): number {
  return 1 + ((/[^ -~]/.test(text) ? encodeName(text) : text).length >> 2);
}

/** An index into `SharedItems`. The numbers depend on the order of counting; no size does. */
export type SharedId = number;

/** `data` is code too, but goes to the variable whose initializer needs it. */
export type ByteKind = keyof Bytes | "data";

/** Something that an image holds once, however many of its symbols need it: a type, a constant, a debug node. */
export interface SharedItem {
  readonly part: ByteKind;
  readonly words: number;
  readonly needs: readonly SharedId[];
}

/** What a symbol adds to any image that holds it. */
export interface Cost {
  readonly own: Bytes;
  readonly needs: readonly SharedId[];
}

export const item = (part: ByteKind, words: number, ...needs: SharedId[]): SharedItem => ({ part, words, needs });

const UNDESCRIBED = item("code", 0);

export class SharedItems {
  readonly all: SharedItem[] = [];
  /** By item: the number of a `Tally`. That is quicker than a set in each. */
  readonly lastNeededBy: number[] = [];
  tallyCount = 0;
  private readonly pending: (() => void)[] = [];

  add(shared: SharedItem): SharedId {
    this.lastNeededBy.push(0);
    return this.all.push(shared) - 1;
  }

  /** Gives one item for each key. Items are described from a queue, since they may nest deeply or form cycles. */
  oncePer<Key>(describe: (key: Key) => SharedItem): (key: Key) => SharedId {
    const ids = new Map<Key, SharedId>();
    const { all, pending } = this;
    const addFor = (key: Key): SharedId => {
      const id = this.add(UNDESCRIBED);
      ids.set(key, id);
      if (pending.push(() => (all[id] = describe(key))) > 1) return id;
      try {
        for (const step of pending) step();
      } finally {
        pending.length = 0;
      }
      return id;
    };
    return (key) => ids.get(key) ?? addFor(key);
  }
}

/** Adds up the words of one symbol. */
export class Tally {
  code = 0;
  names = 0;
  debug = 0;
  private readonly needs: SharedId[] = [];
  private readonly number: number;

  constructor(private readonly shared: SharedItems) {
    this.number = ++shared.tallyCount;
  }

  need(id: SharedId): void {
    const { lastNeededBy } = this.shared;
    if (lastNeededBy[id] === this.number) return;
    lastNeededBy[id] = this.number;
    this.needs.push(id);
  }

  /** `OpName`. */
  name(text: string): void {
    if (text !== "") this.names += 2 + stringWords(text);
  }

  cost(): Cost {
    return {
      own: { code: WORD * this.code, names: WORD * this.names, debug: WORD * this.debug },
      needs: this.needs,
    };
  }
}
