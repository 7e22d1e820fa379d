import { moveInto } from "../../link/move.ts";
import { type LinkedSymbol, SymbolTable } from "../../link/symbol-table.ts";
import { type ComdatId, type Module, type ModuleSymbol, NONE, type SymbolId } from "../../module/module.ts";
import { isLocal } from "../../module/symbols.ts";
import { eachUse, UseGraphBuilder } from "../../module/uses.ts";
import type { Half } from "../trace.ts";
import { type PlannedImage, planImage } from "./planned-image.ts";
import { Draft, preparedModuleOf, State } from "./draft.ts";

export interface CleanedHalf {
  readonly half: Half;
  readonly draft: Draft;
  readonly entryPoints: readonly SymbolId[];
  /** Those that were copied into it, even if clean-up has since emptied them; true for `nodeduplicate`. */
  readonly comdats: ReadonlyMap<ComdatId, boolean>;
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
  return { half, draft, entryPoints: members.filter((symbol) => draft.defines(symbol)), comdats };
}

/** The half as an image of its own. */
export function planHalf({ half, draft, entryPoints }: CleanedHalf): PlannedImage {
  return { ...planImage(draft, entryPoints, half === "esimd" ? "only" : "none"), half };
}

interface JoinedHalf extends CleanedHalf {
  readonly names: Map<SymbolId, string>;
  /** Ascending. */
  readonly members: readonly SymbolId[];
  /** What the linker made of each member that it took. */
  readonly linked: Map<SymbolId, LinkedSymbol>;
}

interface JoinRules {
  /** Cleans the joined image, which is a small module of its own. */
  readonly clean?: (joined: Draft) => void;
  /** The linker is older than the rule for the `private` members of a lost comdat. */
  readonly keepsPrivateMembers?: boolean;
}

/** `renameDuplicatesOf` renames the ESIMD half's copies, and `Linker::linkModules` links the second half into the first. */
export function join(
  module: Module,
  halves: readonly CleanedHalf[],
  { clean, keepsPrivateMembers }: JoinRules,
): PlannedImage {
  const sides = halves.map((half): JoinedHalf => ({
    ...half,
    names: new Map(),
    members: half.draft.where(() => true),
    linked: new Map(),
  }));
  const [first, second] = sides;
  const { symbols } = first.draft.module;
  const { steps } = first.draft;
  const rename = (side: JoinedHalf, symbol: SymbolId, name: string): void => {
    side.names.set(symbol, name);
    steps?.push({ kind: "rename", symbol, name, half: side.half });
  };

  steps?.push({ kind: "join" });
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

  const modules = sides.map((side) => moduleOf(module, side, first, keepsPrivateMembers));
  const table = SymbolTable.holding(modules[0]);
  moveInto(table, { module: modules[1], keepsConstructors: true });
  sides.forEach(({ members, linked }, index) =>
    table.moves.get(modules[index])?.forEach((result, id) => linked.set(members[id], result)),
  );
  for (const symbol of second.members) {
    const { source } = second.linked.get(symbol) ?? {};
    if (!second.draft.defines(symbol)) continue;
    if (source?.module !== modules[1] || !source.hasBody) {
      second.draft.states[symbol] &= ~State.Defined;
      steps?.push({ kind: "lose", symbol, loss: "not-joined", half: second.half });
    } else if (source.symbol.linkage === "available_externally" && second.draft.linkage(symbol) === "private") {
      second.draft.states[symbol] |= State.AvailableExternally | State.ComdatDropped;
    }
  }
  second.draft.keep((symbol) => second.linked.has(symbol));
  for (const side of sides) {
    for (const [symbol, { name }] of side.linked)
      if (name !== (side.names.get(symbol) ?? symbols[symbol].name)) rename(side, symbol, name);
  }

  if (clean) cleanJoined(sides, clean);
  // The linker leaves functions where it first met them, but puts variables back in order.
  const isVariable = (symbol: SymbolId): boolean => symbols[symbol].kind === "variable";
  const order = [
    ...second.draft.where(isVariable),
    ...[...second.linked.keys()].filter((symbol) => !isVariable(symbol)),
  ];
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
function cleanJoined(sides: readonly JoinedHalf[], clean: (joined: Draft) => void): void {
  const owners = new Map<LinkedSymbol, JoinedHalf & { symbol: SymbolId }>();
  for (const side of sides) {
    for (const [symbol, result] of side.linked)
      if (!owners.has(result) || side.draft.defines(symbol)) owners.set(result, { ...side, symbol });
  }
  const nodes = new Map<LinkedSymbol | undefined, number>(Array.from(owners.keys(), (result, node) => [result, node]));
  const origins = [...owners.values()];

  const uses = new UseGraphBuilder(origins.length);
  origins.forEach(({ draft, linked, symbol }, node) => {
    if (!draft.defines(symbol)) return;
    eachUse(draft.module.uses, symbol, (target, kind) =>
      uses.add(node, nodes.get(linked.get(target)) ?? node, kind, NONE),
    );
  });
  const symbols = origins.map(({ draft, symbol }) => draft.module.symbols[symbol]);
  const joined = new Draft(preparedModuleOf({ symbols, uses: uses.build() }));
  origins.forEach(({ draft, symbol }, node) => joined.add(node, draft.states[symbol]));

  joined.steps = sides[0].draft.steps && [];
  clean(joined);
  for (const step of joined.steps ?? []) {
    if (step.kind !== "lose" && step.kind !== "internalize") continue;
    const { draft, half, symbol } = origins[step.symbol];
    draft.steps?.push({ ...step, symbol, half });
  }

  for (const { draft, linked } of sides) {
    for (const [symbol, result] of linked) {
      const node = nodes.get(result)!;
      if (origins[node].draft === draft || !joined.has(node)) draft.states[symbol] = joined.states[node];
    }
    draft.keep((symbol) => draft.has(symbol));
  }
}
