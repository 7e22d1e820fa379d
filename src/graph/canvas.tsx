import cytoscape, { type Core, type EventObject } from "cytoscape";
import {
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
} from "react";
import type { Picture } from "../../core/overview/picture.ts";
import type { Drawing } from "../../core/views/graph.ts";
import { useTheme } from "../theme/theme.ts";
import type { Dimensions } from "../widgets/use-size.ts";
import { bytesGeometryOf } from "./bytes-geometry.ts";
import { elementsOf, restyle, STYLESHEET, update } from "./elements.ts";
import { drawFaces, type Face, facesOf } from "./faces.ts";
import { type Geometry, geometryOf, MARGIN, readingOrder, type Rectangle } from "./geometry.ts";
import { GraphOptions } from "./graph-options.tsx";
import { deselectInPlace, openCard, selectCard, selectEdge } from "./graph-state.ts";
import type { GraphLayout } from "./layout.ts";
import { type Inks, inksOf } from "./pen.ts";
import { useEmphasis } from "./use-emphasis.ts";
import { describeCard, describeEdge } from "./wording.ts";

export interface CanvasHandle {
  zoomBy(factor: number): void;
  fit(): void;
  toPng(): Promise<Blob>;
}

interface CanvasProps {
  readonly drawing: Drawing;
  /** A picture by bytes needs none. */
  readonly layout?: GraphLayout;
  readonly size: Dimensions;
  readonly ref: Ref<CanvasHandle>;
}

const ZOOM = { least: 0.03, most: 2.5, legible: 0.5, roomy: 1.25 };
/** In a wider pane, a small picture at its own size would look lost. */
const ROOMY_WIDTH = 1100;

/** Where the user has moved each picture to, so that Back and a visit to another tab return there. */
const viewports = new Map<string, Viewport>();

/**
 * The only place that holds Cytoscape. It draws the edges, pans, zooms and finds what is pointed at. Its nodes are
 * invisible: it would take a card's face only as a URL, so the faces are drawn on a canvas above it.
 */
export function Canvas({ drawing, layout, size, ref }: CanvasProps): ReactNode {
  const { picture, title, focus } = drawing;
  const container = useRef<HTMLDivElement>(null);
  const layer = useRef<HTMLDivElement>(null);
  const facesCanvas = useRef<HTMLCanvasElement>(null);
  const core = useRef<Core>(null);
  /** What the canvas shows now. */
  const drawn = useRef<{ picture: Picture; place: string; subject: string }>(null);
  const inks = inksOf(useTheme((state) => state.theme));
  const emphasis = useEmphasis(drawing);
  const geometry = useMemo(
    () => (layout ? geometryOf(picture, layout, size) : bytesGeometryOf(picture, size)),
    [picture, layout, size],
  );
  const faces = useMemo(() => facesOf(picture, geometry, emphasis, inks), [picture, geometry, emphasis, inks]);

  useLayoutEffect(() => {
    const cy = (core.current = cytoscape({
      container: container.current,
      style: STYLESHEET,
      minZoom: ZOOM.least,
      maxZoom: ZOOM.most,
      autoungrabify: true,
      autounselectify: true,
      boxSelectionEnabled: false,
    }));
    cy.on("viewport", () => {
      const { x, y } = cy.pan();
      if (layer.current) layer.current.style.transform = `translate(${x}px, ${y}px) scale(${cy.zoom()})`;
      if (drawn.current) viewports.set(drawn.current.subject, { zoom: cy.zoom(), pan: { x, y } });
    });
    listen(cy, () => drawn.current!.picture);
    return () => {
      drawn.current = null;
      cy.destroy();
    };
  }, []);

  useLayoutEffect(() => {
    const cy = core.current!;
    const elements = elementsOf(picture, geometry, emphasis, inks);
    const place = JSON.stringify([geometry.bounds, size]);

    let isCurrent = true;
    const finish = (): void => {
      update(cy, elements);
      const subject = JSON.stringify([title, focus, place]);
      if (place !== drawn.current?.place) {
        const ringed = geometry.frames[emphasis.moods.findIndex(({ ring }) => ring)];
        drawn.current = null;
        cy.resize().viewport(viewports.get(subject) ?? opening(geometry, size, ringed));
      }
      drawn.current = { picture, place, subject };
    };
    if (picture !== drawn.current?.picture || place !== drawn.current.place) return finish();
    void restyle(cy, elements, () => isCurrent).then(() => isCurrent && finish());
    return () => void (isCurrent = false);
  }, [picture, title, focus, geometry, emphasis, inks, size]);

  useLayoutEffect(() => {
    const [cy, canvas, ratio] = [core.current!, facesCanvas.current!, devicePixelRatio];
    Object.assign(canvas, { width: size.width * ratio, height: size.height * ratio });
    canvas.style.width = `${canvas.width / ratio}px`;
    const context = canvas.getContext("2d")!;
    const draw = (): void => {
      context.reset();
      drawFaces(context, faces, cy.extent(), cy.zoom() * ratio);
    };
    draw();
    cy.on("viewport", draw);
    return () => void cy.off("viewport", draw);
  }, [faces, size]);

  useImperativeHandle(ref, () => ({
    zoomBy(factor) {
      const cy = core.current!.stop(true, true);
      const [zoom, { x, y }] = [Math.max(ZOOM.least, Math.min(ZOOM.most, cy.zoom() * factor)), cy.pan()];
      glide(cy, centredOn({ x: (size.width / 2 - x) / cy.zoom(), y: (size.height / 2 - y) / cy.zoom() }, zoom, size));
    },
    fit: () => glide(core.current!, fitting(geometry, size)),
    toPng: () => pngOf(core.current!, faces, inks),
  }));

  /** Brings a card into sight, large enough to read. */
  function reveal(frame: Rectangle): void {
    const cy = core.current!;
    const { x1, x2, y1, y2 } = cy.extent();
    const isInSight = frame.x > x1 && frame.x < x2 && frame.y > y1 && frame.y < y2;
    if (!isInSight || cy.zoom() < ZOOM.legible) glide(cy, centredOn(frame, Math.max(cy.zoom(), 1), size));
  }
  const selected = emphasis.moods.findIndex(({ ring }) => ring === "selected");
  const selectedSymbol = picture.cards[selected]?.leads[0];
  const revealSelected = useEffectEvent(() => drawn.current?.picture === picture && reveal(geometry.frames[selected]));
  useEffect(() => {
    if (selectedSymbol !== undefined) revealSelected();
  }, [selectedSymbol]);

  return (
    <>
      <div ref={container} className="graph-canvas" aria-hidden />
      <canvas ref={facesCanvas} className="graph-faces" aria-hidden />
      <GraphOptions ref={layer} picture={picture} geometry={geometry} emphasis={emphasis} onReveal={reveal} />
      {layout && fitting(geometry, size).zoom < 1 && <p className="graph-hint boxed caption">Drag to see the rest</p>}
    </>
  );
}

