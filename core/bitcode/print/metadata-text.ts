import { remembered } from "../../module/cached.ts";
import { NONE } from "../../module/module.ts";
import { commaList, metadataNameText, quotedText } from "../../module/spelling.ts";
import type { Attachment, Item, Value } from "../../module/view/view.ts";
import { Space } from "../schema.ts";
import { anyReference, reference } from "../view/debug-fields.ts";
import { RecordNode } from "../view/nodes.ts";
import type { Printer } from "./printer.ts";

/** Whether it has a number and a line of its own, rather than being spelled where it is used. */
function isNumbered(value: Value): value is RecordNode {
  return value instanceof RecordNode && (value.layout !== undefined || value.name === "");
}

/** Numbers nodes as they are first mentioned, and spells them. */
export class MetadataText {
  /** By `metadataIndex`, a node's number plus 1. */
  private readonly numbers: Int32Array;
  /** Equal locations are one node, whether instructions or nodes have them. */
  private readonly locations = new Map<string, number>();
  /** By number. */
  private readonly nodes: RecordNode[] = [];
  private readonly kindText = remembered(metadataNameText);

  /** `isDeep`: a mention also numbers all that the node reaches, as the text of a whole module needs. */
  constructor(
    private readonly printer: Printer,
    private readonly isDeep: boolean,
  ) {
    this.numbers = new Int32Array(printer.view.bitcode.tables[Space.Metadata].length);
  }

  mention(item: Item): string {
    if (item === null || typeof item !== "object") return `${item}`;
    if (item.kind === "string") return `!${quotedText(item.text)}`;
    if (item.kind !== "node") return this.printer.typed(item);
    if (isNumbered(item)) return `!${this.number(item)}`;
    return item.name === "operands" ? `{${this.list(item.items())}}` : `!${item.name}(${this.list(item.items())})`;
  }

  list(items: readonly Item[]): string {
    return commaList(items.length, (index) => this.mention(items[index]));
  }

  /** For example `!tbaa !7`. */
  attachment({ kind, node }: Attachment): string {
    return `${this.kindText(kind)} ${this.mention(node)}`;
  }

  *definitions(): Iterable<string> {
    for (let number = 0; number < this.nodes.length; number++)
      yield `!${number} = ${this.nodeText(this.nodes[number])}\n`;
  }

  private number(root: RecordNode): number {
    const { numbers } = this;
    if (root.index !== NONE && numbers[root.index]) return numbers[root.index] - 1;
    const pending: Value[] = [];
    const visit = (node: RecordNode): number => {
      const number =
        node.name === "DILocation" && !node.isDistinct ? this.numberLocation(node) : this.nodes.push(node) - 1;
      if (node.index !== NONE) numbers[node.index] = number + 1;
      if (this.isDeep || node.index === NONE) node.pushOperands(pending);
      return number;
    };
    const number = visit(root);
    for (let next = pending.pop(); next !== undefined; next = pending.pop())
      if (isNumbered(next) && !numbers[next.index]) visit(next);
    return number;
  }

  private numberLocation(location: RecordNode): number {
    let key = "";
    for (const field of location.layout!.fields) {
      const item = location.read(field);
      key += item instanceof RecordNode ? `${item.index} ` : typeof item === "object" ? "? " : `${item ?? ""} `;
    }
    let number = this.locations.get(key);
    if (number === undefined) this.locations.set(key, (number = this.nodes.push(location) - 1));
    return number;
  }

  private nodeText(node: RecordNode): string {
    const opening = node.isDistinct ? "distinct !" : "!";
    if (!node.layout) return `${opening}{${this.list(node.items())}}`;
    let text = "";
    for (const field of node.layout.fields) {
      const item = node.read(field);
      if (item === undefined) continue;
      // A field that can hold only a string has it without the `!`.
      const isBare =
        typeof item === "object" && item?.kind === "string" && field.read !== reference && field.read !== anyReference;
      text += `${text && ", "}${field.label}: ${isBare ? quotedText(item.text) : this.mention(item)}`;
    }
    return `${opening}${node.name}(${text})`;
  }
}
