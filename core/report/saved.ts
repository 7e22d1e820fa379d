// What a report holds of one build. shape.ts says how it is stored.

import type { ShippedFiles } from "../files/finished/finished.ts";
import type { Check, FinishedImages, Opened } from "../files/opened.ts";
import type { Metadata } from "../module/metadata.ts";
import type { Index, SymbolId } from "../module/module.ts";
import type { Use } from "../module/uses.ts";
import type { Bfloat16Kind } from "../split/sycl/library-images.ts";
import type { Sent } from "../views/sent.ts";
import type { SavedFacts } from "./facts.ts";

export interface SavedIndex extends Omit<Index, "uses" | "attachments" | "namedMetadata" | keyof SavedFacts> {
  /** By symbol. */
  readonly uses: readonly (readonly Use[])[];
  readonly attachments: ReadonlyMap<string, ReadonlyMap<SymbolId, readonly Metadata[]>>;
  readonly namedMetadata: ReadonlyMap<string, readonly Metadata[]>;
}

export interface SavedModule {
  readonly index: SavedIndex;
  readonly facts: SavedFacts;
}

export interface SavedImage extends Omit<ShippedFiles, "code"> {
  readonly code: SavedModule;
}

export interface SavedBuild
  extends Omit<Sent, "hasBase">, Pick<Opened, "title" | "notes" | "target" | "inputCount" | "kind"> {
  /** The linked module, or those that are split separately. */
  readonly inputs: readonly SavedModule[];
  /** The facts of their union. The union itself is made again. */
  readonly united?: SavedFacts;
  /** Those that were given, by kind. */
  readonly bfloat16Libraries: ReadonlyMap<Bfloat16Kind, SavedModule>;
  readonly finished?: Pick<FinishedImages, "source" | "path"> & {
    readonly isOlder: boolean;
    readonly images: readonly SavedImage[];
    readonly united: SavedFacts;
  };
  /** Of the finished images, under `settings`. */
  readonly check?: Check;
  /** Beside the images under `settings`, where the sender translated them to get exact sizes. */
  readonly measured?: readonly (SavedImage | undefined)[];
}
