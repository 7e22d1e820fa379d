import { type ReactNode, useState } from "react";
import { counted, formatCount } from "../../core/explain/words/format.ts";
import type { SymbolId } from "../../core/module/module.ts";
import type { Chain } from "../../core/split/trace.ts";
import type { ShownReason } from "../../core/views/why.ts";
import { selectImage } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { Button } from "../widgets/button.tsx";
import { ImageChip, ImageLink } from "../widgets/chips.tsx";
import { More, useLimit } from "../widgets/more.tsx";
import { Section } from "../widgets/section.tsx";
import { EvidenceText, Quote, Words } from "../widgets/words.tsx";
import { ShowInGraph } from "./show-in-graph.tsx";

/** Each link's instruction means printing its function, so a long chain shows its end. */
const QUOTED_LINKS = 12;

export function WhyHere({ symbols }: { symbols: readonly SymbolId[] }): ReactNode {
  const reasons = useQuery("reasons", symbols);
  const [showsLinks, setShowsLinks] = useState(false);
  const [limit, showMore] = useLimit(8);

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
          <p className="words">
            <Words sentence={apart} />
          </p>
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
      <ul className="reasons">
        {groups.slice(0, limit).map((group, index) => (
          <li key={index}>
            <Holders group={group} />
            {showsLinks ? <Links chain={group.chain} /> : <EvidenceText evidence={group} />}
          </li>
        ))}
      </ul>
      <More shown={limit} total={groups.length} onMore={showMore} />
      <ShowInGraph evidence={groups.slice(0, limit)} />
      {untraced > 0 && (
        <p className="caption">
          It is in {counted(untraced, "more image")}. <code>splitscope why</code> traces them all.
        </p>
      )}
      {apart && (
        <p className="words">
          <b>Why not one image?</b> <Words sentence={apart} />
        </p>
      )}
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
        <button
          key={image.index}
          aria-label={`Image ${image.category}, ${image.title}`}
          onClick={() => selectImage(image)}
        >
          <ImageChip image={image} />
        </button>
      ))}
    </div>
  );
}

function Links({ chain }: { chain: Chain }): ReactNode {
  const links = useQuery("linkDetails", chain.slice(-QUOTED_LINKS));
  return (
    <ol className="stack links">
      {chain.length > QUOTED_LINKS && <li className="caption">The last {QUOTED_LINKS} links:</li>}
      {links?.map(({ sentence, instruction }, index) => (
        <li key={index} className="words">
          <Words sentence={sentence} />
          {instruction && <Quote instruction={instruction} />}
        </li>
      ))}
    </ol>
  );
}
