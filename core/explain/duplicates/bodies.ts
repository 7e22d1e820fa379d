// The definitions that a split ships, sorted by what they have in common.

import { UnitedImage } from "../../files/united-image.ts";
import { cached, remembered } from "../../module/cached.ts";
import type { Located } from "../../module/fingerprint/differ.ts";
import { fingerprintOf, isMutable } from "../../module/fingerprint/fingerprint.ts";
import { gather, groupBy } from "../../module/group-by.ts";
import type { Module, SymbolId } from "../../module/module.ts";
import { isIntrinsic, isLocal, symbolsWhere, withoutNumber } from "../../module/symbols.ts";
import { sizesOf } from "../../size/sizes.ts";
import type { Split } from "../../split/split.ts";
import { routesTo } from "../reach.ts";
import type { Definition } from "./duplicate.ts";

export interface Shipped {
  readonly byImage: readonly (readonly Definition[])[];
  /** For each body, the copies of each symbol that has it. The very first is the one that a link would keep. */
  readonly bodies: readonly (readonly (readonly Definition[])[])[];
  /** All that have the body of a definition. */
  readonly alike: (definition: Definition) => readonly Definition[];
  readonly definitionsOf: (symbol: SymbolId) => readonly Definition[];
}

/** Where every image holds every variable there are millions of definitions, so little is done for each. */
export const shippedIn: (split: Split) => Shipped = cached((split) => {
  const { module, images } = split;
  const bySymbol = module.symbols.map((): Definition[] => []);
  const counts = module.symbols.map(({ name }) => !isIntrinsic(name));
  const byImage = sizesOf(split).images.map((sizes, image) => {
    const { definitions, file } = images[image];
    return sizes.definitions.map((bytes, place) => {
      const definition = { image, place, symbol: definitions[place], bytes };
      // The runtime takes only one of the bfloat16 libraries, and the user wrote neither.
      if (counts[definition.symbol] && !file?.bfloat16Library) bySymbol[definition.symbol].push(definition);
      return definition;
    });
  });
  const held = bySymbol.filter(({ length }) => length > 0);
  const sameCopies = images.some((image) => image instanceof UnitedImage)
    ? held.flatMap((copies) => gather(copies, (copy) => bodyOf(split, copy)))
    : held;
  const byBody = groupBy(sameCopies, ([first]) => bodyOf(split, first));
  const allWith = remembered((body: string) => byBody.get(body)?.flat() ?? []);
  return {
    byImage,
    bodies: [...byBody.values()],
    alike: (definition) => allWith(bodyOf(split, definition)),
    definitionsOf: (symbol) => bySymbol[symbol],
  };
});

const ownIdsOf = cached(
  ({ member, own }: UnitedImage) => new Map(Array.from(own.definitions, (id) => [member.ids[id], id])),
);

/** The split's module may be a union of several files. */
export function inItsFile({ module, images }: Split, { image, symbol }: Definition): Located {
  const united = images[image];
  return united instanceof UnitedImage
    ? { module: united.member.module, id: ownIdsOf(united).get(symbol)! }
    : { module: module.original ?? module, id: symbol };
}

const usersOfState = cached((module: Module) => {
  const state = symbolsWhere(module, (symbol) => symbol.isDefined && isMutable(symbol));
  return routesTo(module, state);
});

/**
 * A union has one symbol for each name, but the files that it unites may each have another body for it. So the file's
 * own fingerprint counts. Only the union's tells the local variables of two files apart.
 */
function bodyOf(split: Split, definition: Definition): string {
  const { module } = split;
  const file = inItsFile(split, definition);
  const own = fingerprintOf(file.module, file.id);
  const needsBoth =
    split.images[definition.image] instanceof UnitedImage && usersOfState(module).has(definition.symbol);
  return needsBoth ? own + fingerprintOf(module, definition.symbol) : own;
}

/** How far the optimizer may move a function's size when it specializes it for the calls of one source. */
const SPECIALIZED = 0.25;

/** Equal bodies show that a definition is in a header. A function of that name and about that size is taken to be the same one. */
const namesakesIn = cached((split: Split) => {
  const { symbols } = split.module;
  const { alike, definitionsOf } = shippedIn(split);
  const locals = symbolsWhere(
    split.module,
    ({ name, linkage }, id) => !!name && isLocal(linkage) && definitionsOf(id).length > 0,
  );
  const isNear = (first: SymbolId, other: SymbolId): boolean => {
    const { kind, instructionCount } = symbols[first];
    return (
      kind === "function" &&
      Math.abs(symbols[other].instructionCount - instructionCount) <= SPECIALIZED * instructionCount
    );
  };
  const namesakes = new Map<SymbolId, readonly SymbolId[]>();
  for (const named of gather(locals, (id) => withoutNumber(symbols[id].name))) {
    const sets = gather(named, (id) => alike(definitionsOf(id)[0]));
    for (const set of sets.toSorted((a, b) => b.length - a.length)) {
      if (set.length < 2 || namesakes.has(set[0])) continue;
      const joining = sets.filter((other) => other === set || (!namesakes.has(other[0]) && isNear(set[0], other[0])));
      const all = joining.flat().sort((a, b) => a - b);
      for (const id of all) namesakes.set(id, all);
    }
  }
  return namesakes;
});

/** The symbols that are one definition of the source, which the linker has numbered `name`, `name.1` and so on. */
export function namesakesOf(split: Split, symbol: SymbolId): readonly SymbolId[] {
  return namesakesIn(split).get(symbol) ?? [symbol];
}
