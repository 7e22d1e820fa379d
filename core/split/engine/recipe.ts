import { formatOf, isWritable, symbolCode } from "../../module/code.ts";
import type { Metadata } from "../../module/metadata.ts";
import type { Linkage, Module, SymbolCode, SymbolId, WrittenImage } from "../../module/module.ts";
import { type ImagePart, type SymbolEdit, UNCHANGED } from "../../module/plan.ts";
import { eachUse, UseKind } from "../../module/uses.ts";
import { symbolNamed } from "../../module/symbols.ts";
import type { Category, DroppedImage, Image, PropertySet, Requirement, OwnSplit } from "../split.ts";
import { aspectsUsedBy, requirementsOfSymbol, statedRequirements, withKernelSizes } from "../sycl/requirements.ts";
import type { Half, Step } from "../trace.ts";
import { type PlannedImage, heldSymbols } from "./planned-image.ts";
import { editOf, linkageIn, type CutNotice, State, type SymbolSet, symbolsNoticed } from "./draft.ts";
import type { Engine } from "./engine.ts";
import type { Edges } from "./walk.ts";
import type { Settings } from "../settings.ts";
import { hasEsimdMetadata } from "../sycl/attributes.ts";

/** What a tool does with the engine. */
export interface Recipe {
  readonly engine: Engine;
  /** Makes the images of one category, and changes nothing else. It runs again whenever a trace is wanted. */
  cut(category: number): PlannedImage[];
  /** Has the rule by which `cut` follows indirect calls, if it does. */
  readonly edges?: Edges;
  /** Without a sweep, all that an image does not define stays in it as a declaration. */
  readonly keepsDeclarations?: (symbol: SymbolId) => boolean;
  readonly prunesDebugInfo?: (image: PlannedImage) => boolean;
  readonly isSwept?: boolean;
  /** Orders the symbols of each kind, where the tool changes the order of the input. */
  readonly rankOf?: (symbol: SymbolId, set: SymbolSet) => number;
  /** By default `_3`, or `_esimd_3`. */
  suffix?(category: number): string;
  namedMetadata?(image: PlannedImage, set: SymbolSet): ImagePart["namedMetadata"];
  properties?(image: PlannedImage): PropertySet[];
  /** The set of `properties` that states the image's requirements, if the tool writes one. */
  deviceRequirements?(image: PlannedImage): PropertySet[];
}

/** What a tool has to say, asked once its images are made. A hazard that concerns no symbol is left out. */
type ToolVerdict = Partial<Pick<OwnSplit, "refusal" | "isEsimd" | "warnings" | "hazards">>;

/** Follows a recipe for each category. */
export function assemble(
  settings: Settings,
  categories: readonly Category[],
  recipe: Recipe,
  verdict: (images: readonly Image[], notices: readonly CutNotice[]) => ToolVerdict,
): OwnSplit {
  const images: Image[] = [];
  const dropped: DroppedImage[] = [];
  const notices: CutNotice[] = [];
  for (let category = 0; category < categories.length; category++) {
    for (const image of recipe.cut(category)) {
      if (image.unmet?.length) dropped.push({ category, entryPoints: image.entryPoints, unmet: image.unmet });
      else images.push(new LazyImage(recipe, category, image));
      for (const notice of image.notices) notices.push(notice);
    }
  }
  const { module, whole } = recipe.engine;
  const { hazards, ...said } = verdict(images, notices);
  return {
    kind: "own",
    isWritable: isWritable(module),
    module,
    settings,
    categories,
    images,
    dropped,
    isEsimd: (symbol) => hasEsimdMetadata(module, symbol),
    possibleCalls: (caller) =>
      whole.module.symbols[caller].indirectCalls.flatMap(({ signature, place, isInvoke }) => {
        const callees = recipe.edges?.candidates?.(signature, caller, isInvoke);
        return callees ? { place, callees } : [];
      }),
    warnings: () => [],
    hazards: () => hazards?.().filter(({ symbols }) => symbols.length > 0) ?? [],
    ...said,
  };
}

const definedIn = ({ symbols, states }: SymbolSet): Uint32Array => symbols.filter((_, i) => states[i] & State.Defined);

