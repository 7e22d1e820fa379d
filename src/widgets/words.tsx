import "./words.css";
import type { ReactNode } from "react";
import { Link } from "react-aria-components";
import type { Evidence } from "../../core/explain/words/chain-words.ts";
import type { Segment, Sentence } from "../../core/explain/words/sentence.ts";
import { lightUp, select } from "../state/store.ts";

function Word({ segment }: { segment: Segment }): ReactNode {
  if (!("symbol" in segment || "image" in segment))
    return segment.kind === "code" ? <code>{segment.text}</code> : segment.text;
  const choose = (): void =>
    segment.kind === "image"
      ? select({ kind: "image", image: segment.image }, segment.splitId)
      : select({ kind: "symbol", symbol: segment.symbol, place: "place" in segment ? segment.place : undefined });
  return (
    <Link className={segment.kind === "instruction" ? "verb" : "link"} onPress={choose}>
      {segment.text}
    </Link>
  );
}

/** A sentence whose names select what they name. */
export function Words({ sentence }: { sentence: Sentence }): ReactNode {
  return sentence.map((segment, index) => <Word key={index} segment={segment} />);
}

export function Paragraph({ lead, sentence }: { lead?: string; sentence: Sentence }): ReactNode {
  return (
    <p className="words">
      {lead && <b>{lead} </b>}
      <Words sentence={sentence} />
    </p>
  );
}

export function EvidenceText({ evidence }: { evidence: Pick<Evidence, "sentence" | "instruction"> }): ReactNode {
  const { sentence, instruction } = evidence;
  return (
    <>
      <Paragraph sentence={sentence} />
      {(instruction?.text || instruction?.source) && (
        <figure className="quote inset">
          {instruction.text && <pre>{instruction.text}</pre>}
          {instruction.source && <figcaption className="caption">{instruction.source}</figcaption>}
        </figure>
      )}
    </>
  );
}

export function lightUpChains(evidence: readonly Evidence[]): void {
  lightUp(evidence.map(({ chain, category }) => ({ symbols: chain.map(({ symbol }) => symbol), hue: category })));
}
