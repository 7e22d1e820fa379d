import { type ReactNode, type Ref, useLayoutEffect, useRef } from "react";
import type { Picture } from "../../core/overview/picture.ts";
import { useRovingFocus } from "../widgets/keyboard.ts";
import { type Geometry, type Point, readingOrder, type Rectangle } from "./geometry.ts";
import { openCard, selectCard, selectEdge } from "./graph-state.ts";
import type { Emphasis } from "./use-emphasis.ts";
import { describeCard, describeEdge, hueName, keyOf } from "./wording.ts";

interface GraphOptionsProps {
  readonly picture: Picture;
  readonly geometry: Geometry;
  readonly emphasis: Emphasis;
  readonly onReveal: (frame: Rectangle) => void;
  readonly ref: Ref<HTMLDivElement>;
}

/** The cards and the edges as two lists, for the keyboard and for screen readers. Each option lies unseen over what it stands for. */
export function GraphOptions({ picture, geometry, emphasis, onReveal, ref }: GraphOptionsProps): ReactNode {
  const { cards, edges } = picture;
  const { frames, routes } = geometry;
  const cardFocus = useRovingFocus(cards.length);
  const edgeFocus = useRovingFocus(edges.length);
  const list = useRef<HTMLDivElement>(null);
  const hasFocus = useRef(false);
  // Opening a card can take it away, and the keyboard should stay in the picture.
  useLayoutEffect(() => {
    if (hasFocus.current && document.activeElement === document.body) list.current!.querySelector("button")?.focus();
  }, [picture]);

  return (
    <div ref={ref} className="graph-options">
      <div
        ref={list}
        role="listbox"
        aria-label="Symbols drawn"
        onKeyDown={cardFocus.onKeyDown}
        onFocus={() => (hasFocus.current = true)}
        onBlur={() => (hasFocus.current = false)}
      >
        {readingOrder(geometry).map((card, position) => {
          const { ring, isWarned } = emphasis.moods[card];
          const state = emphasis.steps?.[card] ?? (emphasis.faded.has(card) && "not in the selected image");
          const notes = [isWarned && "has a finding", ring === "lit" && "lit", state];
          return (
            <button
              key={keyOf(cards[card])}
              role="option"
              aria-label={[describeCard(cards[card]), ...notes].filter(Boolean).join(", ")}
              aria-selected={ring === "selected"}
              style={styleOf(frames[card])}
              {...cardFocus.itemProps(position, () => onReveal(frames[card]))}
              onClick={() => (ring === "selected" ? openCard(cards[card]) : selectCard(picture, card))}
            />
          );
        })}
      </div>
      <div role="listbox" aria-label="Uses drawn" hidden={edges.length === 0} onKeyDown={edgeFocus.onKeyDown}>
        {edges.map((edge, index) => {
          const hues = emphasis.edges.get(edge);
          const frame = { ...middleOf(routes[index]), width: 12, height: 12 };
          return (
            <button
              key={index}
              role="option"
              aria-label={describeEdge(cards, edge) + (hues ? `, lit in ${hues.map(hueName).join(" and ")}` : "")}
              aria-selected={edge === emphasis.selectedEdge}
              style={styleOf(frame)}
              {...edgeFocus.itemProps(index, () => onReveal(frame))}
              onClick={() => selectEdge(edge)}
            />
          );
        })}
      </div>
    </div>
  );
}

function styleOf({ x, y, width, height }: Rectangle): Record<string, number> {
  return { left: x - width / 2, top: y - height / 2, width, height };
}

/** The curve passes halfway between each two control points. */
function middleOf(route: readonly Point[]): Point {
  const [a, b] = route.slice(route.length / 2 - 1);
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}