/** Holds only which symbols it has, and in what state. Everything else is worked out when somebody asks. */
class LazyImage implements Image {
  readonly suffix: string;
  readonly esimd: Image["esimd"];
  readonly entryPoints: readonly SymbolId[];
  readonly renamedEntryPoints: Image["renamedEntryPoints"];
  readonly secondHalf: Image["secondHalf"];
  private defined?: Uint32Array;
  private declared?: Uint32Array;
  private required?: Requirement[];

  constructor(
    private readonly recipe: Recipe,
    readonly category: number,
    private readonly planned: PlannedImage,
  ) {
    this.suffix = recipe.suffix?.(category) ?? `${planned.esimd === "only" ? "_esimd" : ""}_${category}`;
    this.esimd = planned.esimd;
    this.entryPoints = planned.entryPoints;
    this.renamedEntryPoints = planned.renamedEntryPoints;
    this.secondHalf = planned.parts.length > 1 ? definedIn(planned.parts[1]) : undefined;
  }

  get definitions(): Uint32Array {
    const { planned, secondHalf } = this;
    const [first] = planned.parts;
    return (this.defined ??= secondHalf
      ? Uint32Array.from([...definedIn(first), ...secondHalf]).sort()
      : definedIn(first));
  }

  get declarations(): Uint32Array {
    const { parts } = this.planned;
    if (parts.length === 1)
      return (this.declared ??= parts[0].symbols.filter((_, i) => !(parts[0].states[i] & State.Defined)));
    const unresolved = heldSymbols(this.planned).filter(({ isDefined }) => !isDefined);
    return (this.declared ??= Uint32Array.from(new Set(unresolved.map(({ symbol }) => symbol))).sort());
  }

  definitionNames(): string[] {
    const defined = heldSymbols(this.planned).filter(({ isDefined }) => isDefined);
    return defined.sort((a, b) => a.symbol - b.symbol).map(({ name }) => name);
  }

  definitionLinkages(): Linkage[] {
    const defined: { symbol: SymbolId; linkage: Linkage }[] = [];
    for (const { module, symbols, states } of this.planned.parts) {
      symbols.forEach((symbol, i) => {
        if (states[i] & State.Defined)
          defined.push({ symbol, linkage: linkageIn(states[i], module.symbols[symbol].linkage) });
      });
    }
    return defined.sort((a, b) => a.symbol - b.symbol).map(({ linkage }) => linkage);
  }

  undefinedFunctions(): SymbolId[] {
    const { symbols } = this.recipe.engine.module;
    const isAlias = (symbol: SymbolId): number => Number(symbols[symbol].kind === "alias");
    return symbolsNoticed(this.planned.notices, "undefined-function").sort((a, b) => isAlias(a) - isAlias(b) || a - b);
  }

  trace(): Step[] {
    const steps = this.recipe.engine.trace(() => this.recipe.cut(this.category));
    const own = this.planned.half;
    let current: Half | undefined;
    return steps.filter((step) => {
      if (step.kind === "half") current = step.half;
      return !own || !current || current === own;
    });
  }

  properties(): PropertySet[] {
    return this.recipe.properties?.(this.planned) ?? [];
  }

  requirements(): readonly Requirement[] {
    const { module } = this.recipe.engine;
    const requiring = (): SymbolId[] =>
      heldSymbols(this.planned, (symbol) => requirementsOfSymbol(module, symbol).length > 0).flatMap((held) =>
        held.hasAttachments ? held.symbol : [],
      );
    return (this.required ??= withKernelSizes(
      module,
      this.entryPoints,
      statedRequirements(module, this.recipe.deviceRequirements?.(this.planned) ?? []) ??
        aspectsUsedBy(module, requiring()),
    ));
  }

