import { type Module, NONE, type SymbolId } from "../../module/module.ts";
import { isKernel, isLinkOnce, symbolsWhere } from "../../module/symbols.ts";
import { kindsOf, UseKind, usersOf } from "../../module/uses.ts";
import { isBuiltin, isImportable, isInvokeSimd } from "../builtins.ts";
import { internalize, sweep } from "../engine/clean-up.ts";
import { type Draft, isDeclaredAnew, State } from "../engine/draft.ts";
import { Engine } from "../engine/engine.ts";
import { type CleanedHalf, cleanHalf, join, planHalf } from "../engine/join.ts";
import { planImage, type PlannedImage } from "../engine/planned-image.ts";
import { bySignature, type Edges } from "../engine/walk.ts";
import type { Settings } from "../settings.ts";
import type { Half } from "../trace.ts";
import { isVirtual } from "./attributes.ts";
import { type Prepared, SIMD_HELPER, SIMD_TARGET } from "./prepare.ts";

/** How `sycl-post-link` makes the images of one category: extract, clean, part ESIMD code, and perhaps join it again. */
export class PostLinkRecipe {
  readonly engine: Engine;
  private readonly allowsImports: boolean;
  readonly edges: Edges;

  constructor(
    private readonly module: Module,
    private readonly settings: Settings,
    private readonly prepared: Prepared,
  ) {
    this.engine = new Engine(module, prepared.whole);
    this.allowsImports = settings.switches.includes("imageDependencies");

    const candidates = bySignature(
      module,
      (symbol) => symbol.attributes.has("referenced-indirectly") && !isKernel(symbol),
    );
    const imported = new Set(this.allowsImports ? symbolsWhere(module, (symbol) => isImportable(symbol, true)) : []);
    if (this.allowsImports) {
      for (const [target] of prepared.soleTargets.values()) if (this.isOnlyInvoked(target)) imported.add(target);
    }
    this.edges = {
      follows: "mentions",
      isImported: this.allowsImports ? (symbol) => imported.has(symbol) : undefined,
      candidates: (signature, caller, isInvoke) =>
        prepared.soleTargets.get(caller) ?? (isInvoke || imported.has(caller) ? undefined : candidates[signature]),
    };
  }

  cut(members: readonly SymbolId[], extracts: boolean): PlannedImage[] {
    const { engine, module, prepared } = this;
    const holdsVirtuals = members.some((symbol) => isVirtual(module.symbols[symbol]));
    const draft = extracts
      ? engine.extract(engine.whole, members, this.edges).copyTo(engine.draft)
      : engine.copyWhole();
    this.clean(draft, members, holdsVirtuals, !extracts);
    if (extracts) this.noteUndefined(draft);
    if (prepared.esimd.size === 0) return [planImage(draft, members)];

    for (const target of draft.where((symbol) => prepared.simdTargets.has(symbol))) {
      if (isLinkOnce(draft.linkage(target))) draft.states[target] |= State.Weakened;
    }
    // A definition that became a declaration has lost its ESIMD attachment.
    const isEsimd = (symbol: SymbolId): boolean =>
      prepared.esimd.has(symbol) && !isDeclaredAnew(draft.states[symbol], module.symbols[symbol].isDefined);
    const entryPoints = members.filter((symbol) => draft.defines(symbol));
    const esimdFunctions = draft.where(isEsimd);
    if (esimdFunctions.length === 0) return [planImage(draft, members)];
    if (entryPoints.every(isEsimd)) return [planImage(draft, members, "only")];

    const esimd = this.half("esimd", entryPoints.filter(isEsimd), holdsVirtuals, this.edges, esimdFunctions);
    const ordinaryEntries = entryPoints.filter((symbol) => !isEsimd(symbol));
    const ordinary = this.half("ordinary", ordinaryEntries, holdsVirtuals, { ...this.edges, isBarred: isEsimd });
    this.noteUndefined(ordinary.draft);
    return this.settings.switches.includes("splitEsimd")
      ? [esimd, ordinary].map(planHalf)
      : [this.join(esimd, ordinary)];
  }

  /** `ModuleDesc::cleanup`. */
  private clean(draft: Draft, entryPoints: readonly SymbolId[], holdsVirtuals: boolean, isWhole = false): void {
    this.hideInternals(draft, entryPoints, holdsVirtuals);
    this.engine.sweep(draft, isWhole ? entryPoints : undefined);
  }

