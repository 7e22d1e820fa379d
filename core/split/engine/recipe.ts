import type { SymbolId } from "../../module/module.ts";
import type { ImagePart } from "../../module/plan.ts";
import type { PropertySet } from "../split.ts";
import type { Cut } from "./cut.ts";
import type { Piece } from "./draft.ts";
import type { Engine } from "./engine.ts";
import type { Edges } from "./walk.ts";

/** What a tool does with the engine. */
export interface Recipe {
  readonly engine: Engine;
  /** Makes the images of one category. It runs again whenever a trace is wanted. */
  cut(category: number): Cut[];
  /** The rule by which `cut` follows indirect calls, if it does. */
  readonly candidates?: Edges["candidates"];
  /** Without a sweep, all that an image does not define stays in it as a declaration. */
  readonly keepsDeclarations?: (symbol: SymbolId) => boolean;
  readonly prunesDebugInfo?: (cut: Cut) => boolean;
  readonly isSwept?: boolean;
  /** Orders the symbols of each kind, where the tool changes the order of the input. */
  readonly rankOf?: (symbol: SymbolId, piece: Piece) => number;
  /** By default `_3`, or `_esimd_3`. */
  suffix?(category: number): string;
  namedMetadata?(cut: Cut, piece: Piece): ImagePart["namedMetadata"];
  properties?(cut: Cut): PropertySet[];
  /** The set of `properties` that states the image's requirements, if the tool writes one. */
  deviceRequirements?(cut: Cut): PropertySet[];
}
