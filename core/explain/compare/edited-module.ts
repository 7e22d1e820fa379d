import { lazyTable } from "../../module/indexing.ts";
import { type Module, type ModuleSymbol, NONE, type SymbolId } from "../../module/module.ts";
import { isIntrinsic } from "../../module/symbols.ts";
import { UseGraphBuilder } from "../../module/uses.ts";

/** What a what-if does to the symbols of one module. */
export interface Edits {
  /** Every mention of `to` in `from` goes. */
  readonly cuts: readonly { readonly from: SymbolId; readonly to: SymbolId }[];
  /** Definitions that go, together with their places in `llvm.used` and the like. */
  readonly leftOut: readonly SymbolId[];
}

/**
 * The module as it would be after the changes, with the same ids, to be split as usual but never written.
 * Only the index changes: a function keeps its size and its marks, such as fp64, as it would if the IR were edited.
 */
export function withEdits(module: Module, edits: Edits): Module {
  if (edits.cuts.length + edits.leftOut.length === 0) return module;
  const count = module.symbols.length;
  const leftOut = new Set(edits.leftOut);
  const cuts = new Set(edits.cuts.map(({ from, to }) => from * count + to));
  const isCut = (from: SymbolId, to: SymbolId): boolean =>
    leftOut.has(from) || cuts.has(from * count + to) || (leftOut.has(to) && isIntrinsic(module.symbols[from].name));

  const { offsets, targets, kinds, places } = module.uses;
  const uses = new UseGraphBuilder(count);
  for (let user = 0; user < count; user++) {
    for (let use = offsets[user]; use < offsets[user + 1]; use++)
      if (!isCut(user, targets[use])) uses.add(user, targets[use], kinds[use], places[use]);
  }

  return {
    ...module,
    code: undefined,
    original: module,
    symbols: module.symbols.map((symbol, id) => (leftOut.has(id) ? declarationOf(symbol) : symbol)),
    uses: uses.build(),
    attachments: lazyTable(
      Object.keys(module.attachments),
      (kind) => new Map([...module.attachments[kind]].filter(([symbol]) => !leftOut.has(symbol))),
    ),
    lists: new Map(
      Array.from(module.lists, ([list, all]) => [list, all.map((one) => one.filter((to) => !isCut(list, to)))]),
    ),
    calls: module.calls
      .filter(({ caller, callee }) => !isCut(caller, callee))
      .map((call) => ({
        ...call,
        passed: call.passed.map((to) => (to !== NONE && isCut(call.caller, to) ? NONE : to)),
      })),
  };
}

function declarationOf(symbol: ModuleSymbol): ModuleSymbol {
  const body = { indirectCalls: [], hasIrregularCall: false, returnsAtOnce: false, instructionCount: 0 };
  return { ...symbol, ...body, isDefined: false, linkage: "external", comdat: NONE, size: 0, debugSize: 0 };
}
