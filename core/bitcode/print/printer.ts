import type { Bitcode } from "../bitcode.ts";
import { AttributeText } from "./attribute-text.ts";
import type { Dialect } from "./dialect.ts";
import { MetadataText } from "./metadata-text.ts";
import type { Types } from "./type-text.ts";
import { Values } from "./values.ts";

/** What one printing, of a module or of a symbol, has spelled and numbered so far. */
export interface Printer {
  readonly bitcode: Bitcode;
  readonly dialect: Dialect;
  readonly types: Types;
  readonly values: Values;
  readonly attributes: AttributeText;
  readonly metadata: MetadataText;
}

export function newPrinter(bitcode: Bitcode, dialect: Dialect, types: Types, extent: "module" | "symbol"): Printer {
  const values = new Values(bitcode, dialect, types);
  const attributes = new AttributeText(bitcode, dialect, types);
  return { bitcode, dialect, types, values, attributes, metadata: new MetadataText(values, extent === "module") };
}
