import { symbolNamed } from "../../core/module/symbols.ts";
import { namesOf } from "../../core/names/names.ts";
import type { Image } from "../../core/split/split.ts";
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

export function findSelection({ module, split }: Session, named: NamedSelection): Selection | undefined {
  const name = named.symbol ?? named.family ?? "";
  const symbol = symbolNamed(module, name) ?? Number(/^@(\d+)$/.exec(name)?.[1]);
  const index = split.images.findIndex((image) => imageName(image) === named.image);
  const image = index < 0 ? undefined : index;
  if (!module.symbols[symbol]) return image === undefined ? undefined : { kind: "image", image };
  if (named.symbol !== undefined) return { kind: "symbol", symbol, image };
  const { label, members } = namesOf(module).family(symbol);
  return { kind: "group", label: label.scope + label.name, symbols: members, folded: [] };
}

/** The device code alone, linked, without the host code that its files may hold. */
export function shareableCode({ opened: { module, inputs } }: Session): Blob | "not one module" | "too large" {
  if (inputs[0] !== module) return "not one module";
  return module.bytes.length > MOST_UNPACKED_BYTES ? "too large" : new Blob([module.bytes as BlobPart]);
}
