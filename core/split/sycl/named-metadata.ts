import { groupBy } from "../../module/group-by.ts";
import { isSymbol, isTuple, type Metadata } from "../../module/metadata.ts";
import type { Module, SymbolId } from "../../module/module.ts";
import { symbolNamed } from "../../module/symbols.ts";
import type { PlannedImage } from "../engine/planned-image.ts";
import type { SymbolSet } from "../engine/draft.ts";

const STATUS = "sycl-esimd-split-status";
const MODES = "spirv.ExecutionMode";
const ASPECTS = "sycl_aspects";
const REGISTERED = "sycl_registered_kernels";

type Lists = Map<string, Metadata[] | null>;
type Filter = (symbols: Uint32Array) => Metadata[];

/** The named metadata that `sycl-post-link` adds to an image or cuts to fit it. */
export class NamedMetadata {
  private readonly modes?: Filter;
  private readonly registered?: Filter;
  private readonly hasAspects: boolean;
  private readonly statuses: Record<PlannedImage["esimd"], Lists>;

  constructor(module: Module) {
    this.hasAspects = module.namedMetadata[ASPECTS] !== undefined;
    const modes = module.namedMetadata[MODES];
    const registered = module.namedMetadata[REGISTERED]?.[0];
    if (modes?.length) this.modes = filterBySymbol(modes, ([first]) => (isSymbol(first) ? first.symbol : undefined));
    if (isTuple(registered)) {
      this.registered = filterBySymbol(registered, (pair) => {
        const symbol = pair.length === 2 && typeof pair[1] === "string" ? symbolNamed(module, pair[1]) : undefined;
        return symbol !== undefined && module.symbols[symbol].kind === "function" ? symbol : undefined;
      });
    }
    const status = (value: number): Lists =>
      new Map([[STATUS, [...(module.namedMetadata[STATUS] ?? []), [{ width: 8, value }]]]]);
    this.statuses = { none: status(0), only: status(1), joined: status(2) };
  }

  /** The pairs of `!sycl_registered_kernels` that an image keeps. A join keeps only those of its first half. */
  registeredKernels({ parts: [first] }: PlannedImage): Metadata[] {
    return this.registered?.(first.symbols) ?? [];
  }

  of(image: PlannedImage, set: SymbolSet, extracts: boolean): Lists {
    const isFirst = set === image.parts[0];
    const status = this.statuses[image.esimd];
    if (isFirst && !this.modes && !this.registered && !this.hasAspects) return status;
    const lists: Lists = new Map();
    // Every extraction deletes the names of the aspects, that of an ESIMD half too.
    if (extracts || image.half || image.esimd === "joined") lists.set(ASPECTS, null);
    const modes = this.modes?.(set.symbols);
    if (modes) lists.set(MODES, modes.length > 0 ? modes : null);
    if (this.registered) lists.set(REGISTERED, isFirst ? [this.registeredKernels(image)] : null);
    return lists.set(STATUS, (isFirst && status.get(STATUS)) || null);
  }
}

/** Picks the nodes whose symbol an image has, in their order, at a cost that follows the image and not the list. */
function filterBySymbol(
  nodes: readonly Metadata[],
  symbolOf: (node: readonly Metadata[]) => SymbolId | undefined,
): Filter {
  const indexes = groupBy(nodes.keys(), (index) => {
    const node = nodes[index];
    return isTuple(node) ? symbolOf(node) : undefined;
  });
  return (symbols) =>
    Array.from(symbols)
      .flatMap((symbol) => indexes.get(symbol) ?? [])
      .sort((a, b) => a - b)
      .map((index) => nodes[index]);
}
