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
export const CONSTANT_LISTS = ["sycl.specialization-constants", "sycl.specialization-constants-default-values"];

type Lists = Map<string, Metadata[] | null>;
type Filter = (symbols: Uint32Array) => Metadata[];

/** The list in which the real tool records whether an image holds ESIMD code. */
export function splitStatus(module: Module, esimd: PlannedImage["esimd"]): Lists {
  const value = ["none", "only", "joined"].indexOf(esimd);
  return new Map([[STATUS, [...(module.namedMetadata[STATUS] ?? []), [{ width: 8, value }]]]]);
}

/** The named metadata that `sycl-post-link` adds to an image or cuts to fit it. */
export class NamedMetadata {
  private readonly modes?: Filter;
  private readonly registered?: Filter;
  private readonly hasAspects: boolean;
  private readonly statuses: Record<PlannedImage["esimd"], Lists>;

  constructor(module: Module, listsConstants = false) {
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
    const added = listsConstants ? CONSTANT_LISTS.filter((name) => !module.namedMetadata[name]) : [];
    const status = (esimd: PlannedImage["esimd"]): Lists =>
      new Map([...added.map((name): [string, Metadata[]] => [name, []]), ...splitStatus(module, esimd)]);
    this.statuses = { none: status("none"), only: status("only"), joined: status("joined") };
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
    return isFirst ? new Map([...lists, ...status]) : lists.set(STATUS, null);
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
