// What the engine works on: a module as a tool has prepared it, and the drafts of images that are copied from it.

import { bottomUp, cached } from "../../module/cached.ts";
import { type ComdatId, type Linkage, type Module, NONE, type SymbolId } from "../../module/module.ts";
import { type SymbolEdit, UNCHANGED } from "../../module/plan.ts";
import { eachUse, targetsOf, type UseGraph, UseGraphBuilder, UseKind } from "../../module/uses.ts";
import type { Step } from "../trace.ts";

export interface PreparedModule {
  readonly symbols: Module["symbols"];
  readonly uses: UseGraph;
  /** By symbol. As in LLVM, an alias belongs to the comdat of its target. */
  readonly comdats: Int32Array;
  /** By symbol: the next member of its comdat, in a ring. */
  readonly nextInComdat: Uint32Array;
  /** How these symbols differ from the module's in every image. */
  readonly edits: ReadonlyMap<SymbolId, SymbolEdit>;
}

export function preparedModuleOf(
  { symbols, uses }: Pick<Module, "symbols" | "uses">,
  edits: PreparedModule["edits"] = new Map(),
): PreparedModule {
  const comdats = new Int32Array(symbols.length);
  const nextInComdat = new Uint32Array(symbols.length);
  const firstMembers: SymbolId[] = [];
  const inherited = bottomUp<SymbolId, ComdatId>(
    (symbol) => (symbols[symbol].kind === "alias" ? [...targetsOf(uses, symbol).subarray(0, 1)] : []),
    (symbol, [target = symbols[symbol].comdat]) => target,
    NONE,
  );
  for (let symbol = 0; symbol < symbols.length; symbol++)
    comdats[symbol] = symbols[symbol].kind === "alias" ? inherited(symbol) : symbols[symbol].comdat;
  comdats.forEach((comdat: ComdatId, symbol) => {
    const first = comdat === NONE ? symbol : (firstMembers[comdat] ??= symbol);
    nextInComdat[symbol] = first === symbol ? symbol : nextInComdat[first];
    nextInComdat[first] = symbol;
  });
  return { symbols, uses, comdats, nextInComdat, edits };
}

/** The module in which a list, such as `llvm.compiler.used`, has only some of its elements. */
export function withElements(
  prepared: PreparedModule,
  module: Module,
  list: SymbolId,
  elements: readonly number[],
): PreparedModule {
  const builder = new UseGraphBuilder(prepared.symbols.length);
  for (let user = 0; user < prepared.symbols.length; user++) {
    if (user !== list) eachUse(prepared.uses, user, (target, kind, place) => builder.add(user, target, kind, place));
  }
  const mentions = module.lists.get(list) ?? [];
  for (const target of elements.flatMap((index) => mentions[index]))
    builder.add(list, target, UseKind.Initializer, NONE);
  return { ...prepared, uses: builder.build(), edits: new Map(prepared.edits).set(list, { elements }) };
}

/** What has happened to a symbol of a draft, as bits. A symbol that the draft lacks has none. */
export enum State {
  Present = 1,
  Defined = 2,
  Internalized = 4,
  /** A virtual function, made external in the image of its set. */
  Exported = 8,
  /** It has gained the attribute `"sycl-entry-point"`. */
  EntryPoint = 16,
  ComdatDropped = 32,
  NoDeduplicate = 64,
  /** `fixupLinkageOfDirectInvokeSimdTargets` made it `weak`, so that the ESIMD half does not discard it. */
  Weakened = 128,
  /** A declaration of the input that was declared anew, and so lost its attachments. */
  Stripped = 256,
  /** A `private` member of a comdat that lost in a join. */
  AvailableExternally = 512,
}

/** Something that a real tool warns about, or stops at, as it makes an image. */
export interface CutNotice {
  readonly kind:
    | "undefined-function"
    | "lost-entry-point"
    | "comdat-clash"
    | "alias-without-target"
    /** The owner of a block address or the resolver of an ifunc, which the tool's own edges miss. */
    | "missed-definition";
  readonly symbol: SymbolId;
  /** The symbol that needs a missed definition. */
  readonly user?: SymbolId;
}

export function symbolsNoticed(notices: readonly CutNotice[], kind: CutNotice["kind"]): SymbolId[] {
  return [...new Set(notices.filter((notice) => notice.kind === kind).map(({ symbol }) => symbol))];
}

/** A finished draft: as small as the image, and no longer tied to the engine's work space. */
export interface SymbolSet {
  readonly module: PreparedModule;
  /** Ascending. */
  readonly symbols: Uint32Array;
  readonly states: Uint16Array;
  /** The symbols that a join has renamed. */
  readonly names?: ReadonlyMap<SymbolId, string>;
  /** The order of the real tool's module, where that is not the input's. */
  readonly order?: readonly SymbolId[];
}

/**
 * An image in the making. Its states are as large as the module, for quick look-ups, so a draft is used again for
 * image after image and only ever touches its members.
 */