  write(): WrittenImage {
    const { engine, keepsDeclarations, prunesDebugInfo, isSwept } = this.recipe;
    const rankOf = this.planned.parts.length > 1 ? ranksInJoin(this.planned) : this.recipe.rankOf;
    const parts = this.planned.parts.map((set) => {
      const part = partOf(engine.module, keepsDeclarations ? withDeclarations(set, keepsDeclarations) : set);
      const ranks = rankOf && part.symbols.map((symbol) => rankOf(symbol, set));
      return { ...part, ranks, namedMetadata: this.recipe.namedMetadata?.(this.planned, set) ?? part.namedMetadata };
    });
    return formatOf(engine.module).write({ parts, isSwept, prunesDebugInfo: prunesDebugInfo?.(this.planned) ?? false });
  }

  /** Writes an image of this one symbol, so that it is shown exactly as the full image has it. */
  code(symbol: SymbolId): SymbolCode | undefined {
    const { module } = this.recipe.engine;
    const holders = this.planned.parts.filter(({ symbols }) => symbols.includes(symbol));
    const set =
      holders.findLast(({ symbols, states }) => states[symbols.indexOf(symbol)] & State.Defined) ?? holders[0];
    if (!set) return undefined;
    const part = partOf(module, excerpt(set, symbol));
    const index = part.symbols.indexOf(symbol);
    const isAsRead = part.edits[index] === UNCHANGED && !set.names?.size;
    if (isAsRead || !isWritable(module)) return symbolCode(module, symbol);
    const { format } = module.code;
    const written = format.read(module.name, format.write({ parts: [part], prunesDebugInfo: true }).bytes);
    const name = part.edits[index].name ?? module.symbols[symbol].name;
    // A symbol without a name is the excerpt's definition, or else all that it holds.
    const definition = written.symbols.findIndex(({ isDefined }) => isDefined);
    return symbolCode(written, symbolNamed(written, name) ?? Math.max(0, definition));
  }
}

const NO_METADATA = new Map<string, readonly Metadata[]>();

function partOf(module: Module, { module: prepared, symbols, states, names }: SymbolSet): ImagePart {
  const edits: SymbolEdit[] = [];
  for (let i = 0; i < symbols.length; i++) {
    const edit = editOf(prepared, symbols[i], states[i]);
    const name = names?.get(symbols[i]);
    edits.push(name === undefined ? edit : { ...edit, name });
  }
  return { module, symbols, edits, namedMetadata: NO_METADATA };
}

function ranksInJoin(image: PlannedImage): (symbol: SymbolId, set: SymbolSet) => number {
  const keyOf = (symbol: SymbolId, set: SymbolSet): string | number =>
    set.names?.get(symbol) ?? (set.module.symbols[symbol].name || symbol * 2 + image.parts.indexOf(set));
  const ranks = new Map(heldSymbols(image).map(({ symbol, set }, rank) => [keyOf(symbol, set), rank]));
  return (symbol, set) => ranks.get(keyOf(symbol, set)) ?? 0;
}

function withDeclarations(set: SymbolSet, isKept: (symbol: SymbolId) => boolean): SymbolSet {
  const all = new Uint16Array(set.module.symbols.length).map((_, symbol) => (isKept(symbol) ? State.Present : 0));
  set.symbols.forEach((symbol, i) => (all[symbol] = set.states[i]));
  const symbols = new Uint32Array(all.length).map((_, symbol) => symbol).filter((symbol) => all[symbol]);
  return { ...set, symbols, states: all.filter(Boolean) };
}

/** One symbol, and declarations of what it uses. A block address needs its function's body too. */
function excerpt(set: SymbolSet, symbol: SymbolId): SymbolSet {
  const stateOf = new Map(Array.from(set.symbols, (member, i) => [member, set.states[i]]));
  const whole = new Set([symbol]);
  const mentioned = new Set([symbol]);
  for (const user of whole) {
    if (!((stateOf.get(user) ?? 0) & State.Defined)) continue;
    eachUse(set.module.uses, user, (target, kind) => {
      mentioned.add(target);
      if (kind === UseKind.BlockAddress) whole.add(target);
    });
  }
  const symbols = Uint32Array.from(mentioned).sort();
  const states = Uint16Array.from(
    symbols,
    (member) => (stateOf.get(member) ?? 0) & (whole.has(member) ? ~0 : ~State.Defined),
  );
  return { ...set, symbols, states };
}
