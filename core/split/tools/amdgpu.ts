import { DisjointSets } from "../../module/disjoint-sets.ts";
import { gather } from "../../module/group-by.ts";
import { InputError } from "../../module/input-error.ts";
import type { IndirectCall, Module, SymbolId } from "../../module/module.ts";
import type { SymbolEdit } from "../../module/plan.ts";
import { isLocal, objectOf, symbolsWhere } from "../../module/symbols.ts";
import { isCall, UseKind, usersOf, usesBy } from "../../module/uses.ts";
import { Draft, type PreparedModule, preparedModuleOf, symbolsNoticed } from "../engine/draft.ts";
import { Engine } from "../engine/engine.ts";
import { planImage, type PlannedImage } from "../engine/planned-image.ts";
import { assemble, type Recipe } from "../engine/recipe.ts";
import type { Edges, Walk } from "../engine/walk.ts";
import { danglingReferences } from "../hazards.ts";
import type { Settings } from "../settings.ts";
import type { Hazard, OwnSplit, Refusal } from "../split.ts";
import { balance, type RootCluster } from "./amdgpu-balance.ts";
import { flagsOtherThan, type Tool } from "./tool.ts";

export const amdgpu: Tool = {
  label: "AMDGPU",
  description:
    "LLVM's splitter for AMD GPUs, which balances compile time over parts that are linked again later. An estimate: here every instruction costs 1.",
  program: "llvm-split",
  modes: [
    {
      mode: "auto",
      flag: "-mtriple=amdgcn-amd-amdhsa",
      explanation:
        "Kernels are dealt to parts of about equal cost. An estimate, since the real costs depend on the instruction and the GPU.",
    },
  ],
  switches: ["symbols"],
  reads: ["parts"],
  claims: (words) =>
    words.some((word) =>
      /^(?:--?mtriple=)?amd(?:gcn|gpu[\d.a-z]*)-(?:amd|-|unknown|mesa)|^(?:--?mtriple=)?amdgcn$/.test(word),
    ),
  defaults: { mode: "auto", switches: ["symbols"] },
  flagsWithValue: ["o", "j", "mtriple", "mcpu"],
  readFlags(flags) {
    const last = flags.findLast(({ name }) => /^j\d*$/.test(name));
    const parts = last ? last.name.slice(1) || (last.value ?? "") : "2";
    const notApplied = flagsOtherThan(/^(?:o|j\d*|mtriple)$/, flags);
    if (/^[1-9]\d*$/.test(parts)) return { mode: "auto", switches: [], parts: Number(parts), notApplied };
    throw new InputError(`llvm-split cannot make "${parts}" parts.`, { hint: "Give -j a number from 1 up." });
  },
  writeFlags: ({ parts }, modeFlag) => [modeFlag, `-j ${parts}`],
  traits: {
    makesOneBinary: true,
    linksImages: true,
    ignoresCategorizer: true,
    whyApart: "This tool spreads kernels over its parts to balance their compile time.",
    remedies: { "empty-image": "If there are more parts than kernels, ask for fewer." },
  },
  split,
};

function isUsedBy(module: Module, symbol: SymbolId, counts: (kind: UseKind, user: SymbolId) => boolean): boolean {
  return usesBy(usersOf(module.uses), symbol).some(({ kind, target: user }) => counts(kind, user));
}

/** `SplitGraph::buildGraph` takes a call through an alias to be indirect. */
function aliasCalls(module: Module, caller: SymbolId): IndirectCall[] {
  return usesBy(module.uses, caller).flatMap(({ target, kind: use, place }) => {
    const { kind, signature } = module.symbols[target];
    const mayBeCallee = use === UseKind.Argument && (kind === "alias" || kind === "ifunc");
    const isCalled = mayBeCallee && module.calls.some((call) => call.caller === caller && call.callee === target);
    return isCalled ? { signature, place, isInvoke: false } : [];
  });
}

/** As `externalize` in `splitAMDGPUModule`: what another part may refer to can no longer be local. */
function externalized(module: Module): PreparedModule {
  const edits = new Map<SymbolId, SymbolEdit>();
  const edit: SymbolEdit = { linkage: "external", visibility: "hidden" };
  let unnamed = 0;
  const symbols = module.symbols.map((own, id) => {
    const symbol = own.hasIrregularCall
      ? { ...own, indirectCalls: [...own.indirectCalls, ...aliasCalls(module, id)] }
      : own;
    const isAddressed =
      symbol.kind !== "function" || isUsedBy(module, id, (kind) => !isCall(kind) && kind !== UseKind.BlockAddress);
    if (!isLocal(symbol.linkage) || !isAddressed || symbol.kind === "alias") return symbol;
    const name = symbol.name || `__llvmsplit_unnamed${unnamed++ > 0 ? `.${unnamed - 1}` : ""}`;
    edits.set(id, symbol.name ? edit : { ...edit, name });
    return { ...symbol, name, linkage: "external" as const };
  });
  return preparedModuleOf({ symbols, uses: module.uses }, edits);
}

