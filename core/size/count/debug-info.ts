// Debug info as `LLVMToSPIRVDbgTran` writes it, in the set `NonSemantic.Shader.DebugInfo.200`.

import { cached } from "../../module/cached.ts";
import { constantsOf, expressionText } from "../../module/debug-units.ts";
import { isNode, nodeAt, numberAt, stringAt } from "../../module/view/nodes.ts";
import type { Item, MetadataNode } from "../../module/view/view.ts";
import type { Preamble } from "./preamble.ts";
import { item, type SharedId, type SharedItem, stringWords, type Tally } from "./shared.ts";

/** `OpExtInst` up to its operands: the opcode, a type, a result, the set and the instruction's number. */
export const DEBUG_INSTRUCTION = 5;

/** The number of operands of a kind of node, without its lists. */
const OPERANDS: Readonly<Record<string, number>> = {
  DIBasicType: 4,
  DICompileUnit: 5,
  DIGlobalVariable: 9,
  DIImportedEntity: 7,
  DILexicalBlock: 4,
  DILexicalBlockFile: 3,
  DILocalVariable: 7,
  DIModule: 8,
  // It has a boolean constant of its own.
  DINamespace: 6 + 3,
  DISubprogram: 8,
  DISubrange: 3,
  DISubroutineType: 1,
  DITemplateTypeParameter: 6,
  DITemplateValueParameter: 6,
  DW_TAG_array_type: 1,
  DW_TAG_atomic_type: 2,
  DW_TAG_class_type: 9,
  DW_TAG_const_type: 2,
  DW_TAG_enumeration_type: 8,
  DW_TAG_inheritance: 4,
  DW_TAG_member: 8,
  DW_TAG_pointer_type: 3,
  DW_TAG_ptr_to_member_type: 2,
  DW_TAG_reference_type: 3,
  DW_TAG_restrict_type: 2,
  DW_TAG_rvalue_reference_type: 3,
  DW_TAG_structure_type: 9,
  DW_TAG_typedef: 6,
  DW_TAG_union_type: 9,
  DW_TAG_variable: 8,
  DW_TAG_volatile_type: 2,
};

/** The fields that the translator leaves out. A unit's `globals` stay only with their variables. */
const SKIPPED = new Set(["globals", "macros", "vtableHolder", "containingType", "thrownTypes", "annotations"]);
const STRINGS = new Set(["name", "linkageName", "identifier", "producer", "value"]);
/** The fields that become constants. */
const NUMBERS = new Set(["line", "column", "scopeLine", "size", "offset", "count", "value", "flags", "discriminator"]);
/** The lists whose items are operands. */
const LISTS = new Set(["elements", "types", "value"]);

/** Lines, sizes and flags are all operands by id, so each value is a constant. */
export class DebugNodes {
  readonly node: (node: MetadataNode) => SharedId;
  readonly number: (value: number | string) => SharedId;
  readonly string: (text: string) => SharedId;
  private readonly source: (path: string) => SharedId;
  /** What any image with debug info has: the set's import, its extension, and five small instructions. */
  private readonly common: SharedId;

  constructor(private readonly preamble: Preamble) {
    const { shared } = preamble;
    const described = shared.oncePer((node: MetadataNode) => this.describe(node));
    // Text spells an expression anew at each use.
    const expressions = new Map<string, MetadataNode>();
    const firstLike = cached((expression: MetadataNode) => {
      const text = expressionText(expression);
      if (!expressions.has(text)) expressions.set(text, expression);
      return expressions.get(text)!;
    });
    this.node = (node) => described(node.name === "DIExpression" ? firstLike(node) : node);
    this.number = shared.oncePer(() => item("debug", 4));
    this.string = shared.oncePer((text) => item("debug", 2 + stringWords(text)));
    this.source = shared.oncePer((path) => item("debug", DEBUG_INSTRUCTION + 1, this.string(path)));
    this.common = shared.add(item("debug", 11 + 8 + 5 + 7 + 6 + 6 + 3, this.string("")));
  }

