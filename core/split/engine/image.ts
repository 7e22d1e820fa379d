import type { Metadata } from "../../module/metadata.ts";
import type { Module, SymbolCode, SymbolId, WrittenImage } from "../../module/module.ts";
import { type ImagePart, type SymbolEdit, UNCHANGED } from "../../module/plan.ts";
import { symbolNamed } from "../../module/symbols.ts";
import { eachUse, UseKind } from "../../module/uses.ts";
import type { Image, PropertySet } from "../split.ts";
import type { Half, Step } from "../trace.ts";
import { type Draft, isDeclaredAnew, type Piece, State } from "./draft.ts";
import { editOf } from "./edits.ts";
import type { Engine } from "./engine.ts";
import type { Edges } from "./walk.ts";

/** An image as a tool's rules leave it. */
export interface Cut {
  /** One, or the two halves of a joined image. */
  readonly pieces: readonly Piece[];
  readonly entryPoints: readonly SymbolId[];
  readonly esimd: Image["esimd"];
  /** Set if it is one of two halves that are written apart. */
  readonly half?: Half;
  readonly renamedEntryPoints?: Image["renamedEntryPoints"];
}

/** The image that a draft has become. It lists those entry points that it still defines. */
export function cutOf(draft: Draft, entryPoints: readonly SymbolId[], esimd: Cut["esimd"] = "none", half?: Half): Cut {
  return { pieces: [draft.finish()], entryPoints: entryPoints.filter((symbol) => draft.defines(symbol)), esimd, half };
}

/** What a tool does with the engine. */
export interface Recipe {
  readonly engine: Engine;
  /** Makes the images of one category. It runs again whenever a trace is wanted. */
  cut(category: number): Cut[];
  /** The rule by which `cut` follows indirect calls, if it does. */
  readonly candidates?: Edges["candidates"];
  /** Without a sweep, all that an image does not define stays in it as a declaration. */
  readonly keepsDeclarations?: (symbol: SymbolId) => boolean;
  readonly prunesDebugInfo?: (cut: Cut) => boolean;
  readonly isSwept?: boolean;
  /** Orders the symbols of each kind, where the tool changes the order of the input. */
  readonly rankOf?: (symbol: SymbolId, piece: Piece) => number;
  /** By default `_3`, or `_esimd_3`. */
  suffix?(category: number): string;
  namedMetadata?(cut: Cut, piece: Piece): ImagePart["namedMetadata"];
  properties?(cut: Cut): PropertySet[];
}

const NO_METADATA = new Map<string, readonly Metadata[]>();

/** Holds only which symbols it has, and in what state. Everything else is worked out when somebody asks. */
export class CutImage implements Image {
  private defined?: Uint32Array;
  private declared?: Uint32Array;

  constructor(
    private readonly recipe: Recipe,
    readonly category: number,
    private readonly cut: Cut,
  ) {}

  get suffix(): string {
    return this.recipe.suffix?.(this.category) ?? `${this.esimd === "only" ? "_esimd" : ""}_${this.category}`;
  }

  get esimd(): Image["esimd"] {
    return this.cut.esimd;
  }

  get entryPoints(): readonly SymbolId[] {
    return this.cut.entryPoints;
  }

  get renamedEntryPoints(): Image["renamedEntryPoints"] {
    return this.cut.renamedEntryPoints;
  }

  get definitions(): Uint32Array {
    const select = ({ symbols, states }: Piece): Uint32Array => symbols.filter((_, i) => states[i] & State.Defined);
    const [first, second] = this.cut.pieces;
    return (this.defined ??= second ? Uint32Array.from([...select(first), ...select(second)]).sort() : select(first));
  }

  get declarations(): Uint32Array {
    const { pieces } = this.cut;
    if (pieces.length === 1)
      return (this.declared ??= pieces[0].symbols.filter((_, i) => !(pieces[0].states[i] & State.Defined)));
    const unresolved = heldSymbols(this.cut, () => true).filter(({ isDefined }) => !isDefined);
    return (this.declared ??= Uint32Array.from(new Set(unresolved.map(({ symbol }) => symbol))).sort());
  }

  definitionNames(): string[] {
    const defined = heldSymbols(this.cut, () => true).filter(({ isDefined }) => isDefined);
    return defined.sort((a, b) => a.symbol - b.symbol).map(({ name }) => name);
  }

  trace(): Step[] {
    const { engine } = this.recipe;
    const steps: Step[] = (engine.steps = []);
    try {
      this.recipe.cut(this.category);
    } finally {
      engine.steps = undefined;
    }
    const own = this.cut.half;
    let current: Half | undefined;
    return steps.filter((step) => {
      if (step.kind === "half") current = step.half;
      return !own || !current || current === own;
    });
  }

  properties(): PropertySet[] {
    return this.recipe.properties?.(this.cut) ?? [];
  }

  write(): WrittenImage {
    const { engine, keepsDeclarations, prunesDebugInfo, isSwept } = this.recipe;
    const rankOf = this.cut.pieces.length > 1 ? ranksInJoin(this.cut) : this.recipe.rankOf;
    const parts = this.cut.pieces.map((piece) => {
      const part = partOf(engine.module, keepsDeclarations ? withDeclarations(piece, keepsDeclarations) : piece);
      const ranks = rankOf && part.symbols.map((symbol) => rankOf(symbol, piece));
      return { ...part, ranks, namedMetadata: this.recipe.namedMetadata?.(this.cut, piece) ?? NO_METADATA };
    });
    return engine.module.format.write({ parts, isSwept, prunesDebugInfo: prunesDebugInfo?.(this.cut) ?? false });
  }

