import type { ReactNode } from "react";
import { formatBytes, formatCount } from "../../core/explain/words/format.ts";
import { select, showView, useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { ImageChip } from "../widgets/chips.tsx";
import { More } from "../widgets/more.tsx";
import { Section } from "../widgets/section.tsx";
import { SymbolName } from "../widgets/symbol-link.tsx";

const ROWS = 5;

/** The costliest copied symbols, against the images that hold them. */
export function Copied(): ReactNode {
  const rows = useQuery("copiedSymbols", ROWS);
  const total = useStore((state) => state.shown!.copiedSymbols);
  const selected = useStore(({ selection }) => (selection?.kind === "symbol" ? selection.symbol : undefined));
  return (
    <Section title="Copied" aside={rows?.[0] && (rows[0].slots ? "Into images" : "Extra")}>
      {total === 0 && <p className="caption">Nothing is copied: each symbol is in one image at most.</p>}
      <ul className="copied">
        {rows?.map(({ symbol, slots, copies, extraBytes }) => (
          <li key={symbol.id}>
            <button
              aria-current={symbol.id === selected}
              title={symbol.scope + symbol.label}
              onClick={() => select({ kind: "symbol", symbol: symbol.id })}
            >
              <span className="truncate">
                <SymbolName symbol={symbol} />
              </span>{" "}
              {slots ? (
                <span className="slots push">
                  {slots.map((image, slot) =>
                    image === undefined ? <i key={slot} /> : <ImageChip key={slot} image={image} />,
                  )}
                </span>
              ) : (
                <>
                  <span className="caption number">×{formatCount(copies)}</span>{" "}
                  <span className="caption number push">{formatBytes(extraBytes)}</span>
                </>
              )}
            </button>
          </li>
        ))}
      </ul>
      <More shown={ROWS} total={total} onMore={() => showView("duplicates")} />
    </Section>
  );
}
