import { Waypoints, X } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { counted } from "../../core/explain/words/format.ts";
import type { Selection } from "../../core/views/choices.ts";
import type { Fact, SizedRow } from "../../core/views/rows.ts";
import { focusOf, focusOn } from "../graph/graph-state.ts";
import { formatShipped, select, showView, useStore } from "../state/store.ts";
import { Button, IconButton } from "../widgets/button.tsx";
import { ListRows, type Narrowed } from "../widgets/more.tsx";
import { SymbolName } from "../widgets/symbol-link.tsx";

/** Where the panes are stacked, a selection made further down would change nothing in sight. */
function reveal(heading: HTMLElement | null): void {
  if (heading && heading.getBoundingClientRect().top < 0) heading.scrollIntoView();
}

/** Begins a panel. That of a selection has a button that ends it. */
export function Heading({ kind, children }: { kind: string; children: ReactNode }): ReactNode {
  const hasSelection = useStore((state) => state.selection !== undefined);
  return (
    <>
      <div className="pane-header" ref={hasSelection ? reveal : undefined}>
        <span className="caption truncate">{kind}</span>
        {hasSelection && <IconButton icon={X} label="Select nothing" onPress={() => select(undefined)} />}
      </div>
      <div className="subject stack">{children}</div>
    </>
  );
}

/** A long identifier breaks after an underscore or slash, rather than in a word or number. */
function breakable(text: string): ReactNode {
  return text.split(/(?<=[_/])/).map((part, index) => (
    <Fragment key={index}>
      {part}
      <wbr />
    </Fragment>
  ));
}

export function Facts({ facts }: { facts: readonly Fact[] }): ReactNode {
  return (
    <dl className="facts">
      {facts.map(
        ([name, value]) =>
          value && (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd>{breakable(value)}</dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}

export function SizedRows({ page, image }: { page: Narrowed<SizedRow>; image?: number }): ReactNode {
  const choose = ({ symbol: { id, scope, label }, family }: SizedRow): void =>
    select(
      family
        ? { kind: "group", label: scope + label, symbols: family, folded: [] }
        : { kind: "symbol", symbol: id, image },
    );
  return (
    <ListRows list={page} of="symbols">
      {(row) => (
        <>
          <button className="link whole-name" title={row.symbol.scope + row.symbol.label} onClick={() => choose(row)}>
            <SymbolName symbol={row.symbol} />
          </button>{" "}
          <span className="caption number">{row.family ? counted(row.family.length, "instance") : row.note}</span>{" "}
          {row.bytes !== undefined && <span className="caption number push">{formatShipped(row.bytes)}</span>}
        </>
      )}
    </ListRows>
  );
}

const LABELS: Readonly<Record<Selection["kind"], string>> = {
  symbol: "Focus in graph",
  image: "Draw this image",
  group: "Open in graph",
};

/** Ends a panel. The way to the graph comes first. */
export function Actions({ selection, children }: { selection: Selection; children?: ReactNode }): ReactNode {
  const focus = (): void => {
    focusOn(focusOf(selection));
    showView("graph");
  };
  return (
    <div className="actions">
      <Button onPress={focus}>
        <Waypoints aria-hidden /> {LABELS[selection.kind]}
      </Button>
      {children}
    </div>
  );
}
