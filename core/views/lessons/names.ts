import type { ImageId } from "../../explain/copies.ts";
import type { SymbolId } from "../../module/module.ts";
import type { Split } from "../../split/split.ts";
import { findImage, findSymbol } from "../selection.ts";

function missing(what: string): never {
  throw new Error(`The lesson names ${what}, which its program does not have.`);
}

export function symbolOf({ module }: Split, name: string): SymbolId {
  return findSymbol(module, name) ?? missing(`the symbol ${name}`);
}

export function imageOf(split: Split, name: string): ImageId {
  return findImage(split, name) ?? missing(`the image of ${name}`);
}
