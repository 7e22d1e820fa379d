// Whom the bytes of an image belong to. A function is divided evenly among the kernels that reach it there.

import { cached } from "../../module/cached.ts";
import { NONE, type SymbolId } from "../../module/module.ts";
import { isKernel } from "../../module/symbols.ts";
import { type Bytes, totalOf } from "../../size/bytes.ts";
import { sizesOf } from "../../size/sizes.ts";
import { VisitedSet } from "../../split/engine/visited-set.ts";
import type { Image, Split } from "../../split/split.ts";
import type { ImageId } from "../copies.ts";

/** An entry point's own bytes in one image, with its part of all that it reaches there. */
export interface Share extends Bytes {
  readonly owner: SymbolId;
  readonly image: ImageId;
}

/**
 * By image, in whole bytes. Exported functions share only what no kernel reaches. The rest of an image belongs to
 * nobody: its header, types and declarations, and definitions that no entry point reaches.
 */
export const sharesOf: (split: Split) => readonly (readonly Share[])[] = cached((split) => divideBytes(split));

/** Makes the shares, and tells `onPortion` of each part of a symbol that goes into one. */
export function divideBytes(
  split: Split,
  onPortion?: (owner: SymbolId, symbol: SymbolId, bytes: number) => void,
): Share[][] {
  const { symbols, uses } = split.module;
  /** The image in which a symbol is defined and has yet to be divided. */
  const openIn = new Int32Array(symbols.length).fill(NONE);
  const [code, names, debug, sharers, served] = Array.from({ length: 5 }, () => new Float64Array(symbols.length));
  const visited = new VisitedSet(symbols.length);

  function reachedBy(owner: SymbolId, image: ImageId): SymbolId[] {
    const reached = [owner];
    const add = (symbol: SymbolId): void => {
      if (openIn[symbol] !== image || visited.has(symbol)) return;
      visited.add(symbol);
      reached.push(symbol);
    };
    let followed: Set<readonly SymbolId[]> | undefined;
    visited.clear();
    for (const user of reached) {
      for (let use = uses.offsets[user]; use < uses.offsets[user + 1]; use++) add(uses.targets[use]);
      if (symbols[user].indirectCalls.length === 0) continue;
      for (const { callees } of split.possibleCalls(user)) {
        if (!followed?.has(callees)) callees.forEach(add);
        (followed ??= new Set()).add(callees);
      }
    }
    return reached;
  }

  // Each owner walks twice, since the lists of all would not fit in memory.
  function divideAmong(owners: readonly SymbolId[], image: ImageId): Share[] {
    for (const owner of owners) openIn[owner] = NONE;
    const only = owners.length === 1 ? reachedBy(owners[0], image) : undefined;
    for (const owner of owners) for (const symbol of only ?? reachedBy(owner, image)) sharers[symbol]++;
    return owners.map((owner) => {
      const share = { owner, image, code: 0, names: 0, debug: 0 };
      for (const symbol of only ?? reachedBy(owner, image)) {
        const [turn, count] = [served[symbol]++, sharers[symbol]];
        const before = totalOf(share);
        share.code += portion(code[symbol], turn, count);
        share.names += portion(names[symbol], turn, count);
        share.debug += portion(debug[symbol], turn, count);
        onPortion?.(owner, symbol, totalOf(share) - before);
        if (turn + 1 === count) openIn[symbol] = NONE;
      }
      return share;
    });
  }

  return split.images.map(({ definitions, entryPoints, file }: Image, image) => {
    if (file?.bfloat16Library) return [];
    const kernels: SymbolId[] = [];
    sizesOf(split).images[image].definitions.forEach((bytes, index) => {
      const symbol = definitions[index];
      if (symbol !== definitions[index - 1]) {
        code[symbol] = names[symbol] = debug[symbol] = sharers[symbol] = served[symbol] = 0;
        openIn[symbol] = image;
        if (isKernel(symbols[symbol])) kernels.push(symbol);
      }
      code[symbol] += bytes.code;
      names[symbol] += bytes.names;
      debug[symbol] += bytes.debug;
    });
    const shares = divideAmong(kernels, image);
    const exported = [...new Set(entryPoints)].filter((symbol) => openIn[symbol] === image);
    return exported.length > 0 ? [...shares, ...divideAmong(exported, image)] : shares;
  });
}

/** The portions of all turns add up, and the odd bytes are spread over them. */
function portion(bytes: number, turn: number, count: number): number {
  return Math.floor((bytes * (turn + 1)) / count) - Math.floor((bytes * turn) / count);
}
