import { gather } from "../module/group-by.ts";
import type { Module, SymbolId } from "../module/module.ts";
import { pointerCallsOf } from "../module/pointer-calls.ts";
import { isIntrinsic, sourcePathOf } from "../module/symbols.ts";
import { usesBy } from "../module/uses.ts";
import { namesOf } from "../names/names.ts";
import { chainsIn, chainTo, reasonsIn } from "../split/chains.ts";
import { splitModule } from "../split/split-module.ts";
import type { Split } from "../split/split.ts";
import { TOOLS } from "../split/tools.ts";
import type { Chain, Half, Loss, Reason } from "../split/trace.ts";
import { copiesOf, type ImageId } from "./copies.ts";
import { holds, homesOf, usersOfSymbol } from "./reach.ts";
import { chainSentence, type Evidence, evidenceIn, reasonName } from "./words/chain-words.ts";
import { agreeing, capitalized, code, imageList, say, type Sentence, symbolList } from "./words/sentence.ts";

/** One copy of a symbol, and the engine's reason for it. */
export interface Copy {
  readonly image: ImageId;
  /** Set in an image that was joined from two halves. */
  readonly half?: Half;
  readonly chain: Chain;
}

/** Images that hold a symbol for the same reason. The evidence is that of the first. */
export interface SharedReason extends Evidence {
  readonly images: readonly ImageId[];
  /** The others have a chain of the same shape through other symbols, such as other instances of a template. */
  readonly isExample: boolean;
}

/** Beyond this many groups, chains are grouped more loosely. */
const READABLE_REASONS = 8;

export const LOSSES: Readonly<Record<Loss, string>> = {
  unused: "clean-up deletes it, because its linkage allows that and nothing that stays mentions it",
  virtual: "it is virtual, so only its declaration stays",
  "not-joined": "joining the ESIMD halves loses it",
};

/** A generator, because each image costs a trace and callers may stop early. */
export function* copiesWithReasons(split: Split, symbols: readonly SymbolId[]): Generator<Copy> {
  const { imagesOf } = copiesOf(split);
  const held = new Map<ImageId, SymbolId>();
  for (const symbol of symbols) for (const image of imagesOf(symbol)) if (!held.has(image)) held.set(image, symbol);
  for (const [image, symbol] of [...held].sort(([a], [b]) => a - b))
    for (const { half, chain } of chainsIn(split.images[image], symbol))
      yield { image, half, chain: fromPrincipal(split, image, chain) };
}

/** A chain often starts at a rounding twin. If the user's kernel makes the same first use, start the chain there instead. */
function fromPrincipal(split: Split, image: ImageId, chain: Chain): Chain {
  const [root, next] = chain;
  const names = namesOf(split.module);
  if (root.reason.kind !== "entry-point" || next?.reason.kind !== "use" || !names.role(root.symbol)) return chain;
  const from = names.principal(root.symbol);
  const reason = homesOf(split)[from] === image && firstUse(split.module, from, next.symbol);
  if (!reason || reason.use !== next.reason.use || split.isEsimd(from) !== split.isEsimd(root.symbol)) return chain;
  return [{ ...root, symbol: from }, { ...next, reason }, ...chain.slice(2)];
}

function firstUse({ uses }: Module, from: SymbolId, symbol: SymbolId): (Reason & { kind: "use" }) | undefined {
  const use = usesBy(uses, from).find(({ target }) => target === symbol);
  return use && { kind: "use", from, use: use.kind, place: use.place };
}

/** The chain to a symbol that an image defines, or to a definition there that uses it. */
export function chainIn({ module, images }: Split, image: ImageId, symbol: SymbolId): Chain | undefined {
  const { definitions } = images[image];
  if (holds(definitions, symbol)) return chainsIn(images[image], symbol).at(0)?.chain;
  const from = usersOfSymbol(module, symbol).find((user) => holds(definitions, user));
  const start = from === undefined ? undefined : chainsIn(images[image], from).at(0)?.chain;
  if (from === undefined || !start) return undefined;
  return [...start, { symbol, reason: firstUse(module, from, symbol)! }];
}

/** Groups by equal chains, and where that leaves too many, by ever looser likeness. The largest groups come first then. */
export function groupByReason(split: Split, copies: readonly Copy[], last: "it" | "name"): SharedReason[] {
  const { module } = split;
  const family = (symbol: SymbolId): number => namesOf(module).family(symbol).key;
  const shape = (chain: Chain, nameOf: (symbol: SymbolId) => number): string =>
    chain.map(({ symbol, reason }) => `${reasonName(reason)} ${nameOf(symbol)}`).join();
  const exact = ({ chain }: Copy): string => shape(chain, (symbol) => symbol);
  const likenesses = [
    exact,
    ({ chain }: Copy) => shape(chain, family),
    ({ chain }: Copy) => shape(chain.slice(1).slice(-2), family) || reasonName(chain[0].reason),
    ({ chain }: Copy) => reasonName(chain.at(-1)!.reason) + Math.min(chain.length, 3),
  ];
  let groups: Copy[][] = [];
  for (const likeness of likenesses) {
    groups = gather(copies, (copy) => `${copy.half} ${likeness(copy)}`);
    if (likeness !== exact) groups.sort((a, b) => b.length - a.length);
    if (groups.length <= READABLE_REASONS) break;
  }
  return groups.map((group) => {
    const [{ image, half, chain }] = group;
    const where = half ? `In the ${half === "esimd" ? "ESIMD" : "ordinary"} half: ` : "";
    const example = exact(group[0]);
    return {
      images: group.map((copy) => copy.image),
      ...evidenceIn(split, image, chain, say`${where}${chainSentence(module, chain, last)}`),
      isExample: group.some((copy) => exact(copy) !== example),
    };
  });
}