/** The nodes in the order of `SplitGraph::buildGraph`: each defined function, followed by those that it calls. */
function functionsInOrder(module: Module): SymbolId[] {
  const seen = new Set<SymbolId>();
  for (const caller of symbolsWhere(module, ({ kind, isDefined }) => kind === "function" && isDefined)) {
    seen.add(caller);
    for (const { target, kind } of usesBy(module.uses, caller))
      if (isCall(kind) && module.symbols[target].isDefined) seen.add(target);
  }
  return [...seen];
}

/** Matches `splitAMDGPUModule`. */
function split(module: Module, settings: Settings): OwnSplit {
  const engine = new Engine(module, Draft.whole(externalized(module)));
  const { symbols } = engine.whole.module;
  const functions = functionsInOrder(module);
  const isKernel = (symbol: SymbolId): boolean => symbols[symbol].convention === "amdgpu_kernel";
  const isCopyable = (symbol: SymbolId): boolean => isLocal(symbols[symbol].linkage) && !isKernel(symbol);
  const callable = functions.filter((symbol) => !isKernel(symbol) && !isCopyable(symbol));
  const edges: Edges = { follows: "calls", candidates: () => callable };
  // Only a walk that began at a kernel follows indirect calls.
  const walkFrom = (roots: readonly SymbolId[]): Walk =>
    engine.walk
      .over(engine.whole)
      .from(roots.filter(isKernel), "entry-point")
      .follow(edges)
      .from(roots, "entry-point")
      .follow({ follows: "calls" });

  const belowKernels = new Set(walkFrom(functions.filter(isKernel)).reached);
  const roots = functions.filter(
    (symbol) => isKernel(symbol) || (!belowKernels.has(symbol) && !isUsedBy(module, symbol, isCall)),
  );
  const uncopyable = (root: SymbolId): SymbolId[] => walkFrom([root]).reached.filter((symbol) => !isCopyable(symbol));
  const clusters = clustersOf(roots, uncopyable).map((members) => ({
    roots: members,
    nodes: walkFrom(members).reached,
  }));
  const costs = symbols.map(({ instructionCount }) => instructionCount);
  // With no function to deal out, the one part is the whole module.
  const categories = (functions.length > 0 ? balance(clusters, costs, settings.parts) : [[]]).map((part) => ({
    key: [],
    reason: "They share code that may not be copied, or putting them together balanced the parts best.",
    entryPoints: part.sort((a, b) => a - b),
  }));

  const aliases = symbolsWhere(module, ({ kind }) => kind === "alias");
  const cut = (category: number): PlannedImage[] => {
    const { entryPoints } = categories[category];
    if (functions.length === 0) return [planImage(engine.passThrough([]), [])];
    const walk = walkFrom(entryPoints).from(category === 0 ? engine.variables : [], "first-image");
    const reached = new Set(walk.reached);
    const usedAliases = aliases.filter((alias) =>
      isUsedBy(module, alias, (_, user) => reached.has(user) || symbols[user].kind === "alias"),
    );
    const hasTarget = (alias: SymbolId): boolean => reached.has(objectOf(module, alias));
    const draft = walk.from(usedAliases.filter(hasTarget), "always-copied").copyTo(engine.draft);
    for (const symbol of usedAliases)
      if (!hasTarget(symbol)) draft.notices.push({ kind: "alias-without-target", symbol });
    return [planImage(draft, entryPoints)];
  };
  const keepsDeclarations = (symbol: SymbolId): boolean => symbols[symbol].kind !== "alias";
  const recipe: Recipe = { engine, cut, edges, keepsDeclarations, suffix: String };
  return assemble(settings, categories, recipe, (images, notices) => ({
    refusal: symbolsNoticed(notices, "alias-without-target").map((alias) => aliasWithoutTarget(module, alias))[0],
    hazards: () => [...danglingReferences(module, images, notices), lostFunctions(functions, clusters)],
  }));
}

/**
 * As in `RecursiveSearchSplitting::setupWorkList`, roots that reach a common function which cannot be copied go together.
 * Clusters come in the order of their last roots.
 */
function clustersOf(roots: readonly SymbolId[], uncopyable: (root: SymbolId) => SymbolId[]): SymbolId[][] {
  const clusters = new DisjointSets<SymbolId>();
  for (const root of roots) for (const symbol of uncopyable(root)) clusters.join(symbol, root);
  return gather(roots.toReversed(), clusters.leaderOf).reverse();
}

function aliasWithoutTarget(module: Module, alias: SymbolId): Refusal {
  const message = `Broken module! A part would hold the alias '${module.symbols[alias].name}' without what it stands for.`;
  return {
    kind: "broken-image",
    message,
    remedy: "Use the alias's target directly.",
    symbols: [alias, objectOf(module, alias)],
  };
}

function lostFunctions(functions: readonly SymbolId[], clusters: readonly RootCluster[]): Hazard {
  const held = new Set(clusters.flatMap(({ nodes }) => nodes));
  return {
    effect: "misbehaves",
    message:
      "These functions are reached only from a cycle of calls that no root enters, so the real tool silently puts them in no part.",
    remedy: "Call the cycle from a kernel or from a function outside it.",
    symbols: functions.filter((symbol) => !held.has(symbol)),
  };
}
