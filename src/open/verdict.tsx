import { Check, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "../../core/explain/words/format.ts";
import { reopenWith } from "../state/splitting.ts";
import { useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { LinkButton } from "../widgets/button.tsx";
import { Segments } from "../widgets/choice.tsx";
import { ListEnd, useList } from "../widgets/more.tsx";
import { SymbolLink } from "../widgets/symbol-link.tsx";

const SIDES = [
  { id: "ours", label: "Splitscope's" },
  { id: "theirs", label: "The real tool's" },
] as const;

/** For a real tool's images that came with their input. */
export function Verdict(): ReactNode {
  const { limit, narrow } = useList(0);
  const verdict = useQuery("verdict", limit);
  const showsFinished = useStore((state) => state.shown!.input.showsFinished);
  const { differences, scope = [], advice = [] } = verdict ?? {};
  const list = narrow(differences);
  const { total } = list;
  const headline =
    total > 0
      ? `The real tool's images differ from Splitscope's in ${counted(total, "way")}.`
      : "The real tool's images equal Splitscope's, as far as compared.";
  return (
    <section className={total > 0 ? "notice warning" : "notice"} aria-label="Check">
      {verdict && (total > 0 ? <TriangleAlert aria-hidden /> : <Check aria-hidden />)}
      <div className="notice-text">
        {verdict ? <b>{headline}</b> : "Comparing the real tool's images with Splitscope's…"} {advice.join(" ")}{" "}
        {verdict && limit === 0 && (
          <LinkButton onPress={list.onMore}>{total > 0 ? "Show where" : "Show what was compared"}</LinkButton>
        )}
        <ul className="differences">
          {list.rows.map(({ message, symbols }, index) => (
            <li key={index}>
              {message}
              {symbols.map((symbol) => (
                <span key={symbol.id}>
                  {" "}
                  <SymbolLink symbol={symbol} />
                </span>
              ))}
            </li>
          ))}
        </ul>
        {limit > 0 && <p>{scope.join(" ")}</p>}
        {limit > 0 && <ListEnd list={list} of="differences" />}
      </div>
      <Segments
        label="Whose split is shown"
        items={SIDES}
        value={showsFinished ? "theirs" : "ours"}
        onChoose={(side) => reopenWith({ showsFinished: side === "theirs" })}
      />
    </section>
  );
}
