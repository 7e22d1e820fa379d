import { copiesOf } from "../explain/copies.ts";
import { namesakesOf } from "../explain/duplicates/bodies.ts";
import { extraBytesOf } from "../explain/duplicates/duplicates.ts";
import { formatBytesOf } from "../explain/sizes/summary.ts";
import { traitsOf } from "../explain/traits.ts";
import { counted, formatCount } from "../explain/words/format.ts";
import { sourcesOfUses } from "../explain/words/instructions.ts";
import { gather } from "../module/group-by.ts";
import { type Module, type ModuleSymbol, NONE, type Place, type SymbolId } from "../module/module.ts";
import { ranked } from "../module/ranked.ts";
import { sumOf } from "../module/sum.ts";
import { isKernel } from "../module/symbols.ts";
import { UseKind, usersOf } from "../module/uses.ts";
import { namesOf } from "../names/names.ts";
import { imagesHolding } from "../overview/colouring.ts";
import { sourceOf } from "../overview/families.ts";
import { totalOf } from "../size/bytes.ts";
import { symbolBytes } from "../size/sizes.ts";
import { destinationOf } from "../split/category-rules.ts";
import { familyOf } from "./family.ts";
import { type Fact, type Page, pageOf, type SizedRow } from "./rows.ts";
import { hasSymbol } from "./selection.ts";
import type { ImageRef, Session, SymbolRef } from "./session.ts";

export interface SymbolDetails {
  readonly symbol: SymbolRef;
  readonly kind: string;
  readonly name: string;
  readonly demangled: string;
  readonly isDefined: boolean;
  readonly imageCount: number;
  /** Of one copy. */
  readonly size: number;
  readonly extraBytes: number;
  readonly facts: readonly Fact[];
  /** The selected image, if it defines or declares the symbol. */
  readonly holder?: ImageRef;
  /** A rule can put it into another category. */
  readonly canMove: boolean;
  /** What a rule says to give it a category that nothing else is in. */
  readonly ownCategory: string;
  readonly isEntryPoint: boolean;
  /** It is a kernel that can be written as a file of its own. */
  readonly canBeAlone: boolean;
}

export function symbolDetails(session: Session, id: SymbolId, selectedImage: number | undefined): SymbolDetails {
  const { module, split, opened } = session;
  const [symbol, names] = [module.symbols[id], namesOf(module)];
  const isHeld = selectedImage !== undefined && hasSymbol(split, selectedImage, id);

  const namesakes = namesakesOf(split, id);
  const bytes = symbolBytes(split, id);
  const part = (total: number): string => (total > 0 ? formatBytesOf(split, total) : "");

  const canMove = symbol.kind === "function" && symbol.isDefined && !!symbol.name && opened.kind !== "finished";
  // A rule without a category names it for the function, but others may have been moved into that one.
  const taken = new Set(split.categories.map((category) => category.key[0]?.values[0]));
  let number = 1;
  while (taken.has(`${names.short(id)} ${number}`)) number++;
  const isTaken = split.categories.some(
    ({ key, entryPoints }) =>
      key[0]?.id === "category" && key[0].values[0] === names.short(id) && entryPoints.some((other) => other !== id),
  );

  return {
    symbol: session.symbolRef(id),
    kind: [kindOf(symbol), split.isEsimd(id) && "ESIMD", names.role(id)].filter(Boolean).join(" · "),
    name: symbol.name,
    demangled: names.full(id),
    isDefined: symbol.isDefined,
    imageCount: imagesHolding(split, namesakes).length,
    size: totalOf(bytes),
    extraBytes: sumOf(namesakes, (namesake) => extraBytesOf(split, namesake)),
    facts: [
      ["Linkage", symbol.linkage],
      ["Type", module.signatures.get(symbol.signature) ?? ""],
      ["Instructions", symbol.instructionCount > 0 ? formatCount(symbol.instructionCount) : ""],
      ["Code", part(bytes.code)],
      ["Names", part(bytes.names)],
      ["Debug info", part(bytes.debug)],
      ["Source", sourceOf(split, id)],
      ["From file", opened.inputCount > 1 ? (module.origins?.[id] ?? "") : ""],
    ],
    holder: isHeld ? session.imageRef(selectedImage) : undefined,
    canMove: canMove && !traitsOf(split).ignoresCategorizer,
    ownCategory: isTaken ? `${names.short(id)} ${number}` : "",
    isEntryPoint: split.categories.some(({ entryPoints }) => entryPoints.includes(id)),
    canBeAlone: isKernel(symbol) && symbol.isDefined && split.kind === "own" && session.realSplit.isWritable,
  };
}

/** The images that define or declare a symbol. */
export function holdersOfSymbol({ split, imageRef }: Session, id: SymbolId): ImageRef[] {
  return [...split.images.keys()].filter((image) => hasSymbol(split, image, id)).map(imageRef);
}

