import { moveInto } from "../../link/move.ts";
import { type LinkedSymbol, SymbolTable } from "../../link/symbol-table.ts";
import { type ComdatId, type Module, type ModuleSymbol, NONE, type SymbolId } from "../../module/module.ts";
import { isLocal } from "../../module/symbols.ts";
import { eachUse, UseGraphBuilder } from "../../module/uses.ts";
import type { Half, Step } from "../trace.ts";
import { CleanUp } from "./clean-up.ts";
import { type PlannedImage, planImage } from "./planned-image.ts";
import { Draft, State } from "./draft.ts";
import { preparedModuleOf } from "./prepared-module.ts";
import type { Engine } from "./engine.ts";
import type { Recorder } from "./walk.ts";

export interface CleanedHalf {
  readonly half: Half;
  readonly draft: Draft;
  readonly entryPoints: readonly SymbolId[];
  /** Those that were copied into it, even if clean-up has since emptied them; true for `nodeduplicate`. */
  readonly comdats: ReadonlyMap<ComdatId, boolean>;
  /** The half as an image of its own. */
  cut(): PlannedImage;
}

/** Cleans a half that has just been copied, and notes what a join will need to know of it. */
export function cleanHalf(
  module: Module,
  half: Half,
  draft: Draft,
  members: readonly SymbolId[],
  clean: () => void,
): CleanedHalf {
  const comdats = new Map<ComdatId, boolean>();
  const noteComdats = (): void => {
    for (const symbol of draft.members) {
      const comdat = draft.comdat(symbol);
      if (comdat === NONE || comdats.get(comdat)) continue;
      comdats.set(
        comdat,
        draft.has(symbol, State.NoDeduplicate) || module.comdats[comdat].selection === "nodeduplicate",
      );
    }
  };
  noteComdats();
  clean();
  noteComdats();
  const entryPoints = members.filter((symbol) => draft.defines(symbol));
  return {
    half,
    draft,
    entryPoints,
    comdats,
    cut: () => planImage(draft, members, half === "esimd" ? "only" : "none", half),
  };
}

interface JoinedHalf extends CleanedHalf {
  readonly names: Map<SymbolId, string>;
  /** Ascending. */
  readonly members: readonly SymbolId[];
}

/** Cleans the joined image, which is a small module of its own. */
type JoinedCleanUp = (joined: Draft, cleanUp: CleanUp) => void;

interface JoinRules {
  readonly clean?: JoinedCleanUp;
  /** The linker is older than the rule for the `private` members of a lost comdat. */
  readonly keepsPrivateMembers?: boolean;
}

/** `renameDuplicatesOf` renames the ESIMD half's copies, and `Linker::linkModules` links the second half into the first. */
export function join(
  halves: readonly CleanedHalf[],
  engine: Engine,
  { clean, keepsPrivateMembers }: JoinRules,
): PlannedImage {
  const sides = halves.map((half): JoinedHalf => ({
    ...half,
    names: new Map(),
    members: half.draft.where(() => true),
  }));
  const [first, second] = sides;
  const { symbols } = first.draft.module;
  const rename = (side: JoinedHalf, symbol: SymbolId, name: string): void => {
    side.names.set(symbol, name);
    engine.steps?.push({ kind: "rename", symbol, name, half: side.half });
  };

  engine.steps?.push({ kind: "join" });
  for (const symbol of first.members) {
    const { name, kind } = symbols[symbol];
    const isDuplicate = ({ draft }: JoinedHalf): boolean =>
      draft.defines(symbol) && (kind === "function" || !isLocal(draft.linkage(symbol)));
    if (name !== "" && sides.every(isDuplicate))
      rename(first.half === "esimd" ? first : second, symbol, `${name}.esimd`);
  }
  // Entry points are listed by the names that they have now, even those that the linker goes on to number.
  const renamedEntryPoints = new Map(
    sides.flatMap(({ entryPoints, names }) =>
      entryPoints.filter((symbol) => names.has(symbol)).map((symbol) => [symbol, names.get(symbol)!]),
    ),
  );

  const modules = sides.map((side) => moduleOf(engine.module, side, first, keepsPrivateMembers));
  const table = SymbolTable.holding(modules[0]);
  moveInto(table, { module: modules[1], keepsConstructors: true });
  const linked = sides.map(
    ({ members }, index) =>
      new Map(Array.from(table.moves.get(modules[index]) ?? [], ([id, result]) => [members[id], result])),
  );
  for (const symbol of second.members) {
    const { source } = linked[1].get(symbol) ?? {};
    if (!second.draft.defines(symbol)) continue;
    if (source?.module !== modules[1] || !source.hasBody) {
      second.draft.states[symbol] &= ~State.Defined;
      engine.steps?.push({ kind: "lose", symbol, loss: "not-joined", half: second.half });
    } else if (source.symbol.linkage === "available_externally" && second.draft.linkage(symbol) === "private") {
      second.draft.states[symbol] |= State.AvailableExternally | State.ComdatDropped;
    }
  }
  second.draft.keep((symbol) => linked[1].has(symbol));
  sides.forEach((side, index) => {
    for (const [symbol, { name }] of linked[index])
      if (name !== (side.names.get(symbol) ?? symbols[symbol].name)) rename(side, symbol, name);
  });

  if (clean) cleanJoined(sides, linked, clean, engine);
  // The linker leaves functions where it first met them, but puts variables back in order.
  const isVariable = (symbol: SymbolId): boolean => symbols[symbol].kind === "variable";
  const order = [...second.draft.where(isVariable), ...[...linked[1].keys()].filter((symbol) => !isVariable(symbol))];
  return {
    parts: sides.map(({ draft, names }) => ({
      ...draft.finish(),
      names,
      order: draft === second.draft ? order : undefined,
    })),
    entryPoints: sides.flatMap(({ entryPoints, draft }) => entryPoints.filter((symbol) => draft.has(symbol))),
    renamedEntryPoints,
    esimd: "joined",
    notices: sides.flatMap(({ draft }) => draft.notices),
  };
}

