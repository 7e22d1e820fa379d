import { isSupplied } from "../../files/inputs/supplied.ts";
import { isFinished } from "../../files/opened.ts";
import { type Module, NONE, type SymbolId } from "../../module/module.ts";
import { isIntrinsic, isKernel, symbolsWhere } from "../../module/symbols.ts";
import { kindsOf, targetsOf, UseKind } from "../../module/uses.ts";
import { isInvokeSimd } from "../../split/builtins.ts";
import type { Split } from "../../split/split.ts";
import { isVirtual } from "../../split/sycl/traits.ts";
import type { Reason } from "../../split/trace.ts";
import { copiesOf, type ImageId } from "../copies.ts";
import { holds, homesOf, routeFrom, routesTo, usersOfSymbol, withoutTwins } from "../reach.ts";
import { chainIn } from "../why.ts";
import { chainSentence, type Evidence } from "../words/chain-words.ts";
import { agreeing, code, imageList, say, type Sentence, symbolLink, symbolList } from "../words/sentence.ts";
import type { Explanation, Finding } from "./finding.ts";

const SHOWN_PATHS = 3;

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
  const invoked = invokeSimdTargets(module);
  return [...declaring].flatMap(([symbol, lacking]): Finding[] => {
    if (!lacking || !isUsed(symbol) || (invoked.has(symbol) && counts[symbol] > 0)) return [];
    const { kind, isDefined } = module.symbols[symbol];
    const isImport = !isDefined && kind === "function" && split.settings.switches.includes("imageDependencies");
    return [
      {
        kind: kind === "alias" ? "undefined-alias" : "undefined-symbol",
        severity: isImport ? "warning" : "error",
        title: kind === "alias" ? "Alias left undefined" : `Undefined ${kind === "variable" ? "variable" : "function"}`,
        symbols: [symbol],
        explain: () => explain(split, symbol, lacking),
      },
    ];
  });
}

/** The real tool stops passing these, so it is their helper that an image can lack. */
function invokeSimdTargets(module: Module): Set<SymbolId> {
  const calls = symbolsWhere(module, ({ name }) => isInvokeSimd(name)).flatMap((builtin) =>
    Array.from(usersOfSymbol(module, builtin)).flatMap((caller) => module.callArguments(caller, builtin)),
  );
  return new Set(calls.map(([, target]) => target));
}

function isResolvedLater(split: Split, symbol: SymbolId): boolean {
  const { isDefined, attributes, kind } = split.module.symbols[symbol];
  if (!isDefined) return isSupplied(split.module, symbol);
  if (copiesOf(split).counts[symbol] === 0) return false;
  if (isFinished(split) && isExported(split, symbol)) return true;
  const { tool, switches } = split.settings;
  const isImported = switches.includes("imageDependencies") && kind === "function" && attributes.has("sycl-module-id");
  // AMDGPU's parts are linked again, and the SYCL runtime links imported and virtual functions in.
  return tool === "amdgpu" || isImported || (tool === "post-link" && isVirtual(split.module.symbols[symbol]));
}

/** Finished images do not record their switches, but an image without kernels is made only to export functions. */
function isExported(split: Split, symbol: SymbolId): boolean {
  const { symbols } = split.module;
  const hasKernels = (image: ImageId): boolean => split.images[image].entryPoints.some((id) => isKernel(symbols[id]));
  return (
    symbols[symbol].kind === "function" && !split.isEsimd(symbol) && !copiesOf(split).imagesOf(symbol).every(hasKernels)
  );
}

function explain(split: Split, symbol: SymbolId, lacking: readonly ImageId[]): Explanation {
  const { module, images } = split;
  const homes = homesOf(split);
  const routes = routesTo(module, [symbol]);
  const reaching = [...routes.keys()].filter((user) => homes[user] !== NONE && holds(lacking, homes[user]));
  const kernels = withoutTwins(module, reaching);
  const paths = kernels
    .slice(0, SHOWN_PATHS)
    .map((kernel) => ({ chain: routeFrom(routes, kernel), image: homes[kernel] }));
  const fallback = paths.length === 0 && chainIn(split, lacking[0], symbol);
  const evidence = (fallback ? [{ chain: fallback, image: lacking[0] }] : paths).map(({ chain, image }): Evidence => ({
    chain,
    sentence: chainSentence(module, chain),
    category: images[image].category,
  }));
  const reached =
    kernels.length > 0 ? say` ${symbolList(module, kernels)} ${agreeing(kernels.length, "reaches", "reach")} it.` : "";
  const [cause, remedy] = causeAndRemedy(split, symbol, evidence.at(0)?.chain.at(-1)?.reason);
  const message = say`${symbolLink(module, symbol)} is undefined in ${imageList(split, lacking)}: ${cause}.${reached}`;
  return { message, involved: reaching, evidence, remedy };
}

function causeAndRemedy(split: Split, symbol: SymbolId, use?: Reason): [cause: string, remedy: Sentence] {
  const { module, settings } = split;
  const { kind, isDefined, attributes } = module.symbols[symbol];
  if (kind === "alias") {
    const target =
      kindsOf(module.uses, symbol)[0] === UseKind.Target && symbolLink(module, targetsOf(module.uses, symbol)[0]);
    return [
      "splitting turns every alias into a declaration",
      say`Use ${target || "its target"} directly, or do not split.`,
    ];
  }
  if (!isDefined) {
    const remedy = settings.switches.includes("imageDependencies")
      ? say`Another library must export it at run time. If none does, link in the object that defines it.`
      : say`Link in the object or library that defines it. In SYCL, mark its definition ${code("SYCL_EXTERNAL")}, or make it inline in a header.`;
    return ["no input defines it", remedy];
  }
  if (split.isEsimd(symbol) && settings.switches.includes("splitEsimd")) {
    return [
      "it is ESIMD code, which was split off from the code that uses it",
      say`Turn off Split ESIMD, as ${code("invoke_simd")} needs: link with ${code("-fno-sycl-device-code-split-esimd")}.`,
    ];
  }
  if (isVirtual(module.symbols[symbol]))
    return [
      "it is virtual, and no image kept its body",
      say`Keep virtual functions out of images that mix ESIMD and other code.`,
    ];
  if (settings.switches.includes("imageDependencies") && attributes.has("sycl-module-id")) {
    return [
      "it is imported, but no image exports it",
      say`Turn off ${code("-emit-only-kernels-as-entry-points")}, so that exported functions get images.`,
    ];
  }
  // Every tool follows a direct call, as long as it sees both ends.
  if (use?.kind === "use" && use.use === UseKind.Call && !split.isEsimd(symbol))
    return [
      "it is defined in another input, and each input is split on its own",
      say`Link the inputs before splitting, or define it in a header.`,
    ];
  return [
    "the module defines it, but this tool does not copy it for such a use",
    say`Call it directly from the code that needs it, or do not split.`,
  ];
}