/** Why no image defines a symbol. */
export function whyAbsent(split: Split, symbol: SymbolId): Evidence {
  const { module, images } = split;
  const { isDefined, kind } = module.symbols[symbol];
  const only = (sentence: Sentence): Evidence => ({ sentence, chain: [] });
  if (!isDefined && module.original?.symbols[symbol].isDefined) return only(say`The what-if leaves it out.`);
  const declaring = [...images.keys()].filter((image) => holds(images[image].declarations, symbol));
  if (split.kind === "own" && split.dropped?.length) {
    const device = code(split.settings.device!);
    if (copiesOf(splitModule(module, { ...split.settings, device: "" })).counts[symbol] > 0)
      return only(say`The real tool leaves out the images that would hold it, since ${device} cannot run them.`);
  }
  const loss = isDefined ? lossOf(split, symbol, declaring) : undefined;
  if (loss) return loss;
  if (declaring.length === 0) return only(whyUnused(split, symbol));
  const chain = chainIn(split, declaring[0], symbol) ?? [];
  const omission = kind === "alias" ? "does not copy the alias" : "does not follow such a use";
  const cause = isDefined ? `This split ${omission}` : "The module only declares it";
  const use = chain.length > 0 ? say` ${chainSentence(module, chain, "it")}` : "";
  const sentence = say`${cause}, so ${imageList(split, declaring)} ${agreeing(declaring.length, "has", "have")} no definition of it.${use}`;
  return evidenceIn(split, declaring[0], chain, sentence);
}

/** For a symbol that no image so much as declares. */
function whyUnused(split: Split, symbol: SymbolId): Sentence {
  const { module } = split;
  const { isDefined, name } = module.symbols[symbol];
  if (!isDefined) return say`The module only declares it, and no image uses it.`;
  if (isIntrinsic(name)) return say`The tool deletes this list before it splits.`;
  const keepsOnlyKernels =
    split.kind === "own" &&
    [split.settings, TOOLS[split.settings.tool]].every(({ switches }) => switches.includes("onlyKernels"));
  const exported =
    sourcePathOf(module.symbols[symbol]) && keepsOnlyKernels
      ? say` Being exported does not keep it while ${code("-emit-only-kernels-as-entry-points")} is on.`
      : "";
  const users = [...new Set(usersOfSymbol(module, symbol))].filter((user) => user !== symbol);
  if (users.length === 0) return say`Nothing uses it, and it is not an entry point.${exported}`;
  if (users.some((user) => copiesOf(split).counts[user] > 0))
    return say`Only a list such as ${code("llvm.used")} names it, and the tool takes it off the list.`;
  const verbs = agreeing(users.length, "uses it, and that is", "use it, and those are");
  return say`No entry point reaches it. Only ${symbolList(module, users)} ${verbs} in no image either.${exported}`;
}

/** Looks in the traces of a few images that could have reached it. */
function lossOf(split: Split, symbol: SymbolId, declaring: readonly ImageId[]): Evidence | undefined {
  const { module, images, categories } = split;
  const category = categories.findIndex(({ entryPoints }) => entryPoints.includes(symbol));
  const { imagesOf } = copiesOf(split);
  const pointerCallers = pointerCallsOf(module).get(module.symbols[symbol].signature)?.callers ?? [];
  const suspects = new Set([
    ...[...images.keys()].filter((image) => images[image].category === category),
    ...declaring.slice(0, 1),
    ...[...usersOfSymbol(module, symbol), ...pointerCallers].flatMap((user) => [...imagesOf(user).subarray(0, 1)]),
  ]);
  for (const image of [...suspects].slice(0, READABLE_REASONS)) {
    const step = images[image].trace().findLast((step) => step.kind === "lose" && step.symbol === symbol);
    const part = reasonsIn(images[image]).find(({ reasons }) => reasons.has(symbol));
    if (step?.kind !== "lose" || (!part && category < 0)) continue;
    // Where nothing is extracted, no walk reaches an entry point before it goes.
    const chain: Chain = part ? chainTo(part.reasons, symbol) : [{ symbol, reason: { kind: "entry-point" } }];
    const sentence = say`${chainSentence(module, chain, "it")} ${capitalized(imageList(split, [image]))} gets it at first, but then ${LOSSES[step.loss]}.`;
    return evidenceIn(split, image, chain, sentence);
  }
  return undefined;
}
