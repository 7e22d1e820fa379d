import { BodyCode, TypeCode } from "../codes.ts";
import { Space } from "../schema.ts";
import type { RecordId } from "../stream/records.ts";
import { conventionText, fastMathFlags } from "./keywords.ts";
import type { Operands } from "./operands.ts";
import { commaList, quoted } from "./spelling.ts";
import type { Type } from "./type-text.ts";

/** The bits around a call's convention. */
const enum CallFlag {
  Tail = 1,
  MustTail = 1 << 14,
  NoTail = 1 << 16,
  HasFastMath = 1 << 17,
}

const CONVENTION_MASK = 1023;
const BUNDLED_METADATA = 0x80000000;

/** What a long instruction goes on after. */
export const CONTINUATION = "\n          ";

/** A call, invoke or callbr. `bundles` are the records that came before it. */
export function callText(code: BodyCode, operands: Operands, bundles: readonly RecordId[]): string {
  const { attributes, dialect } = operands.printer;
  const list = operands.literal();
  const flags = operands.literal();
  let opening: string;
  let closing = "";
  if (code === BodyCode.Invoke) {
    opening = "invoke";
    closing = `${CONTINUATION}to ${operands.successor()} unwind ${operands.successor()}`;
  } else if (code === BodyCode.CallBranch) {
    opening = "callbr";
    closing = `${CONTINUATION}to ${operands.successor()} [${commaList(operands.literal(), () => operands.successor())}]`;
  } else {
    const tail =
      flags & CallFlag.MustTail
        ? "musttail "
        : flags & CallFlag.NoTail
          ? "notail "
          : flags & CallFlag.Tail
            ? "tail "
            : "";
    opening = `${tail}call${flags & CallFlag.HasFastMath ? fastMathFlags(operands.literal()) : ""}`;
  }
  opening += conventionText((code === BodyCode.Invoke ? flags : flags >> 1) & CONVENTION_MASK, dialect.version);
  opening += attributes.at(list, 0);

  const signature = operands.type();
  operands.typed();
  const callee = operands.text(operands.lastValue);
  if (operands.lastType.size !== 0 || dialect.programSpace !== 0) opening += ` addrspace(${operands.lastType.size})`;
  let passed = argumentsText(operands, signature, list);
  if (code === BodyCode.Call && flags & CallFlag.MustTail && operands.signature.isMarked)
    passed += passed ? ", ..." : "...";
  operands.result = signature.parts[0];
  const type = signature.isMarked ? signature : operands.result;
  const bundled =
    bundles.length > 0 ? ` [ ${commaList(bundles.length, (index) => bundleText(operands, bundles[index]))} ]` : "";
  return `${opening} ${type.text} ${callee}(${passed})${attributes.reference(list)}${bundled}${closing}`;
}

function argumentsText(operands: Operands, signature: Type, list: number): string {
  let text = "";
  for (let slot = 1; operands.left > 0; slot++) {
    let type = signature.parts[slot];
    let value: string;
    if (slot >= signature.parts.length) {
      operands.typed();
      type = operands.lastType;
      value = operands.text(operands.lastValue);
    } else if (type.code === TypeCode.Metadata) value = operands.metadata(operands.relative());
    else value = type.code === TypeCode.Label ? operands.blockName() : operands.value();
    text += `${slot > 1 ? ", " : ""}${type.text}${operands.printer.attributes.at(list, slot)} ${value}`;
  }
  return text;
}

function bundleText(operands: Operands, bundle: RecordId): string {
  const { records, tables } = operands.printer.bitcode;
  operands.open(bundle);
  const tag = quoted(records.operands(tables[Space.BundleTag][operands.literal()]));
  const inputs: string[] = [];
  while (operands.left > 0) {
    const isMetadata = operands.peek() === BUNDLED_METADATA;
    if (isMetadata) operands.literal();
    inputs.push(isMetadata ? `metadata ${operands.metadata(operands.relative())}` : operands.typed());
  }
  return `${tag}(${inputs.join(", ")})`;
}
