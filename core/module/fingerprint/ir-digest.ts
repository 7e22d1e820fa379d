// The digest of what one symbol of LLVM IR holds. It is made from the view, so it is the same for text and bitcode.

import { bottomUp, remembered } from "../cached.ts";
import { symbolView } from "../code.ts";
import type { Module, SymbolId } from "../module.ts";
import { isKernel, withoutNumber } from "../symbols.ts";
import { partsOf } from "../view/constants.ts";
import { isNode } from "../view/nodes.ts";
import { FLAGS, isCall } from "../view/operations.ts";
import type { Type } from "../view/types.ts";
import type {
  Attachment,
  Attribute,
  Attributes,
  Body,
  Constant,
  Instruction,
  Item,
  MetadataNode,
  Operation,
  SymbolView,
  Value,
} from "../view/view.ts";
import { BLANK, type Digest, Digester, digestOfText } from "./digest.ts";
import { bindingAttributes, HINT_ATTACHMENTS, HINT_FUNCTIONS, withoutBuildNoise, withoutRandomId } from "./hints.ts";

const NOTHING: readonly never[] = [];
const LOCAL_TAGS = { parameter: 1, block: 2, instruction: 3 };
const HINT = -1;

/** Gives undefined for a symbol that has no view. */
export function irDigester(module: Module): (symbol: SymbolId) => Digest | undefined {
  /** Of the symbol in hand. A constant belongs to one file, whose views all give it the same id. */
  let view: SymbolView;
  const word = remembered(digestOfText);
  const isHintKind = remembered((kind: string) => HINT_ATTACHMENTS.test(kind));
  const isHintFunction = remembered((callee: Value) => {
    return callee.kind === "symbol" && HINT_FUNCTIONS.test(module.symbols[view.idOf(callee)].name);
  });

  // Each access states the type that it reads or steps through, so a typed pointer's own target adds nothing.
  const typeDigest = bottomUp<Type, Digest>(
    ({ kind, parts }) => (kind === "pointer" ? NOTHING : parts),
    ({ kind, size, isMarked, name, numbers }, parts) => {
      const isNamed = kind === "target" || kind === "opaque";
      const digester = new Digester().text(`${kind} ${size} ${isMarked} ${isNamed ? withoutNumber(name) : ""}`);
      for (const part of parts) digester.part(part);
      return digester.list(numbers).finish();
    },
    BLANK,
  );

  function addOperation(digester: Digester, operation: Operation, alignment: number): void {
    const { opcode, type, operands, flags, operator, subject, indexes } = operation;
    const present = (operator ? 1 : 0) | (subject ? 2 : 0) | (indexes.length > 0 ? 4 : 0);
    digester.part(word(opcode)).part(typeDigest(type));
    digester.words(flags & ~(FLAGS.tail | FLAGS.notail), operands.length, present, alignment);
    if (operator) digester.part(word(operator));
    if (subject) digester.part(typeDigest(subject));
    if (indexes.length > 0) digester.list(indexes);
  }

  /** Of a constant, or of metadata. Of a node of debug info, only its kind counts. */
  const itemDigest = bottomUp<Item, Digest>(
    (item) => (isNode(item) ? (item.name ? NOTHING : item.items()) : isConstant(item) ? partsOf(item) : NOTHING),
    (item, parts) => {
      if (item === null || typeof item !== "object") return digestOfText(`${item}`);
      const digester = new Digester().text(item.kind).part(typeDigest(item.type));
      if (item.kind === "symbol") digester.mention(view.idOf(item));
      else if (item.kind === "number") digester.text(`${item.value}`);
      else if (item.kind === "bytes") digester.list(item.bytes);
      else if (item.kind === "expression") addOperation(digester, item, 0);
      else if (item.kind === "string") digester.text(withoutRandomId(item.text));
      else if (item.kind === "node") digester.text(item.name);
      for (const part of parts) digester.part(part);
      return digester.finish();
    },
    BLANK,
  );

  const attributesDigest = remembered(({ own, result, parameters }: Attributes) => {
    const digestOf = (place: number, { name, value, type }: Attribute): Digest => {
      const digester = new Digester().words(place).text(name).text(value);
      return (type ? digester.part(typeDigest(type)) : digester).finish();
    };
    const lists = [own, result, ...parameters].map(bindingAttributes);
    return new Digester().parts(lists.flatMap((list, place) => list.map((one) => digestOf(place, one)))).finish();
  });

  const isBinding = ({ kind }: Attachment): boolean => !isHintKind(kind);
  const digestsOfKind = remembered((kind: string) =>
    remembered((node: MetadataNode) => new Digester().part(word(kind)).part(itemDigest(node)).finish()),
  );
  const attachmentDigest = ({ kind, node }: Attachment): Digest => digestsOfKind(kind)(node);

  function addBody(digester: Digester, { instructions, blocks }: Body): void {
    const isHint = ({ opcode, operands }: Instruction): boolean => opcode === "call" && isHintFunction(operands[0]);
    let count = 0;
    const numbers = instructions.map((instruction) => (isHint(instruction) ? HINT : count++));
    const addOperands = (operands: readonly Value[]): void => {
      for (const operand of operands) {
        if (operand.kind === "instruction") digester.words(LOCAL_TAGS.instruction, numbers[operand.place]);
        else if (operand.kind === "parameter") digester.words(LOCAL_TAGS.parameter, operand.index);
        else if (operand.kind === "block") digester.words(LOCAL_TAGS.block, operand.index);
        else digester.part(itemDigest(operand));
      }
    };
    digester.words(count, blocks.length);
    for (const instruction of instructions) {
      if (numbers[instruction.place] === HINT) continue;
      const { ordering, scope, convention, attributes, bundles, attachments } = instruction;
      addOperation(digester, instruction, instruction.alignment);
      addOperands(instruction.operands);
      if (ordering) digester.part(word(ordering)).part(word(scope));
      if (isCall(instruction)) digester.part(word(convention)).part(attributesDigest(attributes));
      for (const { tag, operands } of bundles) {
        digester.part(word(tag)).words(operands.length);
        addOperands(operands);
      }
      if (attachments.some(isBinding)) digester.parts(attachments.filter(isBinding).map(attachmentDigest));
    }
  }

  return (symbol) => {
    const own = symbolView(module, symbol);
    if (!own) return undefined;
    view = own;
    const digester = new Digester().text(view.convention).part(attributesDigest(view.attributes));
    const initializer = view.initializer();
    const stable = initializer?.kind === "bytes" ? withoutBuildNoise(initializer.bytes) : undefined;
    if (stable !== undefined) return digester.text(stable).finish();

    // The runtime leaves out a kernel's unused arguments by this list. On a function it is only a leftover.
    const counts = (attachment: Attachment): boolean =>
      attachment.kind === "sycl_kernel_omit_args" ? isKernel(module.symbols[symbol]) : isBinding(attachment);
    digester.part(typeDigest(view.type)).parts(view.attachments.filter(counts).map(attachmentDigest));
    const { prefix, prologue, personality } = view.headerData();
    for (const data of [initializer, prefix, prologue, personality]) digester.part(itemDigest(data ?? null));
    const body = view.body();
    if (body) addBody(digester, body);
    return digester.finish();
  };
}

function isConstant(item: Item): item is Constant {
  return typeof item === "object" && item !== null && "id" in item;
}