  /**
   * What `ModuleDesc::cleanup` does before the sweep. The test of what stays visible is `mustPreserveGV`.
   * An image that `holdsVirtuals` is that of a set of virtual functions.
   */
  private hideInternals(draft: Draft, entryPoints: readonly SymbolId[], holdsVirtuals: boolean): void {
    const { allowsImports } = this;
    const { symbols } = draft.module;
    for (const symbol of draft.members) {
      if (!isVirtual(symbols[symbol])) continue;
      if (holdsVirtuals) draft.states[symbol] |= State.Exported;
      else declareVirtual(draft, symbol);
    }
    if (!allowsImports)
      for (const symbol of entryPoints) if (draft.has(symbol)) draft.states[symbol] |= State.EntryPoint;

    const holdsHelper = (): boolean => draft.members.some((symbol) => symbols[symbol].attributes.has(SIMD_HELPER));
    internalize(draft, (symbol) => {
      const facts = symbols[symbol];
      const { attributes } = facts;
      // The real tool gives the helper a direct call of its target. Without that call, the target must stay by itself.
      if (attributes.has(SIMD_TARGET) && holdsHelper()) return true;
      if (allowsImports) return isKernel(facts) || isImportable(facts, true);
      return (
        draft.has(symbol, State.EntryPoint) ||
        attributes.has("sycl-entry-point") ||
        attributes.has("referenced-indirectly") ||
        isVirtual(facts)
      );
    });
  }

  /** `splitByESIMD`. The ESIMD half also starts from all ESIMD functions, as in `extractESIMDSubModule`. */
  private half(
    half: Half,
    members: readonly SymbolId[],
    holdsVirtuals: boolean,
    edges: Edges,
    roots: readonly SymbolId[] = [],
  ): CleanedHalf {
    const { engine } = this;
    const draft = engine.startHalf(half);
    engine.extract(engine.draft, members, edges).from(roots, "esimd").follow(edges).copyTo(draft);
    const cleaned = cleanHalf(this.module, half, draft, members, () => this.clean(draft, members, holdsVirtuals));
    for (const symbol of members) if (!draft.defines(symbol)) draft.notices.push({ kind: "lost-entry-point", symbol });
    return cleaned;
  }

  private join(esimd: CleanedHalf, ordinary: CleanedHalf): PlannedImage {
    for (const [comdat, isNoDeduplicate] of ordinary.comdats) {
      if (esimd.comdats.get(comdat) !== !isNoDeduplicate) continue;
      const symbol = this.module.symbols.findIndex((member) => member.comdat === comdat);
      ordinary.draft.notices.push({ kind: "comdat-clash", symbol });
    }
    const clean = (joined: Draft): void => {
      for (const symbol of joined.members) joined.states[symbol] &= ~State.Weakened;
      // Entry points have their attribute by now, and the joined image counts as one without virtual functions.
      this.hideInternals(joined, [], false);
      sweep(joined);
    };
    return join(this.module, [esimd, ordinary], { clean });
  }

  /** `checkForCallsToUndefinedFunctions`. */
  private noteUndefined(draft: Draft): void {
    if (this.allowsImports) return;
    for (const symbol of draft.members) {
      if (draft.defines(symbol)) continue;
      const { signature, name } = this.module.symbols[symbol];
      if (signature !== NONE && !isBuiltin(name) && !this.isOnlyInvoked(symbol))
        draft.notices.push({ kind: "undefined-function", symbol });
    }
  }

  /** The real tool takes the target out of each `invoke_simd` call, so the ordinary half need not declare it. */
  private isOnlyInvoked(symbol: SymbolId): boolean {
    if (!this.prepared.simdTargets.has(symbol) || !this.module.symbols[symbol].isDefined) return false;
    const { symbols, calls, uses } = this.module;
    const isPassedOn = calls.some(
      ({ callee, passed }) => passed.includes(symbol) && !isInvokeSimd(symbols[callee].name),
    );
    return !isPassedOn && !kindsOf(usersOf(uses), symbol).includes(UseKind.Address);
  }
}

function declareVirtual(draft: Draft, symbol: SymbolId): void {
  if (draft.defines(symbol)) draft.steps?.push({ kind: "lose", symbol, loss: "virtual" });
  draft.states[symbol] &= ~State.Defined;
  if (!draft.module.symbols[symbol].isDefined) draft.states[symbol] |= State.Stripped;
}
