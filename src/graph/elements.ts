import type { Core, ElementDefinition, StylesheetJson } from "cytoscape";
import type { Edge, Picture } from "../../core/overview/picture.ts";
import { colourOf } from "../theme/palette.ts";
import type { Geometry, Point } from "./geometry.ts";
import { BLEED, type Inks } from "./pen.ts";
import { type Emphasis, FADED } from "./use-emphasis.ts";
import { keyOf, LINES } from "./wording.ts";

/** The most colours that run side by side along one edge. */
const MOST_STRANDS = 4;
const STRAND = 2;
/** A ribbon under this width is drawn as a line. */
const THIN_RIBBON = 3;

/** Every look comes from an element's data, so that a change of data is all that a redraw needs. */
export const STYLESHEET = [
  {
    selector: "node",
    style: {
      shape: "rectangle",
      width: "data(width)",
      height: "data(height)",
      "background-opacity": 0,
      "bounds-expansion": BLEED,
      "overlay-opacity": 0,
    },
  },
  {
    selector: "edge",
    style: {
      "curve-style": "unbundled-bezier",
      "edge-distances": "endpoints",
      "source-endpoint": "data(start)",
      "target-endpoint": "data(end)",
      "control-point-weights": "data(weights)",
      "control-point-distances": "data(distances)",
      width: "data(width)",
      opacity: "data(opacity)",
      "z-index": "data(width)",
      "line-color": "data(ink)",
      "line-style": "data(line)",
      "line-dash-pattern": "data(dashes)",
      "target-arrow-color": "data(ink)",
      "target-arrow-shape": "data(arrow)",
      "target-arrow-fill": "data(head)",
      "arrow-scale": "data(headScale)",
      "overlay-opacity": 0,
    },
  },
  {
    selector: "edge.pointed",
    style: { "underlay-color": "data(ink)", "underlay-opacity": 0.2, "underlay-padding": 4 },
  },
  { selector: "core", style: { "active-bg-opacity": 0 } },
] as unknown as StylesheetJson;

/** Each node has its `card` and each edge its `edge`, as indexes. */
export function elementsOf(picture: Picture, geometry: Geometry, emphasis: Emphasis, inks: Inks): ElementDefinition[] {
  const idOf = (card: number): string => keyOf(picture.cards[card]);
  const nodes = geometry.frames.map(({ x, y, width, height }, card) => ({
    data: { id: idOf(card), card, width, height },
    position: { x, y },
    pannable: true,
  }));

  const curves = picture.edges.flatMap((edge, index) => {
    const { from, to, kind } = edge;
    const { dashes, hasHollowHead } = LINES[kind];
    const ribbon = geometry.widths?.[index];
    const strands = ribbon
      ? [{ ink: colourOf(picture.cards[from].stripes[0].swatch.hue).fill, width: ribbon }]
      : strandsOf(edge, emphasis, inks);
    const isLit = edge === emphasis.selectedEdge || emphasis.edges.has(edge);
    const opacity = ribbon && !isLit ? (ribbon < THIN_RIBBON ? 0.75 : 0.45) : 1;
    const isDashed = dashes.length > 0 && (!ribbon || ribbon < THIN_RIBBON);
    return strands.map(({ ink, width }, strand): ElementDefinition => {
      const shift = (strand - (strands.length - 1) / 2) * STRAND;
      const route = shifted(geometry.routes[index], shift);
      const relative = ({ x, y }: Point, card: number): string =>
        `${x - geometry.frames[card].x}px ${y - geometry.frames[card].y}px`;
      const data = {
        id: `${idOf(from)}>${idOf(to)}/${strand}`,
        source: idOf(from),
        target: idOf(to),
        edge: index,
        start: relative(route[0], from),
        end: relative(route[route.length - 1], to),
        ...controlsOf(route),
        ink,
        width,
        opacity: emphasis.faded.has(from) || emphasis.faded.has(to) ? FADED : opacity,
        line: isDashed ? "dashed" : "solid",
        dashes: dashes.length > 0 ? dashes : [1, 0],
        arrow: ribbon ? "none" : "triangle",
        head: hasHollowHead ? "hollow" : "filled",
        headScale: hasHollowHead ? 0.9 : 0.7,
      };
      return { data };
    });
  });
  return [...nodes, ...curves];
}

