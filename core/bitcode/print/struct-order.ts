import type { SymbolId } from "../../module/module.ts";
import { isCall } from "../../module/view/operations.ts";
import type { Type } from "../../module/view/types.ts";
import type { Attributes, Instruction, Item, Value } from "../../module/view/view.ts";
import type { BitcodeFile } from "../bitcode.ts";
import { Space } from "../schema.ts";
import { RecordNode } from "../view/nodes.ts";
import { identifiedStructs } from "../view/types.ts";
import { BitcodeView } from "../view/view.ts";
import { Numbering } from "../write/numbering.ts";
import { symbolsByKind } from "./printer.ts";

/** The walk meets the types of symbols and of a body's own values elsewhere. */
const holdsTypes = ({ kind }: Value): boolean =>
  kind !== "instruction" && kind !== "parameter" && kind !== "block" && kind !== "symbol" && kind !== "number";

/** The text defines its structs in the order in which a walk over the whole module meets them: LLVM's `TypeFinder::run`. */
export function structOrder(file: BitcodeFile): number[] {
  const { bitcode } = file;
  const structs = identifiedStructs(bitcode);
  if (structs.length < 2) return structs;
  const view = new BitcodeView(bitcode);
  const ids = new Map(structs.map((id) => [view.types.byId[id], id]));
  const order: number[] = [];
  const seenTypes: boolean[] = [];
  const seen = new Set<Value | Attributes>();
  const isNew = (thing: Value | Attributes): boolean => seen.size < seen.add(thing).size;

  const type = (root: Type | undefined): void => {
    if (!root || seenTypes[root.id]) return;
    seenTypes[root.id] = true;
    const pending = [root];
    for (let next = pending.pop(); next; next = pending.pop()) {
      if (ids.has(next)) order.push(ids.get(next)!);
      for (const part of next.parts.toReversed()) {
        if (!seenTypes[part.id]) pending.push(part);
        seenTypes[part.id] = true;
      }
    }
  };
  const value = (root: Item | undefined): void => {
    if (typeof root !== "object" || !root || !holdsTypes(root) || seen.has(root)) return;
    const pending = [root];
    for (let next = pending.pop(); next; next = pending.pop()) {
      if (!holdsTypes(next) || !isNew(next)) continue;
      type(next.type);
      if (next instanceof RecordNode) next.pushOperands(pending);
      else if (next.kind === "node") next.items().forEach(value);
      else if ("operands" in next) {
        if (next.kind === "expression") type(next.subject);
        for (const part of next.operands.toReversed()) pending.push(part);
      }
    }
  };
  const attributes = (all: Attributes): void => {
    if (isNew(all)) for (const attribute of [all.own, all.result, ...all.parameters].flat()) type(attribute.type);
  };
  const instruction = (it: Instruction): void => {
    type(it.type);
    if (isCall(it))
      [...it.operands.slice(1), ...it.bundles.flatMap(({ operands }) => operands), it.operands[0]].forEach(value);
    else {
      it.operands.forEach(value);
      type(it.subject);
    }
    attributes(it.attributes);
    for (const { node } of it.attachments) value(node);
    for (const record of it.records) value(record.items()[0]);
  };

  // Decoding a body takes long, and few have a new struct. With typed pointers, a symbol's address may bring one unseen.
  const mentions = new Numbering(file);
  mentions.reset(Uint32Array.from(file.symbols.keys()));
  const awaited: Type[] = [];
  const mayHaveNewStruct = (symbol: SymbolId): boolean => {
    const body = bitcode.bodies[symbol];
    for (const entity of body ? mentions.newIn(body) : [])
      if (entity < bitcode.counts[Space.Type] && bitcode.isIdentifiedStruct(entity))
        awaited.push(view.types.byId[entity]);
    while (awaited.length > 0 && seenTypes[awaited.at(-1)!.id]) awaited.pop();
    return awaited.length > 0 || bitcode.hasTypedPointers;
  };

  for (const symbol of symbolsByKind(file).flat()) {
    if (order.length === structs.length) return order;
    const own = view.symbol(symbol);
    const { personality, prefix, prologue } = own.headerData();
    type(own.type);
    attributes(own.attributes);
    [own.initializer(), personality, prefix, prologue].forEach(value);
    if (mayHaveNewStruct(symbol)) own.body()?.instructions.forEach(instruction);
  }
  for (const list of bitcode.namedMetadata.values())
    for (const id of bitcode.records.operands(list)) value(view.metadata(id));
  // LLVM's walk misses the attachments of symbols, and then prints a text that it cannot read.
  for (const struct of ids.keys()) type(struct);
  return order;
}
