import "./words.css";
import { Fragment, type ReactNode } from "react";
import { Link } from "react-aria-components";
import type { Evidence } from "../../core/explain/words/chain-words.ts";
import type { Instruction } from "../../core/explain/words/instructions.ts";
import type { Segment, Sentence } from "../../core/explain/words/sentence.ts";
import { lightUp, select } from "../state/store.ts";

function elementFor(segment: Segment): ReactNode {
  switch (segment.kind) {
    case "text":
      return segment.text;
    case "code":
      return <code>{segment.text}</code>;
    case "symbol":
      return (
        <Link className="link" onPress={() => select({ kind: "symbol", symbol: segment.symbol })}>
          {segment.text}
        </Link>
      );
    case "instruction":
      return (
        <Link className="verb" onPress={() => select({ kind: "symbol", symbol: segment.symbol, place: segment.place })}>
          {segment.text}
        </Link>
      );
    case "image":
      return (
        <Link className="link" onPress={() => select({ kind: "image", image: segment.image }, segment.splitId)}>
          {segment.text}
        </Link>
      );
  }
}

/** A sentence whose names select what they name. */
export function Words({ sentence }: { sentence: Sentence }): ReactNode {
  return sentence.map((segment, index) => <Fragment key={index}>{elementFor(segment)}</Fragment>);
}

export function Quote({ instruction: { text, source } }: { instruction: Instruction }): ReactNode {
  return (
    <figure className="quote">
      <pre>{text}</pre>
      {source && <figcaption className="caption">{source}</figcaption>}
    </figure>
  );
}

export function EvidenceText({ evidence: { sentence, instruction } }: { evidence: Evidence }): ReactNode {
  return (
    <>
      <p className="words">
        <Words sentence={sentence} />
      </p>
      {instruction && <Quote instruction={instruction} />}
    </>
  );
}

export function lightUpChains(evidence: readonly Evidence[]): void {
  lightUp(evidence.map(({ chain, category }) => ({ symbols: chain.map(({ symbol }) => symbol), hue: category })));
}
