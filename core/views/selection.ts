import { copiesOf, type ImageId } from "../explain/copies.ts";
import { duplicateWithId } from "../explain/duplicates/duplicates.ts";
import type { Module, SymbolId } from "../module/module.ts";
import { labelText } from "../names/labels.ts";
import { lastingName, symbolOfLastingName } from "../names/lasting-name.ts";
import { symbolsCalled } from "../names/look-up.ts";
import { namesOf } from "../names/names.ts";
import type { Image, Split } from "../split/split.ts";
import { selectedImage, type Selection } from "./choices.ts";
import { selectionOf } from "./duplicates.ts";
import { featureSelection } from "./features.ts";
import type { Session } from "./session.ts";

/** A selection by name, which outlasts the ids of symbols. */
export interface NamedSelection {
  readonly symbol?: string;
  /** One member of the selected family. */
  readonly family?: string;
  /** The id of a row of Duplicates. */
  readonly duplicate?: string;
  /** The device feature whose kernels are selected. */
  readonly feature?: string;
  /** The end of the image's file name, such as `3` or `esimd_3`. */
  readonly image?: string;
}

const imageName = ({ suffix }: Image): string => suffix.replace(/^[_.]/, "");

export function nameSelection({ module, split }: Session, selection: Selection | undefined): NamedSelection {
  const image = selectedImage(selection);
  const group = selection?.kind === "group" ? selection : undefined;
  return {
    symbol: selection?.kind === "symbol" ? lastingName(module, selection.symbol) : undefined,
    family: group && !group.duplicate && !group.feature ? lastingName(module, group.symbols[0]) : undefined,
    duplicate: group?.duplicate,
    feature: group?.feature && group.label,
    image: image === undefined ? undefined : imageName(split.images[image]),
  };
}

/** A link that is written by hand may give the short name that the page shows. */
export function findSymbol(module: Module, name: string): SymbolId | undefined {
  const exact = symbolOfLastingName(module, name);
  const found = exact === undefined ? symbolsCalled(module, name) : [exact];
  return found.length === 1 ? found[0] : undefined;
}

/** By its own name, or else the first that defines the symbol of this name. */
export function findImage(split: Split, name: string): number | undefined {
  const index = split.images.findIndex((image) => imageName(image) === name);
  if (index >= 0) return index;
  const symbol = findSymbol(split.module, name);
  return symbol === undefined ? undefined : copiesOf(split).imagesOf(symbol).at(0);
}

/** Whether an image defines or declares a symbol. */
export function hasSymbol({ images }: Split, image: ImageId, symbol: SymbolId): boolean {
  return images[image].definitions.includes(symbol) || images[image].declarations.includes(symbol);
}

export function findSelection(session: Session, named: NamedSelection): Selection | undefined {
  const { module, split } = session;
  if (named.feature !== undefined) return featureSelection(session, named.feature);
  const row = named.duplicate === undefined ? undefined : duplicateWithId(split, named.duplicate);
  if (row) return selectionOf(row);
  const name = named.symbol ?? named.family;
  const symbol = name === undefined ? undefined : findSymbol(module, name);
  const image = named.image === undefined ? undefined : findImage(split, named.image);
  if (symbol === undefined) return image === undefined ? undefined : { kind: "image", image };
  if (named.symbol !== undefined)
    return {
      kind: "symbol",
      symbol,
      image: image !== undefined && hasSymbol(split, image, symbol) ? image : undefined,
    };
  const { label, members } = namesOf(module).family(symbol);
  return { kind: "group", label: labelText(label), symbols: members, folded: [] };
}

/** A selection in terms that outlast its split. Images are numbered anew, so one goes by its entry points. */
interface Bookmark {
  readonly selection: Selection;
  readonly names: NamedSelection;
  readonly entryPoints: readonly string[];
}

export function bookmarkOf(session: Session, selection: Selection): Bookmark {
  const entryPoints = session.split.images[selectedImage(selection) ?? -1]?.entryPoints ?? [];
  return {
    selection,
    names: { ...nameSelection(session, selection), image: undefined },
    entryPoints: entryPoints.map((entryPoint) => lastingName(session.module, entryPoint)),
  };
}

/**
 * The selection in another split. An image gives way to the first that has one of its entry points and, if a symbol
 * is selected in it, that symbol too. After an edit, symbols have other ids and are found by name.
 */
export function selectionAt(session: Session, bookmark: Bookmark, isEdited: boolean): Selection | undefined {
  const { module, split } = session;
  const found = isEdited || bookmark.names.duplicate ? findSelection(session, bookmark.names) : bookmark.selection;
  if (found?.kind === "group") return found;
  const successors = new Set(
    bookmark.entryPoints.flatMap((name) => {
      const entryPoint = findSymbol(module, name);
      return entryPoint === undefined ? [] : [...copiesOf(split).imagesOf(entryPoint)];
    }),
  );
  if (found?.kind === "symbol")
    return { ...found, image: [...successors].find((image) => hasSymbol(split, image, found.symbol)) };
  const [image] = successors;
  return image === undefined ? undefined : { kind: "image", image };
}
