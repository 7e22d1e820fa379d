import { copiesOf } from "../explain/copies.ts";
import type { Module, SymbolId } from "../module/module.ts";
import { symbolNamed } from "../module/symbols.ts";
import { symbolsCalled } from "../names/look-up.ts";
import { namesOf } from "../names/names.ts";
import type { Image, Split } from "../split/split.ts";
import { selectedImage, type Selection } from "./choices.ts";
import type { Session } from "./session.ts";

/** A selection by name, which outlasts the ids of symbols. */
export interface NamedSelection {
  readonly symbol?: string;
  /** One member of the selected family. */
  readonly family?: string;
  /** The end of the image's file name, such as `3` or `esimd_3`. */
  readonly image?: string;
}

const imageName = ({ suffix }: Image): string => suffix.replace(/^[_.]/, "");

export function nameSelection({ module, split }: Session, selection: Selection | undefined): NamedSelection {
  // A numbered symbol has no name, and goes by its place among the symbols.
  const nameOf = (symbol: number): string => module.symbols[symbol].name || `@${symbol}`;
  const image = split.images.at(selectedImage(selection) ?? Infinity);
  return {
    symbol: selection?.kind === "symbol" ? nameOf(selection.symbol) : undefined,
    family: selection?.kind === "group" ? nameOf(selection.symbols[0]) : undefined,
    image: image && imageName(image),
  };
}

/** A link that is written by hand may give the short name that the page shows. */
export function findSymbol(module: Module, name: string): SymbolId | undefined {
  const place = Number(/^@(\d+)$/.exec(name)?.[1]);
  const found = module.symbols[place] ? [symbolNamed(module, name) ?? place] : symbolsCalled(module, name);
  return found.length === 1 ? found[0] : undefined;
}

/** By its own name, or else the first that defines the symbol of this name. */
export function findImage(split: Split, name: string): number | undefined {
  const index = split.images.findIndex((image) => imageName(image) === name);
  if (index >= 0) return index;
  const symbol = findSymbol(split.module, name);
  return symbol === undefined ? undefined : copiesOf(split).imagesOf(symbol).at(0);
}

export function findSelection({ module, split }: Session, named: NamedSelection): Selection | undefined {
  const name = named.symbol ?? named.family;
  const symbol = name === undefined ? undefined : findSymbol(module, name);
  const image = named.image === undefined ? undefined : findImage(split, named.image);
  if (symbol === undefined) return image === undefined ? undefined : { kind: "image", image };
  if (named.symbol !== undefined) return { kind: "symbol", symbol, image };
  const { label, members } = namesOf(module).family(symbol);
  return { kind: "group", label: label.scope + label.name, symbols: members, folded: [] };
}

/** A selection in terms that outlast an edit. Images are numbered anew, so one goes by its entry points. */
interface Landmark extends Omit<NamedSelection, "image"> {
  readonly entryPoints: readonly string[];
}

export function landmarkOf(session: Session, selection: Selection): Landmark {
  const { symbol, family } = nameSelection(session, selection);
  const entryPoints = session.split.images[selectedImage(selection) ?? -1]?.entryPoints ?? [];
  return { symbol, family, entryPoints: entryPoints.map((entryPoint) => session.module.symbols[entryPoint].name) };
}

export function selectionAt(session: Session, { entryPoints, ...named }: Landmark): Selection | undefined {
  const { imagesOf } = copiesOf(session.split);
  const survivors = entryPoints.flatMap((name) => symbolNamed(session.module, name) ?? []);
  const image = survivors.map((symbol) => imagesOf(symbol).at(0)).find((holder) => holder !== undefined);
  const found = findSelection(session, named);
  if (found?.kind === "symbol" && image !== undefined && imagesOf(found.symbol).includes(image))
    return { ...found, image };
  return found ?? (image === undefined ? undefined : { kind: "image", image });
}
