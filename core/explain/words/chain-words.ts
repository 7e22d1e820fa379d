import { type Module, NONE, type Place, type SymbolId } from "../../module/module.ts";
import { isKernel } from "../../module/symbols.ts";
import { UseKind } from "../../module/uses.ts";
import type { Split } from "../../split/split.ts";
import type { Chain, Reason, RootKind } from "../../split/trace.ts";
import type { ImageId } from "../copies.ts";
import { counted } from "./format.ts";
import { type Quote, instructionAt } from "./instructions.ts";
import { code, joined, type Phrase, say, type Sentence, symbolName } from "./sentence.ts";

/** A chain in words, with what the graph lights up for it. */
export interface Evidence {
  readonly sentence: Sentence;
  readonly chain: Chain;
  /** The category whose colour it takes. */
  readonly category?: number;
  /** The instruction that it ends in, where that is the point. */
  readonly instruction?: Quote;
}

const USES: Readonly<Record<UseKind, { readonly name: string; readonly verb: string }>> = {
  [UseKind.Call]: { name: "call", verb: "calls" },
  [UseKind.Invoke]: { name: "call", verb: "calls" },
  [UseKind.Argument]: { name: "address", verb: "passes the address of" },
  [UseKind.Address]: { name: "address", verb: "takes the address of" },
  [UseKind.Initializer]: { name: "initializer", verb: "is initialized with the address of" },
  [UseKind.Target]: { name: "alias", verb: "stands for" },
  [UseKind.Header]: { name: "personality", verb: "has a personality or prefix that names" },
  [UseKind.BlockAddress]: { name: "block-address", verb: "takes the address of a block in" },
};

const ROOTS: Readonly<Record<Exclude<RootKind, "entry-point">, string>> = {
  "external-variable": "is an external variable, so every image gets it",
  "all-variables": "is a variable, and this tool offers the image every variable",
  "first-image": "is a variable, and this tool defines all variables in its first image, and only there",
  "address-taken": "has its address taken somewhere, so these rules offer it to every image",
  esimd: "is ESIMD code, so the ESIMD half takes it",
  "kept-by-linkage": "may be used from outside, so clean-up keeps it",
  "always-copied": "is copied by this tool whether or not it is used",
};

/** Of a longer chain, a sentence gives this many hops from each end. */
const ENDS = 3;

/** One word for a reason, as JSON has it. */
export function reasonName(reason: Reason): string {
  if (reason.kind === "first-image") return "all-variables";
  return reason.kind === "use" ? USES[reason.use].name : reason.kind;
}

/** What the user does to the symbol, as in `calls saturate`. The verb leads to the instruction. */
function predicate(module: Module, { symbol, reason }: Chain[number], object: Phrase): Sentence {
  const verb = (text: string, user: SymbolId, place: Place): Phrase =>
    place === NONE ? text : { kind: "instruction", text, symbol: user, place };
  switch (reason.kind) {
    case "use": {
      const isAccess = module.symbols[symbol].kind !== "function" && USES[reason.use].name === "address";
      return say`${verb(isAccess ? "uses" : USES[reason.use].verb, reason.from, reason.place)} ${object}`;
    }
    case "indirect-call": {
      const signature = code(module.signatures.get(reason.signature)!);
      return say`${verb("calls", reason.from, reason.place)} through a pointer of type ${signature} that could point to ${object}`;
    }
    case "through": {
      const relation =
        module.symbols[reason.via].kind === "function" ? "whose personality or prefix names" : "an alias of";
      return say`${verb("uses", reason.from, reason.place)} ${symbolName(module, reason.via)}, ${relation} ${object}`;
    }
    case "comdat":
      return say`shares a comdat with ${object}`;
    case "entry-point":
      return say`is ${isKernel(module.symbols[symbol]) ? "a kernel" : "an entry point"}`;
    default:
      return say`${ROOTS[reason.kind]}`;
  }
}

/** For example `Energy calls tone_map, which calls saturate.` With `it`, the last symbol goes by that word. */
export function chainSentence(module: Module, chain: Chain, last: "it" | "name" = "name"): Sentence {
  const isIt = (index: number): boolean => last === "it" && index === chain.length - 1;
  const root = isIt(0) ? "It" : symbolName(module, chain[0].symbol);
  const rootClause = say`${root} ${predicate(module, chain[0], "")}`;
  if (chain.length === 1)
    return say`${rootClause}${chain[0].reason.kind === "entry-point" ? ", so splitting starts from it" : ""}.`;

  const clause = (index: number): Sentence =>
    predicate(module, chain[index], isIt(index) ? "it" : symbolName(module, chain[index].symbol));
  const [skipped, resume] = [chain.length - 2 * ENDS - 1, chain.length - ENDS];
  const hops = [...chain.keys()].slice(1).flatMap((index) => {
    if (skipped < 2 || index < ENDS || index > resume) return [clause(index)];
    if (index < resume) return [];
    return [say`leads through ${counted(skipped, "more symbol")} to ${symbolName(module, chain[index].symbol)}`];
  });
  const subject = chain[0].reason.kind === "entry-point" ? root : say`${rootClause}. It`;
  return say`${subject} ${joined(hops, ", which ")}.`;
}

/** A chain in the colour of its image. Unless a sentence is given, it is told as it is. */
export function evidenceIn(
  { module, images }: Split,
  image: ImageId,
  chain: Chain,
  sentence = chainSentence(module, chain),
): Evidence {
  return { sentence, chain, category: images[image]?.category };
}

/** One hop of a chain by itself, with its instruction. */
export function hopDetail(module: Module, hop: Chain[number]): { sentence: Sentence; instruction?: Quote } {
  const { symbol, reason } = hop;
  const subject = symbolName(module, "from" in reason ? reason.from : symbol);
  return {
    sentence: say`${subject} ${predicate(module, hop, symbolName(module, symbol))}.`,
    instruction: "place" in reason ? instructionAt(module, reason.from, reason.place) : undefined,
  };
}
