import type { Opened } from "../../core/files/open.ts";
import type { Module, SymbolId } from "../../core/module/module.ts";
import type { Split } from "../../core/split/split.ts";
import type { PageSettings } from "../state/choices.ts";

/** What the page needs to show and select a symbol. */
export interface SymbolRef {
  readonly id: SymbolId;
  /** Short and demangled. */
  readonly label: string;
  /** Shown dimmed before the label, with its `::`; often empty. */
  readonly scope: string;
}

/** What the page needs to show and select an image. */
export interface ImageRef {
  /** Into `Split.images`. */
  readonly index: number;
  /** The number in its file's name. */
  readonly category: number;
  /** The same, with `e` for an ESIMD half, as in the graph. */
  readonly chip: string;
  /** As in the graph: that of its category, or among many images that of its kernel's family. Grey if absent. */
  readonly hue?: number;
  /** Its source file, kernel or category. */
  readonly title: string;
  /** What else sets it apart, such as `fp64` or `ESIMD`. */
  readonly tags: readonly string[];
}

/** The opened code under the choices on the screen. Every query is a plain function of one. */
export interface Session {
  readonly opened: Opened;
  /** With the what-if applied. */
  readonly split: Split;
  /** Without the what-if: what the downloads hold. */
  readonly realSplit: Split;
  /** That of `split`. A what-if keeps the ids of symbols. */
  readonly module: Module;
  /** The same code and what-if under other settings. Recent splits are kept. */
  splitWith(changes: Partial<PageSettings>): Split;
  symbolRef(symbol: SymbolId): SymbolRef;
  imageRef(image: number): ImageRef;
}
