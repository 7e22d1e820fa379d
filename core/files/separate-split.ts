import type { Union } from "../link/union.ts";
import { cached } from "../module/cached.ts";
import type { SymbolId } from "../module/module.ts";
import type { Settings } from "../split/settings.ts";
import { splitModule } from "../split/split-module.ts";
import type { Category, DroppedImage, Image, Notice, PossibleCall, OwnSplit } from "../split/split.ts";
import type { Bfloat16Libraries } from "../split/sycl/library-images.ts";
import { UnitedImage } from "./united-image.ts";

/** Splits each member on its own, as ThinLTO and `-fno-sycl-rdc` do. Images are numbered through, input after input. */
export function splitSeparately(union: Union, settings: Settings, libraries?: Bfloat16Libraries): OwnSplit {
  const { module, members } = union;
  const categories: Category[] = [];
  const images: Image[] = [];
  const dropped: DroppedImage[] = [];
  const calls = new Map<SymbolId, PossibleCall[]>();
  const parts = members.map((member) => {
    const split = splitModule(member.module, settings, libraries);
    const united = (symbols: readonly SymbolId[]): SymbolId[] => symbols.map((id) => member.ids[id]);
    for (const image of split.images) {
      const category = categories.length + image.category;
      images.push(new UnitedImage(member, image, category, image.suffix.replace(/\d+$/, String(category))));
    }
    for (const image of split.dropped ?? [])
      dropped.push({ ...image, category: categories.length + image.category, entryPoints: united(image.entryPoints) });
    for (const { entryPoints, moved = [], ...rest } of split.categories) {
      const keys = Array.from(moved, ([id, key]) => [member.ids[id], key] as const);
      categories.push({ ...rest, entryPoints: united(entryPoints), moved: new Map(keys) });
    }
    const lift = <Own extends Notice>(notice: Own): Own => ({ ...notice, symbols: united(notice.symbols) });
    // Callers share their lists of callees, and must go on doing so.
    const unitedCallees = cached(united);
    member.ids.forEach((caller, id) => {
      for (const { place, callees } of split.possibleCalls(id)) {
        if (!calls.has(caller)) calls.set(caller, []);
        calls.get(caller)!.push({ place, callees: unitedCallees(callees) });
      }
    });
    return { split, lift, esimd: member.ids.filter((_, id) => split.isEsimd(id)) };
  });
  const esimd = new Set(parts.flatMap((part) => [...part.esimd]));
  return {
    kind: "own",
    isWritable: !module.isSaved,
    module,
    settings,
    categories,
    images,
    dropped,
    refusal: parts.flatMap(({ split, lift }) => (split.refusal ? lift(split.refusal) : []))[0],
    isEsimd: (symbol) => esimd.has(symbol),
    possibleCalls: (caller) => calls.get(caller) ?? [],
    warnings: () => parts.flatMap(({ split, lift }) => split.warnings().map(lift)),
    hazards: () => parts.flatMap(({ split, lift }) => split.hazards().map(lift)),
    inMode: (mode) => splitSeparately(union, { ...settings, mode }, libraries),
  };
}
