import "./treemap.css";
import { type CSSProperties, type KeyboardEvent, type ReactNode, useMemo, useState } from "react";
import { counted } from "../../core/explain/words/format.ts";
import type { Tile } from "../../core/views/modules.ts";
import { colourOf } from "../theme/palette.ts";
import { Breadcrumbs } from "../widgets/breadcrumbs.tsx";
import { Chip } from "../widgets/chips.tsx";
import { useRovingFocus } from "../widgets/keyboard.ts";
import { useSize } from "../widgets/use-size.ts";
import { HEADING_HEIGHT, holds, placeTiles } from "./tiles.ts";

interface Props {
  /** Its accessible name, and the first breadcrumb. */
  readonly label: string;
  /** Any number of them. Keep the array's identity between renders: a new one closes what the user has opened. */
  readonly tiles: readonly Tile[];
  /** What a tile stands for, in the singular. It counts bundles of small ones, as in `40 images`. */
  readonly noun: string;
  readonly format: (value: number) => string;
  readonly selectedId?: string;
  /** Called for a tile without children. The others open in place. */
  readonly onSelect: (tile: Tile) => void;
}

/** Fills its parent. To the keyboard it is a list, largest first: arrows move, Enter chooses, Escape goes back. */
export function Treemap({ label, tiles, noun, format, selectedId, onSelect }: Props): ReactNode {
  const [areaRef, size] = useSize();
  const [opened, setOpened] = useState({ tiles, path: [] as Tile[] });
  const path = opened.tiles === tiles ? opened.path : [];
  const shown = path.at(-1)?.children ?? tiles;
  const placed = useMemo(
    () => (size ? placeTiles(shown, size, (count) => counted(count, noun)) : []),
    [shown, size, noun],
  );

  const focus = useRovingFocus(placed.length);
  const open = (next: Tile[]): void => setOpened({ tiles, path: next });

  /** The first option outlives the change, so the keyboard stays in the list. */
  function openFrom(list: Element, next: Tile[]): void {
    (list.firstElementChild as HTMLElement).focus();
    open(next);
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    if (event.key !== "Escape" || path.length === 0) return focus.onKeyDown(event);
    event.stopPropagation();
    openFrom(event.currentTarget, path.slice(0, -1));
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
          const parts = [format(tile.value), tile.detail].filter(Boolean);
          // Where only one of the two fits, a group's count says more than its size.
          if (tile.children) parts.reverse();
          const name = [tile.chip, tile.label, parts.join(" · ")].filter(Boolean).join(", ");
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
              {...focus.itemProps(index)}
              onClick={({ currentTarget }) =>
                tile.children ? openFrom(currentTarget.parentElement!, [...path, tile]) : onSelect(tile)
              }
            >
              {box.width >= 44 && box.height >= 22 && (
                <span className="row">
                  {tile.chip && <Chip hue={tile.hue}>{tile.chip}</Chip>}
                  <span className="truncate">{tile.label}</span>
                </span>
              )}
              {box.width >= 44 && box.height >= (tile.share ? 44 : 38) && (
                <span className="treemap-figures" style={{ maxHeight: !isGroup && box.height >= 60 ? 32 : 16 }}>
                  {parts.map((part) => (
                    <span key={part} className="truncate">
                      {part}
                    </span>
                  ))}
                </span>
              )}
            </button>
          );
        })}
      </div>
    </div>
  );
}