  /** Writes an image of this one symbol, so that it is shown exactly as the full image has it. */
  code(symbol: SymbolId): SymbolCode | undefined {
    const { module } = this.recipe.engine;
    const holders = this.cut.pieces.filter(({ symbols }) => symbols.includes(symbol));
    const piece =
      holders.findLast(({ symbols, states }) => states[symbols.indexOf(symbol)] & State.Defined) ?? holders[0];
    if (!piece) return undefined;
    const part = partOf(module, excerpt(piece, symbol));
    const index = part.symbols.indexOf(symbol);
    if (part.edits[index] === UNCHANGED && !piece.names?.size) return module.code(symbol);
    const written = module.format.read(
      module.name,
      module.format.write({ parts: [part], prunesDebugInfo: true }).bytes,
    );
    const name = part.edits[index].name ?? module.symbols[symbol].name;
    return written.code(
      symbolNamed(written, name) ??
        Math.max(
          0,
          written.symbols.findIndex(({ isDefined }) => isDefined),
        ),
    );
  }
}

/** A symbol of a finished image. */
export interface HeldSymbol {
  readonly symbol: SymbolId;
  readonly name: string;
  readonly isDefined: boolean;
  readonly hasAttachments: boolean;
  readonly piece: Piece;
}

/** The symbols of an image that pass a test, in its own order. What two halves share by name is there once. */
export function heldSymbols({ pieces }: Cut, test: (symbol: SymbolId) => boolean): HeldSymbol[] {
  const [first, second = []] = pieces.map((piece) => {
    const held: HeldSymbol[] = [];
    for (let i = 0; i < piece.symbols.length; i++) {
      const symbol = piece.symbols[i];
      if (!test(symbol)) continue;
      const name = piece.names?.get(symbol) ?? piece.program.symbols[symbol].name;
      const hasAttachments = !isDeclaredAnew(piece.states[i], piece.program.symbols[symbol].isDefined);
      held.push({ symbol, name, isDefined: (piece.states[i] & State.Defined) !== 0, hasAttachments, piece });
    }
    // A declaration that stands for an alias comes after all others.
    const isAlias = ({ symbol }: HeldSymbol): number => Number(piece.program.symbols[symbol].kind === "alias");
    if (!piece.order) return held.some(isAlias) ? held.sort((a, b) => isAlias(a) - isAlias(b)) : held;
    const ranks = new Map(piece.order.map((symbol, rank) => [symbol, rank]));
    return held.sort((a, b) => (ranks.get(a.symbol) ?? 0) - (ranks.get(b.symbol) ?? 0));
  });
  if (second.length === 0) return first;
  const byName = new Map<string | HeldSymbol, HeldSymbol>(first.map((held) => [held.name || held, held]));
  for (const held of second) {
    if (held.isDefined) byName.delete(held.name);
    if (!byName.has(held.name)) byName.set(held.name || held, held);
  }
  return [...byName.values()];
}

function ranksInJoin(cut: Cut): (symbol: SymbolId, piece: Piece) => number {
  const keyOf = (symbol: SymbolId, piece: Piece): string | number =>
    piece.names?.get(symbol) ?? (piece.program.symbols[symbol].name || symbol * 2 + cut.pieces.indexOf(piece));
  const ranks = new Map(heldSymbols(cut, () => true).map(({ symbol, piece }, rank) => [keyOf(symbol, piece), rank]));
  return (symbol, piece) => ranks.get(keyOf(symbol, piece)) ?? 0;
}

function partOf(module: Module, { program, symbols, states, names }: Piece): ImagePart {
  const edits: SymbolEdit[] = [];
  for (let i = 0; i < symbols.length; i++) {
    const edit = editOf(program, symbols[i], states[i]);
    const name = names?.get(symbols[i]);
    edits.push(name === undefined ? edit : { ...edit, name });
  }
  return { module, symbols, edits, namedMetadata: NO_METADATA };
}

function withDeclarations(piece: Piece, isKept: (symbol: SymbolId) => boolean): Piece {
  const all = new Uint16Array(piece.program.symbols.length).map((_, symbol) => (isKept(symbol) ? State.Present : 0));
  piece.symbols.forEach((symbol, i) => (all[symbol] = piece.states[i]));
  const symbols = new Uint32Array(all.length).map((_, symbol) => symbol).filter((symbol) => all[symbol]);
  return { ...piece, symbols, states: all.filter(Boolean) };
}

/** One symbol, and declarations of what it uses. A block address needs its function's body too. */
function excerpt(piece: Piece, symbol: SymbolId): Piece {
  const stateOf = new Map(Array.from(piece.symbols, (member, i) => [member, piece.states[i]]));
  const whole = new Set([symbol]);
  const mentioned = new Set([symbol]);
  for (const user of whole) {
    if (!((stateOf.get(user) ?? 0) & State.Defined)) continue;
    eachUse(piece.program.uses, user, (target, kind) => {
      mentioned.add(target);
      if (kind === UseKind.BlockAddress) whole.add(target);
    });
  }
  const symbols = Uint32Array.from(mentioned).sort();
  const states = Uint16Array.from(
    symbols,
    (member) => (stateOf.get(member) ?? 0) & (whole.has(member) ? ~0 : ~State.Defined),
  );
  return { ...piece, symbols, states };
}
