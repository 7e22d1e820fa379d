import { type Module, type ModuleSymbol, NONE, type SymbolId } from "../../module/module.ts";
import { isIntrinsic } from "../../module/symbols.ts";
import { UseGraphBuilder } from "../../module/uses.ts";

/** Changes to try without making them. */
export interface WhatIf {
  /** Every mention of `to` in `from` goes. */
  readonly cuts: readonly { readonly from: SymbolId; readonly to: SymbolId }[];
  /** Definitions that go, together with their places in `llvm.used` and the like. */
  readonly leftOut: readonly SymbolId[];
}

export const NO_WHAT_IF: WhatIf = { cuts: [], leftOut: [] };

export function isOn({ cuts, leftOut }: WhatIf): boolean {
  return cuts.length + leftOut.length > 0;
}

/**
 * The module as it would be after the changes, with the same ids, to be split as usual but never written.
 * Only the index changes: a function keeps its size and its marks, such as fp64, as it would if the IR were edited.
 */
export function withWhatIf(module: Module, whatIf: WhatIf): Module {
  if (!isOn(whatIf)) return module;
  const count = module.symbols.length;
  const leftOut = new Set(whatIf.leftOut);
  const cuts = new Set(whatIf.cuts.map(({ from, to }) => from * count + to));
  const isCut = (from: SymbolId, to: SymbolId): boolean =>
    leftOut.has(from) || cuts.has(from * count + to) || (leftOut.has(to) && isIntrinsic(module.symbols[from].name));

  const { offsets, targets, kinds, places } = module.uses;
  const uses = new UseGraphBuilder(count);
  for (let user = 0; user < count; user++) {
    for (let use = offsets[user]; use < offsets[user + 1]; use++)
      if (!isCut(user, targets[use])) uses.add(user, targets[use], kinds[use], places[use]);
  }

  return {
    original: module,
    name: module.name,
    format: module.format,
    bytes: module.bytes,
    producer: module.producer,
    triple: module.triple,
    comdats: module.comdats,
    sharedDebugSize: module.sharedDebugSize,
    symbols: module.symbols.map((symbol, id) => (leftOut.has(id) ? declarationOf(symbol) : symbol)),
    uses: uses.build(),
    attachment: (symbol, kind) => (leftOut.has(symbol) ? undefined : module.attachment(symbol, kind)),
    view(symbol) {
      const own = module.view(symbol);
      if (!own) return undefined;
      const emptied = leftOut.has(symbol) && { body: () => undefined, initializer: () => undefined };
      return {
        ...own,
        ...emptied,
        idOf: (address) => (own.idOf(address) === NONE || isCut(symbol, own.idOf(address)) ? NONE : own.idOf(address)),
      };
    },
    namedMetadata: (name) => module.namedMetadata(name),
    signatureText: (signature) => module.signatureText(signature),
    code: (symbol) => module.code(symbol),
    print: () => module.print(),
  };
}

function declarationOf(symbol: ModuleSymbol): ModuleSymbol {
  const body = { indirectCalls: [], hasIrregularCall: false, returnsAtOnce: false, instructionCount: 0 };
  return { ...symbol, ...body, isDefined: false, linkage: "external", comdat: NONE, size: 0, debugSize: 0 };
}
