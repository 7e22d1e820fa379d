import type { SymbolCode, SymbolId, WrittenImage } from "../../module/module.ts";
import { UNCHANGED } from "../../module/plan.ts";
import { symbolNamed } from "../../module/symbols.ts";
import type { Image, PropertySet, Requirement } from "../split.ts";
import { aspectsUsedBy, requirementsOfSymbol, statedRequirements, withKernelSizes } from "../sycl/requirements.ts";
import type { Half, Step } from "../trace.ts";
import { type Cut, heldSymbols } from "./cut.ts";
import { type Piece, State } from "./draft.ts";
import { excerpt, partOf, ranksInJoin, withDeclarations } from "./image-parts.ts";
import type { Recipe } from "./recipe.ts";

/** Holds only which symbols it has, and in what state. Everything else is worked out when somebody asks. */
export class CutImage implements Image {
  private defined?: Uint32Array;
  private declared?: Uint32Array;
  private required?: Requirement[];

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
    const unresolved = heldSymbols(this.cut).filter(({ isDefined }) => !isDefined);
    return (this.declared ??= Uint32Array.from(new Set(unresolved.map(({ symbol }) => symbol))).sort());
  }

  definitionNames(): string[] {
    const defined = heldSymbols(this.cut).filter(({ isDefined }) => isDefined);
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

  requirements(): readonly Requirement[] {
    const { module } = this.recipe.engine;
    const requiring = (): SymbolId[] =>
      heldSymbols(this.cut, (symbol) => requirementsOfSymbol(module, symbol).length > 0).flatMap((held) =>
        held.hasAttachments ? held.symbol : [],
      );
    return (this.required ??= withKernelSizes(
      module,
      this.entryPoints,
      statedRequirements(module, this.recipe.deviceRequirements?.(this.cut) ?? []) ??
        aspectsUsedBy(module, requiring()),
    ));
  }

  write(): WrittenImage {
    const { engine, keepsDeclarations, prunesDebugInfo, isSwept } = this.recipe;
    const rankOf = this.cut.pieces.length > 1 ? ranksInJoin(this.cut) : this.recipe.rankOf;
    const parts = this.cut.pieces.map((piece) => {
      const part = partOf(engine.module, keepsDeclarations ? withDeclarations(piece, keepsDeclarations) : piece);
      const ranks = rankOf && part.symbols.map((symbol) => rankOf(symbol, piece));
      return { ...part, ranks, namedMetadata: this.recipe.namedMetadata?.(this.cut, piece) ?? part.namedMetadata };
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
    // A symbol without a name is the excerpt's definition, or else all that it holds.
    const definition = written.symbols.findIndex(({ isDefined }) => isDefined);
    return written.code(symbolNamed(written, name) ?? Math.max(0, definition));
  }
}
