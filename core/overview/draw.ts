import { copiesOf } from "../explain/copies.ts";
import { duplicatesAmong } from "../explain/duplicates/duplicates.ts";
import { counted } from "../explain/words/format.ts";
import type { ModuleSymbol, SymbolId } from "../module/module.ts";
import { sumOf } from "../module/sum.ts";
import { isKernel, withoutNumber } from "../module/symbols.ts";
import { type Label, namesOf } from "../names/names.ts";
import type { Split } from "../split/split.ts";
import { columnsOf } from "./arcs.ts";
import { imagesHolding, type Palette, paletteOf, schemeOf } from "./colouring.ts";
import { groupingOf, sourceOf } from "./families.ts";
import { sketchOf } from "./focus.ts";
import { entryPointsOf } from "./network.ts";
import {
  type Card,
  type CardKind,
  type Edge,
  type Group,
  type Picture,
  type PictureOptions,
  symbolsOf,
} from "./picture.ts";

/** More edges, or more columns passed by them, would take many seconds to lay out, and nobody could follow them. */
const MOST = { edges: 900, passes: 2000 };

export function pictureOf(split: Split, options: PictureOptions): Picture {
  const { groups, edges: allEdges, ...rest } = sketchOf(split, options);
  const colouring = options.colouring ?? schemeOf(split);
  const palette = paletteOf(split, colouring);
  const cards = groups.map((group) => cardOf(split, group, palette));
  const edges = shortest(cards, allEdges);
  return { ...rest, cards, edges, omittedEdges: allEdges.length - edges.length, colouring, legend: palette.legend };
}

/** All of the edges, or of too many the shortest. */
function shortest(cards: readonly Card[], edges: readonly Edge[]): Edge[] {
  const columns = columnsOf(
    cards.map((card) => card.isEntryPoint),
    edges,
  );
  const passesOf = ({ from, to }: Edge): number => Math.abs(columns[to] - columns[from]) - 1;
  const shortestFirst = edges.toSorted((a, b) => passesOf(a) - passesOf(b)).slice(0, MOST.edges);
  let passes = 0;
  const kept = new Set(shortestFirst.filter((edge) => (passes += passesOf(edge)) <= MOST.passes));
  return edges.filter((edge) => kept.has(edge));
}

export function cardOf(split: Split, group: Group, palette: Palette): Card {
  const { leads } = group;
  const { counts, extraBytes } = copiesOf(split);
  const kind = kindOf(split.module.symbols[leads[0]]);
  const title = titleOf(split, leads);
  const subjects = title.isFamily ? leads : leads.slice(0, 1);
  const imageCount = imagesHolding(split, subjects).length;
  const most = leads.reduce((greatest, symbol) => Math.max(greatest, counts[symbol]), 0);
  const copies = most > 1 ? Math.max(most, imageCount) : most;
  return {
    ...group,
    ...title,
    stem: stemOf(split, leads[0], title.label),
    ...palette.stripesOf({ leads, kind, copies }),
    kind,
    imageCount,
    duplicate: duplicateKindOf(split, leads),
    copies,
    isEntryPoint: entryPointsOf(split).has(leads[0]),
    isEsimd: leads.every((symbol) => split.isEsimd(symbol)),
    extraBytes: sumOf(symbolsOf(group), (symbol) => extraBytes[symbol]),
  };
}

function duplicateKindOf(split: Split, leads: readonly SymbolId[]): Card["duplicate"] {
  const row = duplicatesAmong(split, leads).at(0);
  return row?.isEmpty ? "empty" : row?.kind;
}

function stemOf({ module }: Split, symbol: SymbolId, { name }: Label): string {
  const stem = namesOf(module).family(symbol).label.name;
  return name.startsWith(stem) ? stem : name;
}

function kindOf(symbol: ModuleSymbol): CardKind {
  if (!symbol.isDefined) return "declaration";
  if (isKernel(symbol)) return "kernel";
  return symbol.kind === "variable" || (symbol.kind === "alias" && symbol.signature < 0) ? "variable" : "function";
}

export function titleOf(split: Split, leads: readonly SymbolId[]): Pick<Card, "label" | "caption" | "isFamily"> {
  const { module } = split;
  const names = namesOf(module);
  const [first] = leads;
  const kind = kindOf(module.symbols[first]);
  const noun = kind === "kernel" ? "kernel" : "instance";
  if (leads.length === 1) {
    const { kind: exactKind } = module.symbols[first];
    return {
      label: names.label(first),
      caption: exactKind === "alias" || exactKind === "ifunc" ? exactKind : "",
      isFamily: false,
    };
  }
  if (leads.some((symbol) => names.family(symbol) !== names.family(first))) {
    const plainName = withoutNumber(module.symbols[first].name);
    if (plainName && leads.every((symbol) => withoutNumber(module.symbols[symbol].name) === plainName))
      return { label: { scope: "", name: plainName }, caption: counted(leads.length, noun), isFamily: true };
    const source = sourceOf(split, first);
    const isOneSource =
      source !== "" && groupingOf(split) === "source" && leads.every((symbol) => sourceOf(split, symbol) === source);
    const name = isOneSource ? source : kind === "kernel" ? "Other kernels" : "Other entry points";
    return {
      label: { scope: "", name },
      caption: counted(leads.length, kind === "kernel" ? noun : "entry point"),
      isFamily: true,
    };
  }
  if (leads.some((symbol) => names.principal(symbol) !== names.principal(first)))
    return { label: names.family(first).label, caption: counted(leads.length, noun), isFamily: true };
  const isPair = leads.length === 2 && names.role(leads[1]) === "rounding twin";
  const isReduction = leads.some((symbol) => names.role(symbol) === "reduction helper");
  const caption = isPair ? "with rounding twin" : counted(leads.length, isReduction ? "reduction kernel" : noun);
  return { label: names.label(first), caption, isFamily: false };
}
