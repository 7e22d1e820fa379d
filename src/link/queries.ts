import { copiesOf } from "../../core/explain/copies.ts";
import type { Module, SymbolId } from "../../core/module/module.ts";
import { symbolNamed } from "../../core/module/symbols.ts";
import { symbolsCalled } from "../../core/names/look-up.ts";
import { namesOf } from "../../core/names/names.ts";
import type { Image, Split } from "../../core/split/split.ts";
import { type Selection, selectedImage } from "../state/choices.ts";
import type { Session } from "../worker/session.ts";
import type { NamedSelection } from "./link.ts";
import { MOST_UNPACKED_BYTES } from "./packing.ts";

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

/** The device code alone, linked, without the host code that its files may hold. */
export function shareableCode({ opened: { module, inputs } }: Session): Blob | "not one module" | "too large" {
  if (inputs[0] !== module) return "not one module";
  return module.bytes.length > MOST_UNPACKED_BYTES ? "too large" : new Blob([module.bytes as BlobPart]);
}
