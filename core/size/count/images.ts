import { cached } from "../../module/cached.ts";
import { gather } from "../../module/group-by.ts";
import { type Module, NONE, type SymbolId } from "../../module/module.ts";
import { isKernel, isLocal } from "../../module/symbols.ts";
import type { Image } from "../../split/split.ts";
import { type Bytes, type Contents, sumOfBytes } from "../bytes.ts";
import { calleeOf } from "./calls.ts";
import { FIXED_WORDS } from "./preamble.ts";
import { type ByteKind, type SharedId, type SharedItem, WORD } from "./shared.ts";
import { costsOf } from "./symbols.ts";

export type CountedImage = Pick<Image, "definitions" | "declarations" | "definitionLinkages">;

type Words = Record<ByteKind, number>;

const noWords = (): Words => ({ code: 0, data: 0, names: 0, debug: 0 });

/** Adds up shared items, each once. */
class SharedSum {
  /** By item: the number of the sum that has it. */
  private readonly heldBy: Uint32Array;
  private readonly pending: (readonly SharedId[])[] = [];
  private base = 0;
  private current = 0;

  constructor(private readonly shared: readonly SharedItem[]) {
    this.heldBy = new Uint32Array(shared.length);
  }

  /** Starts with items that the next sums all have, and gives their words. */
  startBase(needs: readonly SharedId[]): Words {
    this.base = ++this.current;
    const words = noWords();
    this.add(needs, words);
    return words;
  }

  /** Starts again from the base. */
  restart(): void {
    this.current++;
  }

  add(needs: readonly SharedId[], words: Words): void {
    const { heldBy, shared, base, current, pending } = this;
    for (let list: readonly SharedId[] | undefined = needs; list; list = pending.pop()) {
      for (const id of list) {
        if (heldBy[id] === current || heldBy[id] === base) continue;
        heldBy[id] = current;
        const item = shared[id];
        if (item.part === "code") words.code += item.words;
        else words[item.part] += item.words;
        if (item.needs.length > 0) pending.push(item.needs);
      }
    }
  }
}

/** By kernel: `OpEntryPoint` lists each variable that the kernel's code uses (`collectEntryPointInterfaces`). */
const interfaceSizes = cached((module: Module) => {
  const { symbols } = module;
  const { offsets, targets } = module.uses;
  const costs = costsOf(module).symbols;
  const reachedBy = new Int32Array(symbols.length).fill(NONE);
  return Uint32Array.from(symbols, (symbol, kernel) => {
    if (!isKernel(symbol)) return 0;
    let count = 0;
    const functions = [kernel];
    for (const user of functions) {
      for (let use = offsets[user]; use < offsets[user + 1]; use++) {
        const target = targets[use];
        if (reachedBy[target] === kernel) continue;
        reachedBy[target] = kernel;
        const used = symbols[target];
        if (used.kind === "variable") count += Number(costs[target].declaration.own.code > 0);
        else if (used.isDefined) functions.push(target);
        else if (calleeOf(used).kind === "variable") count++;
      }
    }
    return count;
  });
});

/** A symbol's copies nearly always have equal bytes, and then share one object. */
const bytesOfCopies = cached((module: Module) => {
  const costs = costsOf(module).symbols;
  const interfaces = interfaceSizes(module);
  const latest = costs.map(({ definition }) => definition.own);
  return (symbol: SymbolId, isExported: boolean, dataWords: number): Bytes => {
    const { definition, exportBytes } = costs[symbol];
    const { own } = definition;
    const code = own.code + WORD * (dataWords + interfaces[symbol]);
    const names = own.names + (isExported ? exportBytes : 0);
    if (latest[symbol].code !== code || latest[symbol].names !== names)
      latest[symbol] = { code, names, debug: own.debug };
    return latest[symbol];
  };
});

/** What the images of one module hold. Each takes time for its own symbols; a compile unit is summed once for many. */
export function countImages(module: Module, images: readonly CountedImage[]): Contents[] {
  const costs = costsOf(module);
  const sum = new SharedSum(costs.shared);
  const definedBytes = bytesOfCopies(module);
  const unitsOf = images.map(({ definitions }) => {
    const units = new Set(costs.keptUnits);
    for (const symbol of definitions) if (costs.symbols[symbol].unit !== NONE) units.add(costs.symbols[symbol].unit);
    return [...units];
  });

  function count(image: CountedImage, base: Words): Contents {
    const words = { ...base };
    const linkages = image.definitionLinkages?.();
    sum.restart();
    // Variables go first, since one owns the constants of its initializer.
    const dataWords = image.definitions.map((symbol) => {
      const before = words.data;
      if (module.symbols[symbol].kind === "variable") sum.add(costs.symbols[symbol].definition.needs, words);
      const owned = words.data - before;
      words.data = before;
      return owned;
    });
    const definitions: Bytes[] = [];
    image.definitions.forEach((symbol, index) => {
      sum.add(costs.symbols[symbol].definition.needs, words);
      const linkage = linkages?.[index] ?? module.symbols[symbol].linkage;
      if (linkage === "linkonce_odr") sum.add([costs.linkOnce], words);
      definitions.push(definedBytes(symbol, !isLocal(linkage), dataWords[index]));
    });
    const parts = definitions.slice();
    for (const symbol of image.declarations) {
      const { own, needs } = costs.symbols[symbol].declaration;
      sum.add(needs, words);
      parts.push(own);
    }
    parts.push({
      code: WORD * (FIXED_WORDS + words.code + words.data),
      names: WORD * words.names,
      debug: WORD * words.debug,
    });
    return { bytes: sumOfBytes(parts), definitions };
  }

  const contents = Array<Contents>(images.length);
  for (const alike of gather(images.keys(), (index) => unitsOf[index].join())) {
    const base = sum.startBase(unitsOf[alike[0]]);
    for (const index of alike) contents[index] = count(images[index], base);
  }
  return contents;
}
