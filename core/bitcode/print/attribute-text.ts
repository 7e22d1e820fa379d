import { cached } from "../../module/cached.ts";
import { quotedText } from "../../module/spelling.ts";
import type { Attribute } from "../../module/view/view.ts";

function attributeText({ name, isString, value, type }: Attribute, isInGroup: boolean): string {
  // LLVM escapes nothing in a key. We do where it could not read the text back.
  if (isString)
    return (
      (/["\\\p{Cc}\p{Surrogate}]/u.test(name) ? quotedText(name) : `"${name}"`) + (value && `=${quotedText(value)}`)
    );
  if (isInGroup && (name === "align" || name === "alignstack")) return `${name}=${value}`;
  if (name === "align") return `align ${value}`;
  return type || value ? `${name}(${type?.text ?? value})` : name;
}

const [inLine, inGroup] = [false, true].map((isInGroup) =>
  cached((attributes: readonly Attribute[]) =>
    attributes.map((attribute) => ` ${attributeText(attribute, isInGroup)}`).join(""),
  ),
);

/** Each has a space before it. */
export function attributesText(attributes: readonly Attribute[] | undefined, isInGroup = false): string {
  return attributes?.length ? (isInGroup ? inGroup : inLine)(attributes) : "";
}

/** The line that sums up a function's built-in attributes, if it has any. */
export const attributeComment: (attributes: readonly Attribute[]) => string = cached((attributes) => {
  const text = inGroup(attributes.filter(({ isString }) => !isString));
  return text && `; Function Attrs:${text}\n`;
});
