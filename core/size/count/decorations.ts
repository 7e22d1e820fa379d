import { cached } from "../../module/cached.ts";
import { sumOf } from "../../module/sum.ts";
import { isNode } from "../../module/view/nodes.ts";
import type { Attachment, Attribute, Attributes, Item } from "../../module/view/view.ts";
import { stringWords } from "./shared.ts";

/** `OpDecorate`, its target and the kind of decoration. A value is one word more. */
export const DECORATION = 3;

/** The decoration `LinkageAttributes`. */
export const linkageWords = (name: string): number => DECORATION + stringWords(name) + 1;

const DECORATED = new Set(
  "byval sret noalias nocapture readonly readnone zeroext signext align dereferenceable".split(" "),
);

const isDecorated = ({ name, value }: Attribute): boolean =>
  DECORATED.has(name) || (name === "captures" && value === "none");

/** The attributes of a function's parameters and result. */
export const attributeWords: (attributes: Attributes) => number = cached(({ parameters, result }) => {
  const decorated = [...parameters.flat().filter(isDecorated), ...result.filter(({ name }) => name.endsWith("ext"))];
  return decorated.length * (DECORATION + 1);
});

const operandWords = (operand: Item): number =>
  typeof operand === "object" && operand?.kind === "string" ? stringWords(operand.text) : 1;

/** `!spirv.Decorations` lists decorations as SPIR-V has them: the kind, and then the values. */
export function statedDecorationWords(attachments: readonly Attachment[]): number {
  const list = attachments.find(({ kind }) => kind === "spirv.Decorations")?.node;
  return list ? sumOf(list.items().filter(isNode), (decoration) => 2 + sumOf(decoration.items(), operandWords)) : 0;
}
