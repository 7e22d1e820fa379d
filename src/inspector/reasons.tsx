import "./reasons.css";
import { type ReactNode, useState } from "react";
import type { Need } from "../../core/explain/requirements/requirements.ts";
import type { Evidence } from "../../core/explain/words/chain-words.ts";
import { counted, formatCount } from "../../core/explain/words/format.ts";
import type { SymbolId } from "../../core/module/module.ts";
import { MODE_LABELS } from "../../core/split/settings.ts";
import type { Chain } from "../../core/split/trace.ts";
import type { ShownReason } from "../../core/views/why.ts";
import { Repeats } from "../duplicates/repeats.tsx";
import { selectFeature } from "../features/feature-list.tsx";
import { changeSettings, selectImage, showView, useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { WhatIfActions } from "../what-if/what-if.tsx";
import { Button } from "../widgets/button.tsx";
import { ImageChip, ImageLink } from "../widgets/chips.tsx";
import { LinkLine, ListEnd, useList } from "../widgets/more.tsx";
import { Section } from "../widgets/section.tsx";
import { EvidenceText, lightUpChains, Paragraph, Words } from "../widgets/words.tsx";
import { ApartOrTogether } from "./apart.tsx";

/** The Inspector's answers about one symbol, or about the instances of a template. */
export function SymbolReasons({ symbols }: { symbols: readonly SymbolId[] }): ReactNode {
  const { showsFinished, canChange } = useStore((state) => state.shown!.input);
  const [symbol] = symbols;
  const isSingle = symbols.length === 1;
  return (
    <>
      <WhyHere symbols={symbols} />
      <Repeats symbols={symbols} />
      {isSingle && <SymbolNeeds symbol={symbol} />}
      {isSingle && <ApartOrTogether symbol={symbol} />}
      {!showsFinished && <CopiesByMode symbols={symbols} />}
      {canChange && isSingle && <WhatIfActions symbol={symbol} />}
    </>
  );
}

function SymbolNeeds({ symbol }: { symbol: SymbolId }): ReactNode {
  return <Needs needs={useQuery("needs", symbol)} />;
}

function CopiesByMode({ symbols }: { symbols: readonly SymbolId[] }): ReactNode {
  const current = useStore(({ settings }) => settings.mode);
  const counts = useQuery("copiesByMode", symbols);
  const isPlain = (copies: number): boolean => copies === 0 || (copies === symbols.length && copies > 1);
  if (!counts || counts.length < 2 || counts.every(({ copies }) => isPlain(copies))) return null;
  return (
    <Section title="Copies by split mode">
      <ul className="figures by-mode">
        {counts.map(({ mode, copies }) => (
          <li key={mode}>
            <button aria-current={mode === current} onClick={() => changeSettings({ mode })}>
              <b className="number">{formatCount(copies)}</b> <span className="caption">{MODE_LABELS[mode]}</span>
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}

/** Each link's instruction means printing its function, so a long chain shows its end. */
const QUOTED_HOPS = 12;

export function WhyHere({ symbols }: { symbols: readonly SymbolId[] }): ReactNode {
  const reasons = useQuery("reasons", symbols);
  const [showsLinks, setShowsLinks] = useState(false);
  const list = useList(8).narrow(reasons?.groups);
  if (!reasons) return null;
  const { groups, absent, apart, untraced } = reasons;
  if (absent) {
    return (
      <Section title="Why is it in no image?">
        <EvidenceText evidence={absent} />
        <ShowInGraph evidence={[absent]} />
      </Section>
    );
  }
  // That kernels are in their own images needs no saying.
  if (symbols.length > 1 && groups.every(({ chain }) => chain.at(-1)!.reason.kind === "entry-point")) {
    return (
      apart && (
        <Section title="Why not one image?">
          <Paragraph sentence={apart} />
        </Section>
      )
    );
  }
  const toggle = groups.some(({ chain }) => chain.length > 1) && (
    <Button look="quiet" aria-pressed={showsLinks} onPress={() => setShowsLinks(!showsLinks)}>
      Instructions
    </Button>
  );
  return (
    <Section title={apart ? "Why is it in each image?" : "Why is it in this image?"} aside={toggle}>
      <ul className="reasons stack">
        {list.rows.map((group, index) => (
          <li key={index}>
            <Holders group={group} />
            {showsLinks ? <Links chain={group.chain} /> : <EvidenceText evidence={group} />}
          </li>
        ))}
      </ul>
      <ListEnd list={list} of="reasons" />
      <ShowInGraph evidence={list.rows} />
      {untraced > 0 && (
        <p className="caption">
          It is in {counted(untraced, "more image")}. <code>splitscope why</code> traces them all.
        </p>
      )}
      {apart && <Paragraph lead="Why not one image?" sentence={apart} />}
    </Section>
  );
}

function Holders({ group }: { group: ShownReason }): ReactNode {
  const { rows: images, total: imageCount } = group.images;
  if (imageCount === 1) return <ImageLink image={images[0]} />;
  if (imageCount > images.length || group.isExample) {
    return (
      <div className="row example-holder">
        <ImageLink image={images[0]} />
        <span className="caption number">
          and {formatCount(imageCount - 1)} {group.isExample ? "like it" : "more"}
        </span>
      </div>
    );
  }
  return (
    <div className="holders">
      {images.map((image) => (
        <button key={image.index} aria-label={`Image ${image.chip}, ${image.title}`} onClick={() => selectImage(image)}>
          <ImageChip image={image} />
        </button>
      ))}
    </div>
  );
}

function Links({ chain }: { chain: Chain }): ReactNode {
  const links = useQuery("hopDetails", chain.slice(-QUOTED_HOPS));
  return (
    <ol className="stack links">
      {chain.length > QUOTED_HOPS && <li className="caption">The last {QUOTED_HOPS} links:</li>}
      {links?.map((link, index) => (
        <li key={index}>
          <EvidenceText evidence={link} />
        </li>
      ))}
    </ol>
  );
}

export function Needs({ needs }: { needs: readonly Need[] | undefined }): ReactNode {
  if (!needs?.length) return null;
  return (
    <Section title="What does it need of a device?">
      <ul className="needs">
        {needs.map(({ label, isOwn, verdict, evidence }) => (
          <li key={label}>
            <p className={isOwn ? "verdict" : "verdict warning"}>
              <Words sentence={verdict} />
            </p>
            {evidence && <EvidenceText evidence={evidence} />}
            {evidence && <ShowInGraph evidence={[evidence]} />}
            <LinkLine onPress={() => selectFeature(label)}>All kernels that need {label}</LinkLine>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function ShowInGraph({ evidence }: { evidence: readonly Evidence[] }): ReactNode {
  if (evidence.every(({ chain }) => chain.length < 2)) return null;
  const show = (): void => {
    showView("graph");
    lightUpChains(evidence);
  };
  return <LinkLine onPress={show}>{evidence.length > 1 ? "Show these paths" : "Show this path"}</LinkLine>;
}
