import type { BitcodeFile } from "../bitcode.ts";
import type { BitcodeView } from "../view/view.ts";
import { AttributeGroups } from "./attribute-text.ts";
import { MetadataText } from "./metadata-text.ts";
import { ValueText } from "./value-text.ts";

/** What one printing, of a module or of a symbol, has spelled and numbered so far. */
export interface Printer extends Pick<BitcodeFile, "bitcode" | "symbols" | "comdats"> {
  readonly view: BitcodeView;
  readonly values: ValueText;
  readonly groups: AttributeGroups;
  readonly metadata: MetadataText;
}

export function newPrinter(file: BitcodeFile, view: BitcodeView, extent: "module" | "symbol"): Printer {
  const values = new ValueText(file, view);
  const metadata = new MetadataText(values, extent === "module");
  return { ...file, view, values, groups: new AttributeGroups(), metadata };
}
