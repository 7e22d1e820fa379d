import "./treemap.css";
import { type CSSProperties, type KeyboardEvent, type ReactNode, useMemo, useState } from "react";
import { counted } from "../../core/explain/format.ts";
import { colourOf } from "../theme/palette.ts";
import { Chip } from "../widgets/chips.tsx";
import { Breadcrumbs } from "./breadcrumbs.tsx";
import { HEADING_HEIGHT, holds, placeTiles, type Tile } from "./tiles.ts";
import { useSize } from "./use-size.ts";

interface Props {
  /** Its accessible name, and the first breadcrumb. */
  readonly label: string;
  /** Any number of them. Keep the array's identity between renders: a new one closes what the user has opened. */
  readonly tiles: readonly Tile[];
  /** What a tile stands for, in the singular. It names bundles of small ones, as in `40 images`. */
  readonly noun: string;
  readonly format: (value: number) => string;
  readonly selectedId?: string;
  /** Called for a tile without children. The others open in place. */
  readonly onSelect: (tile: Tile) => void;
}

const KEY_STEPS: Readonly<Record<string, number>> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  Home: -Infinity,
  End: Infinity,
};

/** Fills its parent. To the keyboard it is a list, largest first: arrows move, Enter chooses, Escape goes back. */
export function Treemap({ label, tiles, noun, format, selectedId, onSelect }: Props): ReactNode {
  const [areaRef, size] = useSize();
  const [opened, setOpened] = useState({ tiles, path: [] as Tile[] });
  const [cursor, setCursor] = useState(0);
  const path = opened.tiles === tiles ? opened.path : [];
  const shown = path.at(-1)?.children ?? tiles;
  const placed = useMemo(
    () => (size ? placeTiles(shown, size, (count) => counted(count, noun)) : []),
    [shown, size, noun],
  );

  function open(next: Tile[]): void {
    setOpened({ tiles, path: next });
    setCursor(0);
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const focus = (index: number): void => (event.currentTarget.children[index] as HTMLElement | undefined)?.focus();
    if (event.key in KEY_STEPS) focus(Math.max(0, Math.min(placed.length - 1, cursor + KEY_STEPS[event.key])));
    else if (event.key === "Escape" && path.length > 0) {
      focus(0);
      open(path.slice(0, -1));
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <div className="treemap">
      {path.length > 0 && (
        <Breadcrumbs
          labels={[label, ...path.map((tile) => tile.label)]}
          onChoose={(index) => open(path.slice(0, index))}
        />
      )}
      <div ref={areaRef} className="treemap-area" role="listbox" aria-label={label} onKeyDown={onKeyDown}>
        {placed.map(({ tile, box, isGroup }, index) => {
          const figures = [format(tile.value), tile.detail].filter(Boolean).join(" · ");
          const name = [tile.chip, tile.label, figures].filter(Boolean).join(", ");
          const colours = { "--hue": colourOf(tile.hue).fill, "--share": `${100 * (tile.share ?? 0)}%` };
          return (
            <button
              key={index}
              role="option"
              className={isGroup ? "treemap-heading" : "treemap-tile"}
              style={{ ...box, ...(isGroup && { height: HEADING_HEIGHT }), ...(colours as CSSProperties) }}
              title={name}
              aria-label={tile.children ? `${name}, opens` : name}
              aria-selected={!isGroup && selectedId !== undefined && holds(tile, selectedId)}
              tabIndex={index === Math.min(cursor, placed.length - 1) ? 0 : -1}
              onFocus={() => setCursor(index)}
              onClick={({ currentTarget }) => {
                if (!tile.children) return onSelect(tile);
                // The first option outlives the change, so the keyboard stays in the list.
                (currentTarget.parentElement!.firstElementChild as HTMLElement).focus();
                open([...path, tile]);
              }}
            >
              {box.width >= 44 && box.height >= 22 && (
                <span className="row">
                  {tile.chip && <Chip hue={tile.hue}>{tile.chip}</Chip>}
                  <span className="truncate">{tile.label}</span>
                </span>
              )}
              {box.width >= 44 && box.height >= 38 && <span className="treemap-figures truncate">{figures}</span>}
            </button>
          );
        })}
      </div>
    </div>
  );
}