/** Cytoscape's picture of the edges, with the faces drawn over it. */
async function pngOf(cy: Core, faces: readonly Face[], inks: Inks): Promise<Blob> {
  const whole = cy.elements().boundingBox();
  const scale = Math.min(2, 8000 / Math.max(whole.w, whole.h));
  const curves = await createImageBitmap(cy.png({ output: "blob", full: true, scale, bg: inks.canvas }));
  const context = new OffscreenCanvas(curves.width, curves.height).getContext("2d")!;
  context.drawImage(curves, 0, 0);
  drawFaces(context, faces, whole, scale);
  return context.canvas.convertToBlob();
}

function listen(cy: Core, pictureNow: () => Picture): void {
  const point = (title: string): void => {
    const element = cy.container()!;
    element.title = title;
    element.style.cursor = title ? "pointer" : "";
  };
  cy.on("tap", ({ target }: EventObject) => target === cy && deselectInPlace());
  cy.on("tap", "node", ({ target }) => selectCard(pictureNow(), target.data("card")));
  cy.on("dbltap", "node", ({ target }) => openCard(pictureNow().cards[target.data("card")]));
  cy.on("tap", "edge", ({ target }) => selectEdge(pictureNow().edges[target.data("edge")]));
  cy.on("mouseover", "node", ({ target }) => {
    point(`${describeCard(pictureNow().cards[target.data("card")])}\nDouble-click to open`);
  });
  cy.on("mouseover", "edge", ({ target }) => {
    const { cards, edges } = pictureNow();
    point(`${describeEdge(cards, edges[target.addClass("pointed").data("edge")])}\nClick to see where`);
  });
  cy.on("mouseout", "node, edge", ({ target }) => {
    target.removeClass("pointed");
    point("");
  });
}

interface Viewport {
  readonly zoom: number;
  readonly pan: { x: number; y: number };
}

function fitting({ bounds }: Geometry, size: Dimensions): Viewport {
  const zoom = Math.min((size.width - 2 * MARGIN) / bounds.width, (size.height - 2 * MARGIN) / bounds.height);
  if (size.width > ROOMY_WIDTH && zoom >= ZOOM.roomy) return centredOn(bounds, ZOOM.roomy, size);
  // Cards are sharpest at their own size, which is worth a narrower margin.
  const fits = bounds.width <= size.width && bounds.height <= size.height;
  return centredOn(bounds, fits ? 1 : Math.max(ZOOM.least, zoom), size);
}

/** Labels are never made smaller unasked: a picture that does not fit opens around `focus`, or at its start. */
function opening(geometry: Geometry, size: Dimensions, focus?: Rectangle): Viewport {
  const whole = fitting(geometry, size);
  if (whole.zoom >= 1) return whole;
  const { bounds, frames } = geometry;
  const middle = (wanted: number, length: number, room: number): number =>
    length <= room ? length / 2 : Math.max(room / 2 - MARGIN, Math.min(length - room / 2 + MARGIN, wanted));
  const { x, y } = focus ?? frames[readingOrder(geometry)[0]];
  return centredOn({ x: middle(x, bounds.width, size.width), y: middle(y, bounds.height, size.height) }, 1, size);
}

function centredOn({ x, y }: { x: number; y: number }, zoom: number, { width, height }: Dimensions): Viewport {
  return { zoom, pan: { x: Math.round(width / 2 - x * zoom), y: Math.round(height / 2 - y * zoom) } };
}

function glide(cy: Core, viewport: Viewport): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) cy.viewport(viewport);
  else cy.stop().animate(viewport, { duration: 160, easing: "ease-out" });
}