export class Draft {
  readonly states: Uint16Array;
  members: SymbolId[] = [];
  /** They include those of the draft that it was copied from. */
  notices: CutNotice[] = [];
  /** Where a trace is wanted, the list that takes its steps. A copy adds to the list of its source. */
  steps?: Step[];

  constructor(public module: PreparedModule) {
    this.states = new Uint16Array(module.symbols.length);
  }

  /** The entire module, less the symbols named. */
  static whole(module: PreparedModule, without: ReadonlySet<SymbolId> = new Set()): Draft {
    const draft = new Draft(module);
    module.symbols.forEach(({ isDefined }, symbol) => {
      if (!without.has(symbol)) draft.add(symbol, isDefined ? State.Present | State.Defined : State.Present);
    });
    return draft;
  }

  has(symbol: SymbolId, state: State = State.Present): boolean {
    return (this.states[symbol] & state) !== 0;
  }

  defines(symbol: SymbolId): boolean {
    return (this.states[symbol] & State.Defined) !== 0;
  }

  linkage(symbol: SymbolId): Linkage {
    const { linkage, isDefined } = this.module.symbols[symbol];
    return isDeclaredAnew(this.states[symbol], isDefined) ? "external" : linkageIn(this.states[symbol], linkage);
  }

  comdat(symbol: SymbolId): ComdatId {
    const state = this.states[symbol] & (State.Defined | State.ComdatDropped);
    return state === State.Defined ? this.module.comdats[symbol] : NONE;
  }

  add(symbol: SymbolId, state: number): void {
    if (this.states[symbol] === 0) this.members.push(symbol);
    this.states[symbol] = state;
  }

  /** Deletes the members that fail the test. */
  keep(test: (symbol: SymbolId) => boolean): void {
    let kept = 0;
    for (const symbol of this.members) {
      if (test(symbol)) this.members[kept++] = symbol;
      else this.states[symbol] = 0;
    }
    this.members.length = kept;
  }

  /** Empties the draft, to be filled from `source`. */
  reset(source: Draft): void {
    for (const symbol of this.members) this.states[symbol] = 0;
    this.members = [];
    this.notices = source.notices.slice();
    this.steps = source.steps;
    this.module = source.module;
  }

  /** The members that pass a test, in module order. */
  where(test: (symbol: SymbolId) => boolean): SymbolId[] {
    return this.members.filter(test).sort((a, b) => a - b);
  }

  finish(): SymbolSet {
    const symbols = new Uint32Array(this.members).sort();
    const states = new Uint16Array(symbols.length);
    for (let i = 0; i < symbols.length; i++) states[i] = this.states[symbols[i]];
    return { module: this.module, symbols, states };
  }
}

/** Whether `CloneModule` wrote a new declaration for the symbol, which is external and has no attachments. */
export function isDeclaredAnew(state: number, wasDefined: boolean): boolean {
  return wasDefined ? !(state & State.Defined) : (state & State.Stripped) !== 0;
}

export function linkageIn(state: number, original: Linkage): Linkage {
  if (state & State.Internalized) return "internal";
  if (state & State.AvailableExternally) return "available_externally";
  if (state & State.Exported) return "external";
  if (state & State.Weakened) return original === "linkonce" ? "weak" : "weak_odr";
  return original;
}

const CHANGES = ~(State.Present | State.Defined);

/** By the edit that the preparation makes, then by state and whether it declares. Writers cache by identity. */
const madeFrom = cached<SymbolEdit, Map<number, SymbolEdit>>(() => new Map());

/** What a writer must do to a symbol of the input to get it into this state. */
export function editOf(module: PreparedModule, symbol: SymbolId, state: number): SymbolEdit {
  const { isDefined, linkage } = module.symbols[symbol];
  const prepared = module.edits.get(symbol) ?? UNCHANGED;
  const declare = isDeclaredAnew(state, isDefined);
  if (!declare && !(state & CHANGES)) return prepared;

  const key = (state << 2) | (declare ? 2 : 0) | (linkage === "linkonce" ? 1 : 0);
  const edits = madeFrom(prepared);
  let edit = edits.get(key);
  if (!edit) edits.set(key, (edit = combine(prepared, state, declare, linkage)));
  return edit;
}

function combine(prepared: SymbolEdit, state: number, declare: boolean, original: Linkage): SymbolEdit {
  const attributes = {
    ...prepared.attributes,
    ...(state & State.EntryPoint && { "sycl-entry-point": "" }),
    // The value is the linkage's number in LLVM.
    ...(state & State.Weakened && { __sycl_orig_linkage: original === "linkonce" ? "2" : "3" }),
  };
  const changesLinkage = state & (State.Internalized | State.Exported | State.Weakened | State.AvailableExternally);
  const comdat = state & State.ComdatDropped ? "drop" : state & State.NoDeduplicate ? "nodeduplicate" : undefined;
  return {
    ...prepared,
    linkage: changesLinkage ? linkageIn(state, original) : prepared.linkage,
    attributes: Object.keys(attributes).length > 0 ? attributes : undefined,
    ...(declare ? { declare, attachments: undefined, elements: undefined } : { comdat }),
  };
}
