import { useMemo } from "react";
import type { SymbolId } from "../../core/module/module.ts";
import { cardsBySymbol, type Lighting, lightingOf, type Trail } from "../../core/overview/lighting.ts";
import { type Card, type Edge, hueOf, type Picture, symbolsOf } from "../../core/overview/picture.ts";
import { selectedSymbols, type Selection } from "../../core/views/choices.ts";
import type { Drawing } from "../../core/views/graph.ts";
import type { StepState } from "../../core/views/stepper.ts";
import { useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { useGraph } from "./graph-state.ts";
import type { Mood } from "./paint-card.ts";

/** What the selection, the evidence and a replay make of a picture. Cards go by index. */
export interface Emphasis {
  readonly moods: readonly Mood[];
  readonly faded: ReadonlySet<number>;
  readonly edges: Lighting["edges"];
  readonly selectedEdge?: Edge;
  readonly steps?: readonly StepState[];
}

/** The opacity of what is beside the point. */
export const FADED = 0.3;

/** A card of several symbols is in the first of these states that any of them is in. */
const STEP_ORDER: readonly StepState[] = ["current", "reached", "deleted"];

export function useEmphasis({ picture, warned, scheme }: Drawing): Emphasis {
  const selection = useStore((state) => state.selection);
  const evidence = useStore((state) => state.evidence);
  const replay = useGraph((state) => state.steps?.states);
  const symbols = selectedSymbols(selection);
  const followsImages = picture.colouring !== "family" && picture.colouring !== "source";
  const image = selection?.kind === "symbol" ? selection.image : undefined;
  const chains = useQuery("chains", followsImages ? symbols : [], image);
  const contents = useQuery("contents", selection?.kind === "image" ? selection.image : undefined);

  return useMemo(() => {
    const { cards } = picture;
    const cardOf = cardsBySymbol(picture);
    const [symbol] = selectedSymbols(selection);
    const holder = cardOf.get(symbol);
    // Once a group has been opened, none of its parts stands for it.
    const isOpened = selection?.kind === "group" && cards[holder ?? -1]?.leads.length < selection.symbols.length;
    const row = selection?.kind === "group" ? selection.duplicate : undefined;
    const inlined = cards.findIndex(({ cost }) => row !== undefined && cost?.inlined?.id === row);
    const selected = inlined >= 0 ? inlined : isOpened ? undefined : holder;
    const selectedEdge = selection?.kind === "symbol" ? edgeAt(picture, selection) : undefined;
    const inColour = (trail: Trail): Trail => {
      if (picture.colouring === "image" && scheme === "image") return trail;
      const start = ["kind", "copies"].includes(picture.colouring) ? undefined : cardOf.get(trail.symbols[0]);
      return { symbols: trail.symbols, hue: start === undefined ? undefined : hueOf(cards[start]) };
    };
    const trails = (): readonly Trail[] => {
      if (evidence.length > 0) return evidence;
      if (selected === undefined || selectedEdge || replay || inlined >= 0) return [];
      if (followsImages) return chains ?? [];
      const starts = cards.filter(({ isEntryPoint, copies }) => isEntryPoint && copies < 2);
      return starts.map(({ leads }) => ({ symbols: [leads[0], symbol] }));
    };
    const lighting = lightingOf(picture, trails().map(inColour));

    const steps = replay && cards.map((card) => stepOf(card, replay));
    const held = selection?.kind === "image" && evidence.length === 0 && contents && new Set(contents);
    const isFaded = (card: number): boolean =>
      steps ? steps[card] === "waiting" : !!held && !cards[card].leads.some((lead) => held.has(lead));
    const isWarned = new Set(warned);
    const moods = cards.map(({ leads }, card): Mood => {
      const isSelected = steps ? steps[card] === "current" : !selectedEdge && card === selected;
      const isLit = evidence.length > 0 && lighting.cards.has(card);
      return {
        ring: isSelected ? "selected" : isLit ? "lit" : undefined,
        isDeleted: steps?.[card] === "deleted",
        isWarned: leads.some((lead) => isWarned.has(lead)),
      };
    });
    return { moods, faded: new Set([...cards.keys()].filter(isFaded)), edges: lighting.edges, selectedEdge, steps };
  }, [picture, warned, scheme, selection, evidence, replay, chains, contents, followsImages]);
}

/** One instruction can make several uses, and the selection then stands for the first. */
function edgeAt({ edges }: Picture, { symbol, place }: Selection & { kind: "symbol" }): Edge | undefined {
  return edges.find((edge) => edge.user === symbol && edge.place === place);
}

function stepOf(card: Card, replay: ReadonlyMap<SymbolId, StepState>): StepState {
  const states = new Set(symbolsOf(card).map((symbol) => replay.get(symbol)));
  return STEP_ORDER.find((state) => states.has(state)) ?? "waiting";
}
