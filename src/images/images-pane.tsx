import "./images.css";
import { CircleHelp } from "lucide-react";
import type { ReactNode } from "react";
import { measureNote, measureText } from "../../core/explain/sizes/summary.ts";
import { formatCount, formatSize } from "../../core/explain/words/format.ts";
import { plainText } from "../../core/explain/words/sentence.ts";
import { ImageTree } from "../modules/image-tree.tsx";
import { formatShipped, select, showDialog, showView, useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { IconButton } from "../widgets/button.tsx";
import { ImageChip } from "../widgets/chips.tsx";
import { More } from "../widgets/more.tsx";
import { Section } from "../widgets/section.tsx";
import { SymbolName } from "../widgets/symbol-link.tsx";
import { Words } from "../widgets/words.tsx";
import { FindingsList } from "./findings-list.tsx";

export function ImagesPane(): ReactNode {
  const { imageCount, size, isMostlyRough, isLarge } = useStore((state) => state.shown!);
  return (
    <div className="images-pane pane">
      <div className="pane-body">
        {isLarge && <WorthDoing />}
        <ImageTree heading={<h2>Images</h2>} />
        {imageCount === 0 && (
          <p className="caption no-images">
            There is no image: the tool finds no entry point, or none that the device can run.
          </p>
        )}
        {!isLarge && <Copied />}
        <div id="findings" tabIndex={-1}>
          <FindingsList />
        </div>
      </div>
      <div className="pane-footer caption">
        <span title={measureNote(size)}>Sizes are {measureText({ ...size, isRough: isMostlyRough })}</span>
        <IconButton icon={CircleHelp} label="Keys" onPress={() => showDialog("keys")} />
      </div>
    </div>
  );
}

const ROWS = 5;

/** The costliest copied symbols, against the images that hold them. */
function Copied(): ReactNode {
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
              className="row pane-row"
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
                  <span className="caption number push">{formatShipped(extraBytes)}</span>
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

/** The changes to the source that save most. Each leads to its row of Duplicates. */
function WorthDoing(): ReactNode {
  const advice = useQuery("worthDoing");
  const isExact = useStore((state) => state.shown!.size.exact);
  return (
    <Section title="Worth doing" aside={advice?.length ? "Saves" : undefined}>
      {advice?.length === 0 && <p className="caption">No duplicate is worth a change to the source in this mode.</p>}
      <ol className="worth-doing">
        {advice?.map(({ title, reason, saving, isRough, selection }, rank) => (
          <li key={rank}>
            <button
              className="pane-row"
              onClick={() => {
                select(selection);
                showView("duplicates");
              }}
            >
              <span>{title}</span> <b className="number">{formatSize({ total: saving, exact: isExact && !isRough })}</b>{" "}
              <span className="caption">{plainText(reason)}</span>
            </button>
          </li>
        ))}
      </ol>
      <FlagAdvice />
    </Section>
  );
}

function FlagAdvice(): ReactNode {
  const flags = useQuery("flagAdvice");
  if (!flags?.length) return null;
  return (
    <div className="flag-advice pane-row" role="group" aria-label="Or change a flag">
      <p className="row">
        <b>Or change a flag</b> {flags[0].ships && <span className="caption push">Ships</span>}
      </p>
      {flags.map(({ change, ships, note }, index) => (
        <p key={index} className="flag">
          <span className="words">
            <Words sentence={change} />
          </span>{" "}
          <b className="number">{ships}</b> {note && <span className="caption">{note}</span>}
        </p>
      ))}
    </div>
  );
}