/**
 * A half as a small module for the linker, whose symbol `i` is `members[i]`. Both halves have the same code in a comdat,
 * so the first half's copy stays, unless it is `nodeduplicate`.
 */
function moduleOf(
  whole: Module,
  { draft, names, members, comdats }: JoinedHalf,
  first: JoinedHalf,
  keepsPrivateMembers = false,
): Module {
  const ids = new Map(members.map((symbol, id) => [symbol, id]));
  const comdatIds = new Map(Array.from(comdats.keys(), (comdat, id) => [comdat, id]));
  const uses = new UseGraphBuilder(members.length);
  const symbols = members.map((symbol, id): ModuleSymbol => {
    const input = draft.module.symbols[symbol];
    const [isDefined, linkage] = [draft.defines(symbol), draft.linkage(symbol)];
    if (isDefined)
      eachUse(draft.module.uses, symbol, (target, kind, place) => uses.add(id, ids.get(target) ?? id, kind, place));
    return {
      ...input,
      name: names.get(symbol) ?? input.name,
      isDefined,
      linkage: keepsPrivateMembers && linkage === "private" ? "internal" : linkage,
      comdat: comdatIds.get(draft.comdat(symbol)) ?? NONE,
    };
  });
  return {
    ...whole,
    symbols,
    uses: uses.build(),
    comdats: Array.from(comdats.keys(), (id) => ({
      name: whole.comdats[id].name,
      selection: first.comdats.get(id) ? "nodeduplicate" : "any",
    })),
  };
}

/** Runs a clean-up over both halves as one module, and hands the result back to the halves. */
function cleanJoined(
  sides: readonly JoinedHalf[],
  linked: readonly ReadonlyMap<SymbolId, LinkedSymbol>[],
  clean: JoinedCleanUp,
  recorder: Recorder,
): void {
  const owners = new Map<LinkedSymbol, { index: number; symbol: SymbolId }>();
  sides.forEach(({ draft }, index) => {
    for (const [symbol, result] of linked[index])
      if (!owners.has(result) || draft.defines(symbol)) owners.set(result, { index, symbol });
  });
  const nodes = new Map<LinkedSymbol | undefined, number>(Array.from(owners.keys(), (result, node) => [result, node]));
  const origins = Array.from(owners.values(), ({ index, symbol }) => ({
    ...sides[index],
    results: linked[index],
    symbol,
  }));

  const uses = new UseGraphBuilder(origins.length);
  origins.forEach(({ draft, results, symbol }, node) => {
    if (!draft.defines(symbol)) return;
    eachUse(draft.module.uses, symbol, (target, kind) =>
      uses.add(node, nodes.get(results.get(target)) ?? node, kind, NONE),
    );
  });
  const symbols = origins.map(({ draft, symbol }) => draft.module.symbols[symbol]);
  const joined = new Draft(preparedModuleOf({ symbols, uses: uses.build() }));
  origins.forEach(({ draft, symbol }, node) => joined.add(node, draft.states[symbol]));

  const steps: Step[] | undefined = recorder.steps && [];
  clean(joined, new CleanUp(origins.length, { steps }));
  for (const step of steps ?? []) {
    if (step.kind !== "lose" && step.kind !== "internalize") continue;
    const { half, symbol } = origins[step.symbol];
    recorder.steps?.push({ ...step, symbol, half });
  }

  sides.forEach(({ draft }, index) => {
    for (const [symbol, result] of linked[index]) {
      const node = nodes.get(result)!;
      if (origins[node].draft === draft || !joined.has(node)) draft.states[symbol] = joined.states[node];
    }
    draft.keep((symbol) => draft.has(symbol));
  });
}
