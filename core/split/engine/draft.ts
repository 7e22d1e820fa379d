import type { ComdatId, Linkage, SymbolId } from "../../module/module.ts";
import { NONE } from "../../module/module.ts";
import type { Program } from "./program.ts";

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
  /** A `linkonce` function made `weak`, so that it outlives the parting of ESIMD code. */
  Weakened = 128,
  /** A declaration of the input that was declared anew, and so lost its attachments. */
  Stripped = 256,
}

/** A finished draft: as small as the image, and no longer tied to the engine's work space. */
export interface Piece {
  readonly program: Program;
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

  constructor(public program: Program) {
    this.states = new Uint16Array(program.symbols.length);
  }

  /** The entire program, less the symbols named. */
  static whole(program: Program, without: ReadonlySet<SymbolId> = new Set()): Draft {
    const draft = new Draft(program);
    program.symbols.forEach(({ isDefined }, symbol) => {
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
    const { linkage, isDefined } = this.program.symbols[symbol];
    return isDeclaredAnew(this.states[symbol], isDefined) ? "external" : linkageIn(this.states[symbol], linkage);
  }

  comdat(symbol: SymbolId): ComdatId {
    const state = this.states[symbol] & (State.Defined | State.ComdatDropped);
    return state === State.Defined ? this.program.comdats[symbol] : NONE;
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
    this.program = source.program;
  }

  /** The members that pass a test, in module order. */
  where(test: (symbol: SymbolId) => boolean): SymbolId[] {
    return this.members.filter(test).sort((a, b) => a - b);
  }

  finish(): Piece {
    const symbols = new Uint32Array(this.members).sort();
    const states = new Uint16Array(symbols.length);
    for (let i = 0; i < symbols.length; i++) states[i] = this.states[symbols[i]];
    return { program: this.program, symbols, states };
  }
}

/** Such a symbol is external, and has no attachments. */
export function isDeclaredAnew(state: number, wasDefined: boolean): boolean {
  return wasDefined ? !(state & State.Defined) : (state & State.Stripped) !== 0;
}

export function linkageIn(state: number, original: Linkage): Linkage {
  if (state & State.Internalized) return "internal";
  if (state & State.Exported) return "external";
  if (state & State.Weakened) return original === "linkonce" ? "weak" : "weak_odr";
  return original;
}
