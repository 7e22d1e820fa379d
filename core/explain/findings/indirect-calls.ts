import { NONE, type SignatureId, type SymbolId } from "../../module/module.ts";
import { type PointerCalls, pointerCallsOf } from "../../module/pointer-calls.ts";
import { sumOf } from "../../module/sum.ts";
import { isDiscardable } from "../../module/symbols.ts";
import { chainTo, reasonsIn } from "../../split/chains.ts";
import { sizesOf } from "../../size/sizes.ts";
import type { Split } from "../../split/split.ts";
import { isVirtual } from "../../split/sycl/attributes.ts";
import { copiesOf, type ImageId } from "../copies.ts";
import { holds, usersOfSymbol } from "../reach.ts";
import { traitsOf } from "../traits.ts";
import { chainIn } from "../why.ts";
import { chainSentence, evidenceIn } from "../words/chain-words.ts";
import { formatSize } from "../words/format.ts";
import { instructionAt } from "../words/instructions.ts";
import { agreeing, code, imageList, say, type Sentence, symbolName, symbolList } from "../words/sentence.ts";
import type { Finding } from "./finding.ts";

/** The calls through pointers of one signature. */
interface Calls extends PointerCalls {
  readonly signature: SignatureId;
  /** For each image that makes such a call, the first function that does. */
  readonly callerIn: ReadonlyMap<ImageId, SymbolId>;
}

/** Calls through pointers, where the tool guesses too much or too little. One finding of each kind for a signature. */
export function indirectCalls(split: Split): Finding[] {
  const { imagesOf } = copiesOf(split);
  return [...pointerCallsOf(split.module)].flatMap(([signature, pointers]) => {
    const callerIn = new Map<ImageId, SymbolId>();
    for (const caller of pointers.callers)
      for (const image of imagesOf(caller)) callerIn.set(image, callerIn.get(image) ?? caller);
    return [draggedIn, missingCallees].flatMap((check) => check(split, { ...pointers, signature, callerIn }) ?? []);
  });
}

function pointerCall({ module }: Split, caller: SymbolId, signature: SignatureId): Sentence {
  return say`${symbolName(module, caller)} calls through a pointer of type ${code(module.signatures.get(signature)!)}`;
}

function draggedIn(split: Split, { signature, callerIn, ...calls }: Calls): Finding | undefined {
  const { module, images } = split;
  const { imagesOf } = copiesOf(split);
  // A function that something in the image mentions would be there without the call.
  const unmentioned = new Map(Array.from(callerIn.keys(), (image): [ImageId, SymbolId[]] => [image, []]));
  const lastMentioned = new Int32Array(images.length).fill(NONE);
  for (const callee of [...calls.callees, ...calls.lookalikes]) {
    if (imagesOf(callee).length === 0) continue;
    for (const user of usersOfSymbol(module, callee))
      if (user !== callee) for (const image of imagesOf(user)) lastMentioned[image] = callee;
    for (const image of imagesOf(callee)) if (lastMentioned[image] !== callee) unmentioned.get(image)?.push(callee);
  }
  for (const [image, suspects] of unmentioned) {
    for (const { reasons } of suspects.length > 0 ? reasonsIn(images[image]) : []) {
      const dragged = suspects.filter((symbol) => reasons.get(symbol)?.kind === "indirect-call");
      if (dragged.length === 0) continue;
      const chain = chainTo(reasons, dragged[0]);
      const caller = chain.at(-2)!.symbol;
      const size = (): string =>
        formatSize({ total: sumOf(dragged, (symbol) => copiesOf(split).bytes[symbol]), exact: sizesOf(split).exact });
      const explain: Finding["explain"] = () => ({
        message: say`${pointerCall(split, caller, signature)}, so ${imageList(split, [image])} gets ${symbolList(module, dragged)} (${size()}), which nothing in it mentions. So does any other image with such a call.`,
        involved: [caller],
        evidence: [evidenceIn(split, image, chain)],
        remedy: say`If the call cannot lead to ${agreeing(dragged.length, "that function", "all of them")}, ${traitsOf(split).matchesSignatures ? "give unrelated functions other signatures, or " : ""}replace the pointer by a switch or a template.`,
      });
      const title = "Indirect call drags in functions";
      return { kind: "indirect-call-drags", severity: "warning", title, symbols: dragged, explain };
    }
  }
  return undefined;
}

function missingCallees(split: Split, { signature, callerIn, ...calls }: Calls): Finding | undefined {
  const { module, images } = split;
  const { imagesOf } = copiesOf(split);
  const has = (symbol: SymbolId, attribute: string): boolean => module.symbols[symbol].attributes.has(attribute);

  // Where the module takes no address of this signature, the pointer comes from outside and may be to any exported function.
  const possible =
    calls.callees.length > 0
      ? calls.callees
      : calls.lookalikes.filter((symbol) => !isDiscardable(module.symbols[symbol].linkage));
  // The runtime links virtual functions in.
  const callees = possible.filter((symbol) => !isVirtual(module.symbols[symbol]));
  if (callees.length === 0 || traitsOf(split).linksImages) return undefined;

  const present = new Uint32Array(images.length);
  for (const callee of callees) for (const image of imagesOf(callee)) present[image]++;
  const isVirtualCaller = (image: ImageId): boolean =>
    images[image].entryPoints.some((symbol) => has(symbol, "calls-indirectly"));
  const lacking = [...callerIn.keys()]
    .filter((image) => present[image] < callees.length && !isVirtualCaller(image))
    .sort((a, b) => present[a] - present[b] || a - b);
  if (lacking.length === 0) return undefined;

  const [image] = lacking;
  const caller = callerIn.get(image)!;
  const missing = callees.filter((callee) => !holds(images[image].definitions, callee));
  // An image that has some callees most likely takes their addresses itself, and has all that it needs.
  const isLikely = present[image] === 0 || missing.some((symbol) => has(symbol, "referenced-indirectly"));
  const explain: Finding["explain"] = () => {
    const chain = chainIn(split, image, caller) ?? [];
    const { place } = module.symbols[caller].indirectCalls.find((call) => call.signature === signature)!;
    const others = lacking.length > 1 ? say` Callees are also missing from ${imageList(split, lacking.slice(1))}.` : "";
    const sentence = chain.length > 1 ? chainSentence(module, chain) : say`${pointerCall(split, caller, signature)}.`;
    return {
      message: say`${pointerCall(split, caller, signature)} that could point to ${symbolList(module, missing)}, but ${imageList(split, [image])} does not hold ${agreeing(missing.length, "it", "them")}.${others}`,
      involved: [caller],
      evidence: [{ ...evidenceIn(split, image, chain, sentence), instruction: instructionAt(module, caller, place) }],
      remedy: say`This is safe only if the pointer never comes from another image. Otherwise call the functions directly, from a switch or a template.`,
    };
  };
  const title = "Possible callee is missing";
  return { kind: "missing-callee", severity: isLikely ? "warning" : "note", title, symbols: missing, explain };
}
