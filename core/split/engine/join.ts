import { type ComdatId, type Module, NONE, type SymbolId } from "../../module/module.ts";
import { isDiscardable, isLinkOnce, isLocal } from "../../module/symbols.ts";
import { eachUse, UseGraphBuilder } from "../../module/uses.ts";
import type { Half, Step } from "../trace.ts";
import { CleanUp } from "./clean-up.ts";
import { type PlannedImage, planImage } from "./planned-image.ts";
import { Draft, State } from "./draft.ts";
import { preparedModuleOf } from "./prepared-module.ts";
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

interface Side extends CleanedHalf {
  readonly names: Map<SymbolId, string>;
  /** Each member's place in the joined image. */
  readonly nodes: Map<SymbolId, SymbolId>;
}

/** Cleans the joined image, which is a small module of its own. */
type JoinedCleanUp = (joined: Draft, cleanUp: CleanUp) => void;

/** `renameDuplicatesOf` renames the ESIMD half's copies, and `Linker::linkModules` links the second half into the first. */
export function join(halves: readonly CleanedHalf[], recorder: Recorder, clean?: JoinedCleanUp): PlannedImage {
  const sides = halves.map((half): Side => ({ ...half, names: new Map(), nodes: new Map() }));
  const [first, second] = sides;
  const { symbols } = first.draft.module;
  const rename = (side: Side, symbol: SymbolId, suffix: string | number): void => {
    const name = `${symbols[symbol].name}.${suffix}`;
    side.names.set(symbol, name);
    recorder.steps?.push({ kind: "rename", symbol, name, half: side.half });
  };
  const isShared = (symbol: SymbolId): boolean =>
    symbols[symbol].name !== "" && sides.every(({ draft, names }) => draft.has(symbol) && !names.has(symbol));
  const isMerged = (symbol: SymbolId): boolean =>
    isShared(symbol) && sides.every(({ draft }) => !isLocal(draft.linkage(symbol)));

  recorder.steps?.push({ kind: "join" });
  for (const symbol of first.draft.where(isShared)) {
    const isRenamed = symbols[symbol].kind === "function" || isMerged(symbol);
    if (isRenamed && sides.every(({ draft }) => draft.defines(symbol))) {
      rename(first.half === "esimd" ? first : second, symbol, "esimd");
    }
  }
  // Entry points are listed by the names that they have now, even those that the linker goes on to number.
  const renamedEntryPoints = new Map(
    sides.flatMap(({ entryPoints, names }) =>
      entryPoints.filter((symbol) => names.has(symbol)).map((symbol) => [symbol, `${symbols[symbol].name}.esimd`]),
    ),
  );
  const linked = takeLinked(first, second, isMerged, recorder);

  const used = new Set(sides.flatMap(({ draft }) => draft.members.map((symbol) => symbols[symbol].name)));
  let number = 0;
  const nextNumber = (symbol: SymbolId): number => {
    do number++;
    while (used.has(`${symbols[symbol].name}.${number}`));
    return number;
  };
  // A copy whose name is taken gets a number. `forceRenaming` gives a non-local copy its name back, and numbers the other.
  for (const symbol of linked.filter(isShared)) {
    if (isLocal(second.draft.linkage(symbol))) rename(second, symbol, nextNumber(symbol));
    else if (!isMerged(symbol) || second.draft.defines(symbol)) {
      nextNumber(symbol);
      if (isMerged(symbol)) nextNumber(symbol);
      else rename(first, symbol, nextNumber(symbol));
    }
  }

  if (clean) cleanJoined(sides, isMerged, clean, recorder);
  // The linker leaves functions where it first met them, but puts variables back in order.
  const isVariable = (symbol: SymbolId): boolean => symbols[symbol].kind === "variable";
  const order = [...second.draft.where(isVariable), ...linked.filter((symbol) => !isVariable(symbol))];
  const parts = sides.map(({ draft, names }) => ({
    ...draft.finish(),
    names,
    order: draft === second.draft ? order : undefined,
  }));
  const entryPoints = sides.flatMap(({ entryPoints, draft }) => entryPoints.filter((symbol) => draft.has(symbol)));
  return {
    parts,
    entryPoints,
    renamedEntryPoints,
    esimd: "joined",
    notices: sides.flatMap(({ draft }) => draft.notices),
  };
}

