import { cached } from "./cached.ts";
import type { Place, SymbolId } from "./module.ts";

/** How one symbol mentions another, at any depth of constant. Metadata is never a use. */
export enum UseKind {
  /** The callee of a `call`, being a function of the call's own type. */
  Call,
  /** The same for an `invoke` or `callbr`. */
  Invoke,
  /** Any other operand of a `call` that is the symbol itself: an argument, or a callee that is an alias or of another type. */
  Argument,
  /** Any other mention in an instruction. */
  Address,
  Initializer,
  /** An alias's target, or an ifunc's resolver. */
  Target,
  /** A function's personality, prefix or prologue data. */
  Header,
  /** A `blockaddress` into the function. */
  BlockAddress,
}

/**
 * The uses by symbol `s` are those from `offsets[s]` up to, but not including, `offsets[s + 1]`, in order of
 * appearance. Each pair of target and kind is there once, with its first place (NONE outside of instructions).
 */
export interface UseGraph {
  readonly offsets: Uint32Array;
  readonly targets: Uint32Array;
  readonly kinds: Uint8Array;
  readonly places: Int32Array;
}

export function isCall(kind: UseKind): boolean {
  return kind === UseKind.Call || kind === UseKind.Invoke;
}

/** What `user` uses, once for each kind of use. */
export function targetsOf({ offsets, targets }: UseGraph, user: SymbolId): Uint32Array {
  return targets.subarray(offsets[user], offsets[user + 1]);
}

/** Beside `targetsOf`. */
export function kindsOf({ offsets, kinds }: UseGraph, user: SymbolId): Uint8Array {
  return kinds.subarray(offsets[user], offsets[user + 1]);
}

/** Calls `visit` for each use by `user`. Hot loops spell this out. */
export function eachUse(
  uses: UseGraph,
  user: SymbolId,
  visit: (target: SymbolId, kind: UseKind, place: Place) => void,
): void {
  for (let use = uses.offsets[user]; use < uses.offsets[user + 1]; use++)
    visit(uses.targets[use], uses.kinds[use], uses.places[use]);
}

export interface Use {
  readonly target: SymbolId;
  readonly kind: UseKind;
  readonly place: Place;
}

export function usesBy(uses: UseGraph, user: SymbolId): Use[] {
  const found: Use[] = [];
  eachUse(uses, user, (target, kind, place) => found.push({ target, kind, place }));
  return found;
}

/** Collects uses in any order of users, provided that those of one user come together or do not repeat. */
export class UseGraphBuilder {
  private readonly users: SymbolId[] = [];
  private readonly targets: SymbolId[] = [];
  private readonly kinds: UseKind[] = [];
  private readonly places: Place[] = [];
  /** By target: who used it last, and a bit for each kind of that user's uses. */
  private readonly lastUser: Int32Array;
  private readonly kindsSeen: Uint8Array;

  constructor(private readonly symbolCount: number) {
    this.lastUser = new Int32Array(symbolCount).fill(-1);
    this.kindsSeen = new Uint8Array(symbolCount);
  }

  add(user: SymbolId, target: SymbolId, kind: UseKind, place: Place): void {
    const seen = this.lastUser[target] === user ? this.kindsSeen[target] : 0;
    if (seen & (1 << kind)) return;
    this.lastUser[target] = user;
    this.kindsSeen[target] = seen | (1 << kind);
    this.users.push(user);
    this.targets.push(target);
    this.kinds.push(kind);
    this.places.push(place);
  }

  build(): UseGraph {
    const count = this.users.length;
    const offsets = new Uint32Array(this.symbolCount + 1);
    for (const user of this.users) offsets[user + 1]++;
    for (let symbol = 0; symbol < this.symbolCount; symbol++) offsets[symbol + 1] += offsets[symbol];
    const next = offsets.slice();
    const [targets, kinds, places] = [new Uint32Array(count), new Uint8Array(count), new Int32Array(count)];
    for (let use = 0; use < count; use++) {
      const slot = next[this.users[use]]++;
      targets[slot] = this.targets[use];
      kinds[slot] = this.kinds[use];
      places[slot] = this.places[use];
    }
    return { offsets, targets, kinds, places };
  }
}

/** The same uses from the other end: the `targets` of a symbol are its users, in module order. */
export const usersOf: (graph: UseGraph) => UseGraph = cached((graph) => {
  const builder = new UseGraphBuilder(graph.offsets.length - 1);
  for (let user = 0; user < graph.offsets.length - 1; user++)
    eachUse(graph, user, (target, kind, place) => builder.add(target, user, kind, place));
  return builder.build();
});
