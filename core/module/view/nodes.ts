import { cached } from "../cached.ts";
import type { SourceLocation } from "../module.ts";
import type { Type } from "./types.ts";
import type { Item, MetadataNode, SymbolView } from "./view.ts";

/** A node that has no labels and no number: a debug record, or a list that is written where it is used. */
export function listNode(type: Type, name: string, items: readonly Item[]): MetadataNode {
  return { kind: "node", type, name, isDistinct: false, labels: () => [], items: () => items, field: () => undefined };
}

/** The item for a word or number that LLVM prints so. */
export function literalItem(text: string): Item {
  return /^-?\d{1,15}$/.test(text) ? Number(text) : text;
}

export function isNode(item: Item | undefined): item is MetadataNode {
  return typeof item === "object" && item?.kind === "node";
}

/** The node that a field refers to. */
export function nodeAt(node: MetadataNode | undefined, label: string): MetadataNode | undefined {
  const item = node?.field(label);
  return isNode(item) ? item : undefined;
}

/** A field's string; empty if it has none. */
export function stringAt(node: MetadataNode | undefined, label: string): string {
  const item = node?.field(label);
  return typeof item === "object" && item?.kind === "string" ? item.text : "";
}

/** A field's number; 0 if it has none. */
export function numberAt(node: MetadataNode | undefined, label: string): number {
  const item = node?.field(label);
  return typeof item === "number" ? item : 0;
}

/** Scopes and inlining nest far less than this; a longer chain is a cycle. */
export const MAX_CHAIN = 1000;

/** A scope and those around it, innermost first. */
export function scopesFrom(scope: MetadataNode | undefined): MetadataNode[] {
  const scopes: MetadataNode[] = [];
  for (; scope && scopes.length < MAX_CHAIN; scope = nodeAt(scope, "scope")) scopes.push(scope);
  return scopes;
}

/** Debug info gives a name with its template arguments, as in `scale<float>`. */
export function withoutArguments(name: string): string {
  return name.replace(/(?<!^operator<?)<.*/s, "");
}

/** What debug info says of a function or variable itself. */
export function debugNodeOf(view: SymbolView | undefined): MetadataNode | undefined {
  return view?.attachments.find(({ kind }) => kind === "dbg")?.node;
}

/** The function that a scope belongs to. */
export function subprogramOf(scope: MetadataNode | undefined): MetadataNode | undefined {
  for (let step = 0; step < MAX_CHAIN && scope?.name.startsWith("DILexicalBlock"); step++)
    scope = nodeAt(scope, "scope");
  return scope;
}

/** The file and function of a scope, or the file and name of another node that has them. */
export const placeOf = cached((scope: MetadataNode): Omit<SourceLocation, "line" | "column"> => ({
  file: stringAt(nodeAt(scope, "file"), "filename"),
  directory: stringAt(nodeAt(scope, "file"), "directory"),
  scope: stringAt(subprogramOf(scope), "name"),
  linkageName: stringAt(subprogramOf(scope), "linkageName"),
}));

/** Follows an instruction's location out through the places where its code was inlined. */
export function sourceOf(location: MetadataNode | undefined): SourceLocation[] {
  const chain: SourceLocation[] = [];
  for (let at = location; at?.name === "DILocation" && chain.length < MAX_CHAIN; at = nodeAt(at, "inlinedAt")) {
    const node = nodeAt(at, "scope");
    if (!node) break;
    chain.push({ ...placeOf(node), line: numberAt(at, "line"), column: numberAt(at, "column") });
  }
  return chain;
}