/** The images of other categories than a function's, each with what a rule says to go there. */
export function destinationsOfSymbol(
  { module, split, imageRef }: Session,
  id: SymbolId,
): { image: ImageRef; category: string }[] {
  const home = split.categories.findIndex(({ entryPoints }) => entryPoints.includes(id));
  return split.images.flatMap(({ category, entryPoints }, image) => {
    if (category === home || entryPoints.length === 0) return [];
    return { image: imageRef(image), category: destinationOf(module, split.categories[category]) };
  });
}

const USE_WORDS: Readonly<Record<UseKind, string>> = {
  [UseKind.Call]: "call",
  [UseKind.Invoke]: "invoke",
  [UseKind.Argument]: "argument",
  [UseKind.Address]: "address",
  [UseKind.Initializer]: "initializer",
  [UseKind.Target]: "alias",
  [UseKind.Header]: "personality",
  [UseKind.BlockAddress]: "block address",
};

interface UseRow {
  /** The other end. */
  readonly symbol: SymbolRef;
  readonly kind: string;
  readonly user: SymbolRef;
  readonly place?: Place;
  /** Such as `filter.cpp:30`, where there is debug info. */
  readonly source?: string;
}

/** Definitions come before declarations, which are mostly built-ins. */
export function usesOfSymbol(session: Session, id: SymbolId, side: "uses" | "users", limit: number): Page<UseRow> {
  const { symbols, uses } = session.module;
  const { offsets, targets, kinds, places } = side === "uses" ? uses : usersOf(uses);
  const all = Array.from({ length: offsets[id + 1] - offsets[id] }, (_, index) => offsets[id] + index);
  all.sort((a, b) => Number(symbols[targets[b]].isDefined) - Number(symbols[targets[a]].isDefined));
  return pageOf(all, limit, (use) => {
    const [user, place] = [side === "uses" ? id : targets[use], places[use] === NONE ? undefined : places[use]];
    return {
      symbol: session.symbolRef(targets[use]),
      kind: USE_WORDS[kinds[use] as UseKind],
      user: session.symbolRef(user),
      place,
      source: place === undefined ? undefined : sourcesOfUses(session.module, user).get(place)?.line,
    };
  });
}

interface GroupDetails {
  /** The label of the family of kernels that the symbols make up, if they do. */
  readonly family?: string;
  readonly kind: string;
  readonly imageCount: number;
  /** If there are any, the rows have their part of them. Otherwise they have their own size. */
  readonly extraBytes: number;
  readonly members: Page<SizedRow>;
  /** By family. */
  readonly dragged: Page<SizedRow>;
}

export function groupDetails(
  session: Session,
  { symbols, folded }: { symbols: readonly SymbolId[]; folded: readonly SymbolId[] },
  limit: number,
): GroupDetails {
  const { module, split } = session;
  const [names, copies] = [namesOf(module), copiesOf(split)];
  const extraBytes = sumOf([...symbols, ...folded], (symbol) => extraBytesOf(split, symbol));
  const bytesOf = (symbol: SymbolId): number => (extraBytes > 0 ? extraBytesOf(split, symbol) : copies.bytes[symbol]);
  const total = (set: SymbolId[]): number => sumOf(set, bytesOf);
  const page = (sets: readonly SymbolId[][], refOf: (set: SymbolId[]) => SymbolRef): Page<SizedRow> =>
    pageOf(ranked(sets, total), limit, (set) => ({
      symbol: refOf(set),
      bytes: total(set),
      family: set.length > 1 ? set : undefined,
    }));
  const familyRef = ([id, other]: SymbolId[]): SymbolRef => {
    const { name, scope } = names.family(id).label;
    return other === undefined ? session.symbolRef(id) : { id, label: name, scope };
  };

  const family = familyOf(session, symbols);
  // Under the family's own name, a member goes by what sets it apart.
  const memberRef = ([id]: SymbolId[]): SymbolRef =>
    family && names.principal(id) === id
      ? { id, scope: "", label: names.instance(id) || names.short(id) }
      : session.symbolRef(id);

  const [members, dragged] = [symbols.map((symbol) => [symbol]), gather(folded, (symbol) => names.family(symbol))];
  return {
    family,
    kind: kindOfGroup(module, symbols),
    imageCount: imagesHolding(split, symbols).length,
    extraBytes,
    members: page(members, memberRef),
    dragged: page(dragged, familyRef),
  };
}

function kindOfGroup(module: Module, symbols: readonly SymbolId[]): string {
  const [names, kind] = [namesOf(module), kindOf(module.symbols[symbols[0]])];
  if (symbols.length === 1) return kind;
  const isFamily = symbols.every((symbol) => names.family(symbol) === names.family(symbols[0]));
  const [title, noun] = isFamily ? [`${kind} family`, "instance"] : ["Group", "symbol"];
  const areKernels = symbols.every((symbol) => isKernel(module.symbols[symbol]));
  return `${title} · ${counted(symbols.length, areKernels ? "kernel" : noun)}`;
}

const KINDS = { function: "Function", variable: "Variable", alias: "Alias", ifunc: "Indirect function" };

export function kindOf(symbol: ModuleSymbol): string {
  const kind = isKernel(symbol) ? "Kernel" : symbol.isConstant ? "Constant" : KINDS[symbol.kind];
  return symbol.isDefined ? kind : `${kind} declaration`;
}
