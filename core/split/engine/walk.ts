import type { Module, ModuleSymbol, Place, SignatureId, SymbolId } from "../../module/module.ts";
import { symbolsWhere } from "../../module/symbols.ts";
import { eachUse, isCall, UseKind } from "../../module/uses.ts";
import type { Reason, RootKind } from "../trace.ts";
import { type Draft, type CutNotice, State } from "./draft.ts";
import { VisitedSet } from "./visited-set.ts";

/** The edges that a tool follows. */
export interface Edges {
  /** Any mention of a symbol, or only direct calls. */
  readonly follows: "mentions" | "calls";
  /** Mentions of these are not followed. */
  readonly isImported?: (symbol: SymbolId) => boolean;
  /** These are never entered, by whatever edge. */
  readonly isBarred?: (symbol: SymbolId) => boolean;
  /** The functions that an indirect call of `caller` may reach. Equal answers must be the same array. */
  readonly candidates?: (
    signature: SignatureId,
    caller: SymbolId,
    isInvoke: boolean,
  ) => readonly SymbolId[] | undefined;
}

/**
 * The one graph walk, as in `collectFunctionsAndGlobalVariablesToExtract`. It is breadth first, so that each recorded
 * reason lies on a shortest chain.
 */
export class Walk {
  /** The definitions reached so far, in order. */
  reached: SymbolId[] = [];

  private followed = 0;
  private edges: Edges = { follows: "calls" };
  private readonly seen: VisitedSet;
  private readonly passed: VisitedSet;
  private readonly offered = new Set<readonly SymbolId[]>();
  private readonly ifuncs: SymbolId[] = [];
  /** By symbol: a mention of it is also a mention of others. */
  private readonly leadsOn: Uint8Array;
  /** Whether `complete` can find anything to add. */
  private readonly mayMissDefinitions: boolean;
  private blockAddresses: [user: SymbolId, use: number][] = [];

  constructor(private source: Draft) {
    const { symbols, uses } = source.module;
    this.seen = new VisitedSet(symbols.length);
    this.passed = new VisitedSet(symbols.length);
    this.leadsOn = new Uint8Array(symbols.length);
    for (let symbol = 0; symbol < symbols.length; symbol++) {
      if (symbols[symbol].kind === "ifunc") this.ifuncs.push(symbol);
      for (let use = uses.offsets[symbol]; use < uses.offsets[symbol + 1]; use++) {
        if (isIndirection(uses.kinds[use])) this.leadsOn[symbol] = 1;
      }
    }
    this.mayMissDefinitions = this.ifuncs.length > 0 || uses.kinds.includes(UseKind.BlockAddress);
  }

  /** Begins a walk over the definitions of `source`. */
  over(source: Draft): this {
    this.source = source;
    this.reached = [];
    this.followed = 0;
    this.seen.clear();
    this.passed.clear();
    if (this.offered.size) this.offered.clear();
    return this;
  }

  from(roots: readonly SymbolId[], kind: RootKind): this {
    for (const root of roots) if (this.isNew(root)) this.enter(root, { kind });
    return this;
  }

  /** Follows edges from all that is reached and not yet followed. */
  follow(edges: Edges): this {
    this.edges = edges;
    const { symbols, uses } = this.source.module;
    const { offsets, targets, kinds, places } = uses;
    const callsOnly = edges.follows === "calls";
    while (this.followed < this.reached.length) {
      const user = this.reached[this.followed++];
      for (let use = offsets[user]; use < offsets[user + 1]; use++) {
        const kind: UseKind = kinds[use];
        const target = targets[use];
        if (kind === UseKind.BlockAddress) this.blockAddresses.push([user, use]);
        else if (callsOnly ? isCall(kind) : !isIndirection(kind)) {
          if (this.isFollowed(target)) this.enter(target, { kind: "use", from: user, use: kind, place: places[use] });
          if (!callsOnly && this.leadsOn[target]) this.passThrough(user, target, places[use]);
        }
      }
      for (const { signature, place, isInvoke } of symbols[user].indirectCalls) {
        this.offer(edges.candidates?.(signature, user, isInvoke), {
          kind: "indirect-call",
          from: user,
          signature,
          place,
        });
      }
    }
    return this;
  }