/** Leaves in the second half only what the linker takes from it, and returns that in the order of linking. */
function takeLinked(
  first: Side,
  second: Side,
  isMerged: (symbol: SymbolId) => boolean,
  recorder: Recorder,
): SymbolId[] {
  const { draft } = second;
  const { symbols, uses, nextInComdat } = draft.module;
  const isOnDemand = (symbol: SymbolId): boolean => isDiscardable(draft.linkage(symbol));
  const isRoot = (symbol: SymbolId): boolean =>
    draft.defines(symbol) &&
    (!isOnDemand(symbol) || isMerged(symbol)) &&
    first.comdats.get(draft.comdat(symbol)) !== false;

  const roots = draft.where(isRoot);
  const mentioned = new Set<SymbolId>();
  const pending: SymbolId[] = [];
  const isTaken = (symbol: SymbolId): boolean => draft.defines(symbol) && (isOnDemand(symbol) || isRoot(symbol));
  const mention = (symbol: SymbolId): void => {
    if (!mentioned.has(symbol) && isTaken(symbol)) pending.push(symbol);
    mentioned.add(symbol);
  };
  const isVariable = (symbol: SymbolId): boolean => symbols[symbol].kind === "variable";
  for (const root of [...roots.filter(isVariable), ...roots.filter((symbol) => !isVariable(symbol))]) {
    mention(root);
    for (let user = pending.pop(); user !== undefined; user = pending.pop()) {
      eachUse(uses, user, mention);
      if (draft.comdat(user) === NONE || isLocal(draft.linkage(user))) continue;
      for (let member = nextInComdat[user]; member !== user; member = nextInComdat[member]) {
        if (draft.comdat(member) !== NONE && isLinkOnce(draft.linkage(member))) mention(member);
      }
    }
  }

  const lost = draft.where((symbol) => draft.defines(symbol) && !(mentioned.has(symbol) && isTaken(symbol)));
  for (const symbol of lost) {
    draft.states[symbol] &= ~State.Defined;
    recorder.steps?.push({ kind: "lose", symbol, loss: "not-joined", half: second.half });
  }
  draft.keep((symbol) => mentioned.has(symbol));
  return [...mentioned];
}

/** Runs a clean-up over both halves as one module, and hands the result back to the halves. */
function cleanJoined(
  sides: Side[],
  isMerged: (symbol: SymbolId) => boolean,
  clean: JoinedCleanUp,
  recorder: Recorder,
): void {
  const [first, second] = sides;
  const origins: { side: Side; symbol: SymbolId }[] = [];
  for (const side of sides) {
    for (const symbol of side.draft.members) {
      const counterpart = side === second && isMerged(symbol) ? first.nodes.get(symbol) : undefined;
      const node = counterpart ?? origins.length;
      side.nodes.set(symbol, node);
      if (counterpart === undefined || side.draft.defines(symbol)) origins[node] = { side, symbol };
    }
  }

  const uses = new UseGraphBuilder(origins.length);
  origins.forEach(({ side: { draft, nodes }, symbol }, node) => {
    if (!draft.defines(symbol)) return;
    eachUse(draft.module.uses, symbol, (target, kind) => uses.add(node, nodes.get(target) ?? node, kind, NONE));
  });
  const symbols = origins.map(({ side, symbol }) => side.draft.module.symbols[symbol]);
  const joined = new Draft(preparedModuleOf({ symbols, uses: uses.build() }));
  origins.forEach(({ side, symbol }, node) => joined.add(node, side.draft.states[symbol]));

  const steps: Step[] | undefined = recorder.steps && [];
  clean(joined, new CleanUp(origins.length, { steps }));
  for (const step of steps ?? []) {
    if (step.kind !== "lose" && step.kind !== "internalize") continue;
    const { side, symbol } = origins[step.symbol];
    recorder.steps?.push({ ...step, symbol, half: side.half });
  }

  for (const side of sides) {
    const { draft, nodes } = side;
    for (const [symbol, node] of nodes) {
      if (origins[node].side === side || !joined.has(node)) draft.states[symbol] = joined.states[node];
    }
    draft.keep((symbol) => draft.has(symbol));
  }
}