function strandsOf(edge: Edge, { edges, selectedEdge }: Emphasis, inks: Inks): { ink: string; width: number }[] {
  if (edge === selectedEdge) return [{ ink: inks.text, width: STRAND }];
  const hues = edges.get(edge);
  if (!hues) return [{ ink: inks.edge, width: edge.kind === "through" ? 1.3 : 1 }];
  const colours = new Set(hues.map((hue) => (hue === undefined ? inks.text : colourOf(hue).fill)));
  return [...colours].slice(0, MOST_STRANDS).map((ink) => ({ ink, width: STRAND }));
}

/** A curve that runs beside the given one. */
function shifted(route: readonly Point[], distance: number): Point[] {
  return route.map(({ x, y }, index) => {
    const [before, after] = [route[index - 1] ?? route[index], route[index + 1] ?? route[index]];
    const angle = (from: Point, to: Point): number => Math.atan2(to.y - from.y, to.x - from.x);
    const into = index > 0 ? angle(before, { x, y }) : angle({ x, y }, after);
    const turn = index < route.length - 1 ? Math.asin(Math.sin(angle({ x, y }, after) - into)) : 0;
    const length = distance / Math.cos(turn / 2);
    return { x: x - length * Math.sin(into + turn / 2), y: y + length * Math.cos(into + turn / 2) };
  });
}

/** Cytoscape takes control points as a share of the way from start to end, and a distance to the side. */
function controlsOf(route: readonly Point[]): { weights: number[]; distances: number[] } {
  const [start, end] = [route[0], route[route.length - 1]];
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const length = Math.hypot(dx, dy);
  const offsets = route.slice(1, -1).map(({ x, y }) => [x - start.x, y - start.y]);
  return {
    weights: offsets.map(([x, y]) => (x * dx + y * dy) / length ** 2),
    distances: offsets.map(([x, y]) => (y * dx - x * dy) / length),
  };
}

/** Cytoscape takes some tens of milliseconds to restyle and measure this many elements. */
const AT_ONCE = 150;

function isStale(cy: Core, { data }: ElementDefinition): boolean {
  const held = cy.getElementById(data.id!).data();
  return !!held && Object.keys(data).some((key) => data[key] !== held[key] && `${data[key]}` !== `${held[key]}`);
}

/** Touches only the elements that differ, as restyling them all takes long in a large picture. */
export function update(cy: Core, elements: readonly ElementDefinition[]): void {
  const ids = new Set(elements.map(({ data }) => data.id));
  cy.batch(() => {
    cy.remove(cy.elements().filter((element) => !ids.has(element.id())));
    const added = elements.filter((definition) => {
      const { data, position } = definition;
      const element = cy.getElementById(data.id!);
      if (element.empty()) return true;
      if (isStale(cy, definition)) element.data(data);
      // Even an unchanged position would have all of the card's edges routed again.
      const { x, y } = position ? element.position() : { x: 0, y: 0 };
      if (position && (position.x !== x || position.y !== y)) element.position(position);
      return false;
    });
    cy.add(added);
  });
}

/** Makes most of a large change of looks a part at a time, so that the page stays responsive. `update` does the rest. */
export async function restyle(
  cy: Core,
  elements: readonly ElementDefinition[],
  isWanted: () => boolean,
): Promise<void> {
  const stale = elements.filter((definition) => isStale(cy, definition));
  while (stale.length > AT_ONCE && isWanted()) {
    const part = stale.splice(0, AT_ONCE);
    cy.batch(() => part.forEach(({ data }) => cy.getElementById(data.id!).data(data)));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  }
}