  /**
   * For a tool that copies all variables, and then sweeps. Unless a trace is to show them, those that the sweep is sure
   * to delete are left out, or each image would cost as much as the module has variables.
   */
  fromVariables(variables: readonly SymbolId[], externalVariables: readonly SymbolId[]): this {
    if (this.source.steps || this.mayMissDefinitions) return this.from(variables, "all-variables");
    const { symbols, uses, nextInComdat } = this.source.module;
    const take = (symbol: SymbolId): void => {
      if (symbols[symbol].kind === "variable" && this.isNew(symbol)) this.enter(symbol, { kind: "all-variables" });
    };
    externalVariables.forEach(take);
    for (const user of this.reached) {
      eachUse(uses, user, take);
      for (let member = nextInComdat[user]; member !== user; member = nextInComdat[member]) take(member);
    }
    return this;
  }

  /** `extractSubModule`: fills `draft` with the definitions reached, and with declarations of whatever else they use. */
  copyTo(draft: Draft): Draft {
    const missed = this.complete();
    const { source, reached } = this;
    const { offsets, targets } = source.module.uses;
    draft.reset(source);
    for (const notice of missed) draft.notices.push(notice);
    for (const symbol of reached) draft.add(symbol, source.states[symbol]);
    for (const user of reached) {
      for (let use = offsets[user]; use < offsets[user + 1]; use++) {
        const target = targets[use];
        if (!draft.has(target)) draft.add(target, source.states[target] & ~State.Defined);
      }
    }
    this.source.steps?.push({ kind: "copy", definitions: reached, whole: false });
    return draft;
  }

  /** `CloneModule` copies every ifunc. This adds the resolvers, and the owners of block addresses, that it would miss. */
  private complete(): CutNotice[] {
    const missed: CutNotice[] = [];
    const { uses } = this.source.module;
    const needs = this.blockAddresses;
    for (const ifunc of this.ifuncs) {
      if (!this.isNew(ifunc)) continue;
      this.enter(ifunc, { kind: "always-copied" });
      for (let use = uses.offsets[ifunc]; use < uses.offsets[ifunc + 1]; use++) needs.push([ifunc, use]);
    }
    for (const [user, use] of needs) {
      const target = uses.targets[use];
      if (!this.seen.has(user) || !this.isNew(target)) continue;
      missed.push({ kind: "missed-definition", symbol: target, user });
      this.enter(target, { kind: "use", from: user, use: uses.kinds[use], place: uses.places[use] });
      this.follow(this.edges);
    }
    needs.length = 0;
    return missed;
  }

  /** `addUserToGraphRecursively` takes a use of an alias or function for a use of its target or header data too. */
  private passThrough(from: SymbolId, via: SymbolId, place: Place): void {
    const pending = [via];
    for (const holder of pending) {
      if (!this.source.defines(holder) || this.passed.has(holder)) continue;
      this.passed.add(holder);
      eachUse(this.source.module.uses, holder, (target, kind) => {
        if (!isIndirection(kind)) return;
        if (this.isFollowed(target)) this.enter(target, { kind: "through", from, via, place });
        pending.push(target);
      });
    }
  }

  private offer(candidates: readonly SymbolId[] | undefined, reason: Reason): void {
    if (!candidates || this.offered.has(candidates)) return;
    this.offered.add(candidates);
    for (const candidate of candidates) {
      if (this.isNew(candidate) && !this.edges.isBarred?.(candidate)) this.enter(candidate, reason);
    }
  }

  private isFollowed(mentioned: SymbolId): boolean {
    if (!this.isNew(mentioned)) return false;
    const { kind } = this.source.module.symbols[mentioned];
    if (kind === "alias" || kind === "ifunc") return false;
    return !this.edges.isImported?.(mentioned) && !this.edges.isBarred?.(mentioned);
  }

  private isNew(symbol: SymbolId): boolean {
    return !this.seen.has(symbol) && this.source.defines(symbol);
  }

  private enter(symbol: SymbolId, reason: Reason): void {
    this.seen.add(symbol);
    this.reached.push(symbol);
    this.source.steps?.push({ kind: "reach", symbol, reason });
  }
}

function isIndirection(kind: UseKind): boolean {
  return kind === UseKind.Target || kind === UseKind.Header;
}

/** Groups the functions that pass a test, for `Edges.candidates`. */
export function bySignature(
  module: Module,
  test: (symbol: ModuleSymbol, id: SymbolId) => boolean,
): (readonly SymbolId[] | undefined)[] {
  const groups: SymbolId[][] = [];
  for (const symbol of symbolsWhere(module, test)) (groups[module.symbols[symbol].signature] ??= []).push(symbol);
  return groups;
}