  private describe(node: MetadataNode): SharedItem {
    const needs: SharedId[] = [];
    const made = (words: number): SharedItem => ({ part: "debug", words, needs });
    const items = node.items();
    if (node.name === "DIFile") {
      const [file, directory] = [stringAt(node, "filename"), stringAt(node, "directory")];
      needs.push(this.source(file.startsWith("/") || directory === "" ? file : `${directory}/${file}`));
      const checksum = stringAt(node, "checksum");
      if (checksum !== "") needs.push(this.string(checksum));
      return made(checksum === "" ? 0 : 2);
    }
    if (node.name === "DIExpression") {
      // Each operation is an instruction of its own, and an operand of the expression.
      for (const part of items) if (typeof part !== "object") needs.push(this.number(part));
      const operations = items.filter((part) => typeof part === "string" && part.startsWith("DW_OP")).length;
      return made(DEBUG_INSTRUCTION + items.length + operations * (DEBUG_INSTRUCTION + 1));
    }

    const labels = node.labels();
    let listed = 0;
    items.forEach((field, index) => {
      const label = labels[index];
      if (field === null || SKIPPED.has(label)) return;
      if (typeof field !== "object") {
        if (NUMBERS.has(label)) needs.push(this.number(field));
      } else if (field.kind === "string") {
        if (STRINGS.has(label)) needs.push(this.string(field.text));
      } else if (field.kind === "node") {
        needs.push(this.node(field));
        if (field.name === "" && LISTS.has(label)) listed += field.items().length;
      } else if (field.kind === "number") needs.push(this.preamble.constant(field));
    });
    if (node.name === "DICompileUnit") {
      needs.push(this.common);
      for (const entry of constantsOf(node)) needs.push(this.node(entry));
    }
    // Its name is one more operand of its enumeration.
    if (node.name === "DIEnumerator") return made(1);
    const tag = node.field("tag");
    const operands = OPERANDS[node.name] ?? (typeof tag === "string" ? OPERANDS[tag] : undefined);
    return made(operands === undefined ? 0 : DEBUG_INSTRUCTION + operands + listed + optionalWords(node));
  }
}

function optionalWords(node: MetadataNode): number {
  const parameters = nodeAt(node, "templateParams");
  const template = parameters ? DEBUG_INSTRUCTION + 1 + parameters.items().length : 0;
  const isDefinition = node.name === "DISubprogram" && node.field("unit") !== undefined;
  const extra = node.name === "DIDerivedType" ? node.field("extraData") : undefined;
  const hasValue = extra !== undefined && !isNode(extra) && node.field("tag") !== "DW_TAG_inheritance";
  return template + (isDefinition ? 2 : 0) + Number(numberAt(node, "arg") > 0) + Number(hasValue);
}

/** The debug instructions inside one function: `LLVMToSPIRVDbgTran::transLocationInfo`. */
export class DebugLines {
  private location?: MetadataNode;
  private scope?: MetadataNode;
  private inlinedAt?: MetadataNode;
  private file?: MetadataNode;
  private line = 0;
  private column = 0;
  /** Inlining makes new ones each time, so they belong to one function. */
  private readonly callSites = new Set<MetadataNode>();

  constructor(
    private readonly nodes: DebugNodes,
    private readonly tally: Tally,
  ) {}

  startBlock(): void {
    this.location = this.scope = this.inlinedAt = this.file = undefined;
  }

  /** A scope and a line are stated only where they change. */
  at(location: MetadataNode | undefined): void {
    if (location === this.location) return;
    this.location = location;
    const { tally, nodes } = this;
    const scope = nodeAt(location, "scope");
    const inlinedAt = nodeAt(location, "inlinedAt");
    if (scope !== this.scope || inlinedAt !== this.inlinedAt) {
      this.scope = scope;
      this.inlinedAt = inlinedAt;
      tally.debug += DEBUG_INSTRUCTION + (scope ? 1 : 0) + (inlinedAt ? 1 : 0);
      this.need(scope);
      this.addCallSites(inlinedAt);
    }
    if (!scope) return;
    const file = nodeAt(scope, "file");
    const line = numberAt(location, "line");
    const column = numberAt(location, "column");
    if (file === this.file && line === this.line && column === this.column) return;
    this.file = file;
    this.line = line;
    this.column = column;
    tally.debug += DEBUG_INSTRUCTION + 5;
    tally.need(nodes.number(line));
    tally.need(nodes.number(column));
    tally.need(nodes.number(column + 1));
  }

  /** `DebugValue` or `DebugDeclare`. */
  record(isDeclaration: boolean, value: Item, variable: Item, expression: Item, location: Item | undefined): void {
    const kind = typeof value === "object" ? value?.kind : undefined;
    // Each of these gets an `OpUndef` or `OpConstantNull` of its own.
    const isMissing = kind === "undef" || kind === "poison" || kind === "zero";
    this.tally.debug += DEBUG_INSTRUCTION + 3 + (isMissing && !isDeclaration ? 3 : 0);
    this.need(variable);
    this.need(expression);
    this.at(isNode(location) ? location : undefined);
  }

  private need(node: Item | undefined): void {
    if (isNode(node)) this.tally.need(this.nodes.node(node));
  }

  private addCallSites(innermost: MetadataNode | undefined): void {
    for (let site = innermost; site && !this.callSites.has(site);) {
      this.callSites.add(site);
      this.need(nodeAt(site, "scope"));
      this.tally.need(this.nodes.number(numberAt(site, "line")));
      this.tally.need(this.nodes.number(numberAt(site, "column")));
      site = nodeAt(site, "inlinedAt");
      this.tally.debug += DEBUG_INSTRUCTION + (site ? 4 : 3);
    }
  }
}
