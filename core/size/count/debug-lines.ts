import { isNode, nodeAt, numberAt } from "../../module/view/nodes.ts";
import type { Item, MetadataNode } from "../../module/view/view.ts";
import { DEBUG_INSTRUCTION, type DebugNodes } from "./debug-nodes.ts";
import type { Tally } from "./shared.ts";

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
