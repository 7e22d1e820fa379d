import { gather } from "../../module/group-by.ts";
import { NONE, type SignatureId, type SymbolId } from "../../module/module.ts";
import { pointerCallsOf } from "../../module/pointer-calls.ts";
import type { Split } from "../../split/split.ts";
import { isImageState, isVirtual } from "../../split/sycl/attributes.ts";
import { copiesOf } from "../copies.ts";
import { holds, homesOf, routeFrom, routesTo, usersOfSymbol, writtenFirst } from "../reach.ts";
import { traitsOf } from "../traits.ts";
import { chainSentence, type Evidence, evidenceIn } from "../words/chain-words.ts";
import { counted } from "../words/format.ts";
import { imageList, say, symbolName, symbolList } from "../words/sentence.ts";
import { type Explanation, type Finding, SHOWN_PATHS } from "./finding.ts";

const SEVERAL = -2;

/** Variables of which different kernels will see different copies. A copy that its image never uses is harmless. */
export function copiedMutableVariables(split: Split): Finding[] {
  const { module, refusal } = split;
  if (traitsOf(split).makesOneBinary) return [];
  const suspects = copiesOf(split).copied.filter(
    (symbol) =>
      isImageState(module.symbols[symbol]) && !refusal?.symbols.includes(symbol) && isMentionedTwice(split, symbol),
  );
  const sides = suspects.length > 0 ? sidesReaching(split) : [];
  return suspects
    .filter((symbol) => sides[symbol] === SEVERAL)
    .map((symbol) => ({
      kind: "copied-mutable-variable",
      severity: "warning",
      title: "Mutable variable copied",
      symbols: [symbol],
      explain: () => explain(split, symbol),
    }));
}

/** Whether at least two of its copies are in an image with a definition that uses it. */
function isMentionedTwice(split: Split, variable: SymbolId): boolean {
  const { counts, imagesOf } = copiesOf(split);
  const holders = imagesOf(variable);
  if (counts[variable] > holders.length) return true;
  const mentioning = new Set<number>();
  for (const user of usersOfSymbol(split.module, variable)) {
    const isAlias = split.module.symbols[user].kind === "alias";
    for (const image of isAlias ? holders : imagesOf(user))
      if (holds(holders, image) && mentioning.add(image).size > 1) return true;
  }
  return false;
}

/** Tells apart the entry points that run with different copies: by image, and in a joined image by half. */
function sideOf(split: Split, entryPoint: SymbolId): number {
  const home = homesOf(split)[entryPoint];
  return 2 * home + Number(split.images[home].esimd === "joined" && split.isEsimd(entryPoint));
}

/** By symbol, the one side whose entry points reach it, or NONE or SEVERAL. A symbol changes at most twice. */
function sidesReaching(split: Split): Int32Array {
  const { symbols, uses } = split.module;
  const sides = new Int32Array(symbols.length).fill(NONE);
  const offered = new Map<SignatureId, number>();
  const changed: SymbolId[] = [];
  const claim = (symbol: SymbolId, side: number): void => {
    if (sides[symbol] === side || sides[symbol] === SEVERAL) return;
    sides[symbol] = sides[symbol] === NONE ? side : SEVERAL;
    changed.push(symbol);
  };
  for (const { entryPoints } of split.images) for (const symbol of entryPoints) claim(symbol, sideOf(split, symbol));
  for (const user of changed) {
    for (let use = uses.offsets[user]; use < uses.offsets[user + 1]; use++) claim(uses.targets[use], sides[user]);
    for (const { signature } of symbols[user].indirectCalls) {
      const before = offered.get(signature);
      if (before === sides[user] || before === SEVERAL) continue;
      offered.set(signature, before === undefined ? sides[user] : SEVERAL);
      for (const callee of pointerCallsOf(split.module).get(signature)!.callees)
        if (!isVirtual(symbols[callee])) claim(callee, sides[user]);
    }
  }
  return sides;
}

/** The entry points that reach a variable, and the path of one for each of the first few copies. */
export function pathsToVariable(split: Split, variable: SymbolId): { kernels: SymbolId[]; evidence: Evidence[] } {
  const { module } = split;
  const homes = homesOf(split);
  const routes = routesTo(module, [variable]);
  const reaching = [...routes.keys()].filter((symbol) => homes[symbol] !== NONE);
  const kernels = writtenFirst(module, reaching);
  const sides = gather(kernels, (kernel) => sideOf(split, kernel));
  const evidence = sides.slice(0, SHOWN_PATHS).map(([kernel]) => {
    const chain = routeFrom(routes, kernel);
    const sentence = say`In ${imageList(split, [homes[kernel]])}, ${chainSentence(module, chain)}`;
    return evidenceIn(split, homes[kernel], chain, sentence);
  });
  return { kernels, evidence };
}

function explain(split: Split, variable: SymbolId): Explanation {
  const { module } = split;
  const { kernels, evidence } = pathsToVariable(split, variable);
  const copies = counted(copiesOf(split).counts[variable], "copy", "copies");
  return {
    message: say`${symbolName(module, variable)} has ${copies}, and ${symbolList(module, kernels)} ${kernels.length === 2 ? "use different ones" : "do not all use the same one"}. What is written to one copy is not seen in another.`,
    involved: kernels,
    evidence,
    remedy: say`Keep its users in one image, or keep the value in memory that they get as a kernel argument.`,
  };
}
