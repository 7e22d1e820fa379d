import type { Index, SymbolId } from "./module.ts";
import type { Item, MetadataNode } from "./view/view.ts";

export interface MetadataInteger {
  readonly width: number;
  /** Sign-extended, so `i1 true` and `i32 -1` are both -1. Exact up to 2^53. */
  readonly value: number;
}

export interface MetadataSymbol {
  readonly symbol: SymbolId;
}

/**
 * The plain metadata that splitters read and write: strings, integers, symbols and tuples of these.
 * Anything else (a debug node, another constant, the way back round a cycle) reads as null.
 */
export type Metadata = null | string | MetadataInteger | MetadataSymbol | readonly Metadata[];

/** The items of a symbol's attachment. The kind may be a word of the user's. */
export function attachmentOf(
  { attachments }: Pick<Index, "attachments">,
  symbol: SymbolId,
  kind: string,
): readonly Metadata[] | undefined {
  return Object.hasOwn(attachments, kind) ? attachments[kind].get(symbol) : undefined;
}

export function isTuple(item: Metadata | undefined): item is readonly Metadata[] {
  return Array.isArray(item);
}

export function isInteger(item: Metadata | undefined): item is MetadataInteger {
  return typeof item === "object" && item !== null && "width" in item;
}

export function isSymbol(item: Metadata | undefined): item is MetadataSymbol {
  return typeof item === "object" && item !== null && "symbol" in item;
}

export function unsigned({ width, value }: MetadataInteger): bigint {
  return BigInt.asUintN(width, BigInt(value));
}

/** Plain metadata is a few levels deep. Further down it may read as null. */
export const MAX_NESTING = 100;

/** Reads one file's view as plain metadata, each tuple once. */
export class PlainMetadata {
  /** The node that a tuple was read from, which may hold more than reads as plain. */
  readonly origins = new Map<Metadata, MetadataNode>();
  /** One that is being read is there as null, which ends cycles. */
  private readonly tuples = new Map<MetadataNode, Metadata>();

  read(item: Item = null, nesting = 0): Metadata {
    if (item === null || typeof item !== "object") return null;
    if (item.kind === "string") return item.text;
    if (item.kind === "symbol") return { symbol: item.index };
    if (item.kind === "number" && item.type.kind === "integer")
      return { width: item.type.size, value: Number(item.value) };
    if (item.kind !== "node" || item.name !== "" || nesting > MAX_NESTING) return null;
    let tuple = this.tuples.get(item);
    if (tuple !== undefined) return tuple;
    this.tuples.set(item, null);
    tuple = item.items().map((inner) => this.read(inner, nesting + 1));
    this.tuples.set(item, tuple);
    this.origins.set(tuple, item);
    return tuple;
  }
}

/** Each node of `!nvvm.annotations` is a symbol, then pairs of a key and a value. */
export function annotatedKernels(annotations: readonly Metadata[]): Set<SymbolId> {
  const kernels = new Set<SymbolId>();
  for (const [subject, ...pairs] of annotations.filter(isTuple)) {
    const isKernel = pairs.some(
      (value, index) => pairs[index - 1] === "kernel" && isInteger(value) && value.value !== 0,
    );
    if (isSymbol(subject) && isKernel) kernels.add(subject.symbol);
  }
  return kernels;
}
