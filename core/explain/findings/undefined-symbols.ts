import { isSupplied } from "../../files/inputs/supplied.ts";
import { NONE, type SymbolId } from "../../module/module.ts";
import { isIntrinsic, sourcePathOf } from "../../module/symbols.ts";
import { kindsOf, targetsOf, UseKind } from "../../module/uses.ts";
import { namesOf } from "../../names/names.ts";
import type { Split } from "../../split/split.ts";
import { invokeSimdSites } from "../../split/sycl/prepare.ts";
import type { Diagnosis } from "../../split/tools/traits.ts";
import type { Reason } from "../../split/trace.ts";
import { copiesOf, type ImageId } from "../copies.ts";
import { holds, homesOf, routeFrom, routesTo, usersOfSymbol, withoutTwins } from "../reach.ts";
import { traitsOf } from "../traits.ts";
import { chainIn } from "../why.ts";
import { evidenceIn } from "../words/chain-words.ts";
import { agreeing, imageList, prose, say, symbolName, symbolList } from "../words/sentence.ts";
import { type Explanation, type Finding, SHOWN_PATHS } from "./finding.ts";

/** What images use but do not define, where nothing else will supply it. */
export function undefinedSymbols(split: Split): Finding[] {
  const { module, images } = split;
  const declaring = new Map<SymbolId, ImageId[] | undefined>();
  images.forEach(({ declarations }, image) => {
    for (const symbol of declarations) {
      if (!declaring.has(symbol)) declaring.set(symbol, isResolvedLater(split, symbol) ? undefined : []);
      declaring.get(symbol)?.push(image);
    }
  });
  const { counts } = copiesOf(split);
  const isUsed = (symbol: SymbolId): boolean =>
    usersOfSymbol(module, symbol).some((user) => counts[user] > 0 && !isIntrinsic(module.symbols[user].name));
  // The real tool removes these from the `invoke_simd` call, so an image can lack only the helper that calls them.
  const invoked = new Set(invokeSimdSites(module).map(({ passed: [, target] }) => target));
  return [...declaring].flatMap(([symbol, lacking]): Finding | [] => {
    if (!lacking || !isUsed(symbol) || (invoked.has(symbol) && counts[symbol] > 0)) return [];
    const { kind, isDefined, name } = module.symbols[symbol];
    const mayTurnUp = !isDefined && (traitsOf(split).imports?.(split, symbol) || isReserved(name));
    return {
      kind: kind === "alias" ? "undefined-alias" : "undefined-symbol",
      severity: mayTurnUp ? "warning" : "error",
      title: kind === "alias" ? "Alias left undefined" : `Undefined ${kind === "variable" ? "variable" : "function"}`,
      symbols: [symbol],
      isInEveryMode: !isDefined,
      explain: () => explain(split, symbol, lacking),
    };
  });
}

function isResolvedLater(split: Split, symbol: SymbolId): boolean {
  if (!split.module.symbols[symbol].isDefined) return isSupplied(split.module, symbol);
  const traits = traitsOf(split);
  return copiesOf(split).counts[symbol] > 0 && (traits.linksImages || traits.imports?.(split, symbol) === true);
}

/** C keeps such names for the toolchain, which may have one that `isSupplied` does not know. */
function isReserved(name: string): boolean {
  return name.startsWith("__");
}

function explain(split: Split, symbol: SymbolId, lacking: readonly ImageId[]): Explanation {
  const { module } = split;
  const homes = homesOf(split);
  const routes = routesTo(module, [symbol]);
  const reaching = [...routes.keys()].filter((user) => homes[user] !== NONE && holds(lacking, homes[user]));
  const kernels = withoutTwins(module, reaching);
  const evidence = kernels
    .slice(0, SHOWN_PATHS)
    .map((kernel) => evidenceIn(split, homes[kernel], routeFrom(routes, kernel)));
  const fallback = evidence.length === 0 && chainIn(split, lacking[0], symbol);
  if (fallback) evidence.push(evidenceIn(split, lacking[0], fallback));
  const reached =
    kernels.length > 0 ? say` ${symbolList(module, kernels)} ${agreeing(kernels.length, "reaches", "reach")} it.` : "";
  const { cause, remedy } = diagnosis(split, symbol, lacking[0], evidence.at(0)?.chain.at(-1)?.reason);
  const message = say`${symbolName(module, symbol)} is undefined in ${imageList(split, lacking)}: ${cause}.${reached}`;
  return { message, involved: reaching, evidence, remedy: prose(remedy) };
}

function diagnosis(split: Split, symbol: SymbolId, image: ImageId, lastHop?: Reason): Diagnosis {
  const { module } = split;
  const { kind, isDefined } = module.symbols[symbol];
  if (!isDefined) return { cause: "no input defines it", remedy: remedyForDeclaration(split, symbol) };
  if (kind === "alias") {
    const hasTarget = kindsOf(module.uses, symbol)[0] === UseKind.Target;
    const target = hasTarget ? namesOf(module).short(targetsOf(module.uses, symbol)[0]) : "its target";
    return { cause: "splitting turns the alias into a declaration", remedy: `Use ${target} directly.` };
  }
  const own = traitsOf(split).whyUndefined?.(split, symbol, split.images[image]);
  if (own) return own;
  // Every tool follows a direct call, as long as it sees both ends.
  if (lastHop?.kind === "use" && lastHop.use === UseKind.Call) {
    const cause = "it is defined in another input, and each input is split on its own";
    return { cause, remedy: "Link the inputs before splitting, or define it in a header." };
  }
  const cause = "the module defines it, but this tool does not copy it for such a use";
  return { cause, remedy: "Call it directly from the code that needs it." };
}

function remedyForDeclaration(split: Split, symbol: SymbolId): string {
  const { symbols } = split.module;
  if (traitsOf(split).imports?.(split, symbol))
    return "Another library must export it at run time. If none does, link in the object that defines it.";
  if (isReserved(symbols[symbol].name))
    return "Unless the device's toolchain supplies it, link in the object or library that defines it.";
  const isSycl = symbols[symbol].kind === "function" && symbols.some(sourcePathOf);
  const sycl = " Its definition needs `SYCL_EXTERNAL`, unless it is inline in a header.";
  return `Link in the object or library that defines it.${isSycl ? sycl : ""}`;
}
