import type { Bitcode } from "../bitcode.ts";
import type { BitcodeView } from "../view/view.ts";
import { AttributeGroups } from "./attribute-text.ts";
import { MetadataText } from "./metadata-text.ts";
import { ValueText } from "./value-text.ts";

/** What one printing, of a module or of a symbol, has spelled and numbered so far. */
export interface Printer {
  readonly bitcode: Bitcode;
  readonly view: BitcodeView;
  readonly values: ValueText;
  readonly groups: AttributeGroups;
  readonly metadata: MetadataText;
}

export function newPrinter(view: BitcodeView, extent: "module" | "symbol"): Printer {
  const values = new ValueText(view);
  const metadata = new MetadataText(values, extent === "module");
  return { bitcode: view.bitcode, view, values, groups: new AttributeGroups(), metadata };
}
