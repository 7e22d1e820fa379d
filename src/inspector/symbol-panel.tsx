import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { counted, formatCount } from "../../core/explain/words/format.ts";
import type { SymbolId } from "../../core/module/module.ts";
import { NO_CATEGORY } from "../../core/split/rule.ts";
import type { Selection } from "../../core/views/choices.ts";
import { figure } from "../../core/views/rows.ts";
import type { ImageRef } from "../../core/views/session.ts";
import type { SymbolDetails } from "../../core/views/symbol-details.ts";
import { startDownload } from "../download/start-download.ts";
import { moveByHand } from "../settings/changes.ts";
import { formatShipped, select, showView, useStore } from "../state/store.ts";
import { useQuery, useQueryOnRequest } from "../state/use-query.ts";
import { CopyButton, IconButton, LinkButton } from "../widgets/button.tsx";
import { describeImage } from "../widgets/chips.tsx";
import { Menu, MenuButton } from "../widgets/menu.tsx";
import { ListRows, useList } from "../widgets/more.tsx";
import { onDemand } from "../widgets/on-demand.tsx";
import { Figures, Section } from "../widgets/section.tsx";
import { SymbolLink, SymbolName } from "../widgets/symbol-link.tsx";
import { FamilyPanel } from "./family-panel.tsx";
import { Actions, Facts, Heading, SizedRows } from "./parts.tsx";
import { SymbolReasons } from "./reasons.tsx";

const CodeViewer = onDemand(async () => (await import("../code/code-viewer.tsx")).CodeViewer);

const INPUT = -1;

const imageLabel = (image: ImageRef): string => `Image ${image.chip} · ${describeImage(image)}`;

function Uses({ symbol, side, title }: { symbol: SymbolId; side: "uses" | "users"; title: string }): ReactNode {
  const list = useList(5);
  const page = list.narrow(useQuery("usesOfSymbol", symbol, side, list.limit));
  if (!page.total) return null;
  return (
    <Section title={title} aside={formatCount(page.total)}>
      <ListRows list={page} of={side}>
        {({ symbol: other, kind, user, place, source }) => (
          <>
            <span className="truncate" title={other.scope + other.label}>
              <SymbolLink symbol={other} />
            </span>{" "}
            <span className="caption number push">
              {place === undefined ? (
                kind
              ) : (
                <SymbolLink symbol={user} place={place}>
                  {source ? `${kind} at ${source}` : kind}
                </SymbolLink>
              )}
            </span>
          </>
        )}
      </ListRows>
    </Section>
  );
}

function MoveMenu({ details }: { details: SymbolDetails }): ReactNode {
  const { symbol, canMove, ownCategory, name, isEntryPoint } = details;
  const [destinations = [], askForThem] = useQueryOnRequest("destinationsOfSymbol", symbol.id);
  if (!canMove) return null;
  const items = [
    { category: ownCategory, label: "A category of its own" },
    ...(isEntryPoint ? [{ category: NO_CATEGORY, label: "Not an entry point" }] : []),
    ...destinations.map(({ image, category }) => ({ category, label: imageLabel(image) })),
  ].map((item, id) => ({ ...item, id }));
  const label = isEntryPoint ? "Move to" : "Make an entry point";
  return (
    <Menu label={label} items={items} onOpen={askForThem} onChoose={(id) => moveByHand(name, items[id].category)} />
  );
}

function FullName({ text, as: Text, label }: { text: string; as: "span" | "code"; label: string }): ReactNode {
  return (
    <div className="full-name">
      <Text className="truncate" title={text}>
        {text}
      </Text>
      <CopyButton label={label} text={text} />
    </div>
  );
}

/** Printing a larger symbol unasked would keep every other pane waiting. */
const MOST_PREVIEWED_BYTES = 200_000;

export function SymbolPanel({ selection }: { selection: Extract<Selection, { kind: "symbol" }> }): ReactNode {
  const { symbol, image, place } = selection;
  const details = useQuery("symbolDetails", symbol, image);
  const [holders = [], askForHolders] = useQueryOnRequest("holdersOfSymbol", symbol);
  const allImages = useStore((state) => state.shown!.imageCount);
  const isSaved = useStore((state) => state.shown?.input.sent !== undefined);
  const isInCodeView = useStore((state) => state.view === "code");
  if (!details) return null;
  const { name, demangled, holder } = details;

  const forms = [
    { id: INPUT, label: "As in the input" },
    ...holders.map((one) => ({ id: one.index, label: imageLabel(one) })),
  ];
  const codeTools = (
    <>
      <Menu
        trigger={<MenuButton>{holder ? `As in image ${holder.chip}` : "As in the input"}</MenuButton>}
        items={forms}
        value={image ?? INPUT}
        onOpen={askForHolders}
        onChoose={(chosen) =>
          select({ ...selection, image: chosen === INPUT ? undefined : chosen }, holders[0]?.splitId)
        }
      />
      {!isInCodeView && <LinkButton onPress={() => showView("code")}>Enlarge</LinkButton>}
    </>
  );
  return (
    <>
      <Heading kind={details.kind}>
        <div>
          <h2>
            <SymbolName symbol={details.symbol} />
          </h2>
          {demangled !== name && <FullName text={demangled} as="span" label="Copy the full name" />}
          {name && <FullName text={name} as="code" label="Copy the raw name" />}
        </div>
        {details.isDefined && (
          <Figures
            figures={[
              [formatCount(details.imageCount), `of ${counted(allImages, "image")}`],
              [formatShipped(details.size), details.extraBytes > 0 ? "each copy" : "own size"],
              [formatShipped(details.extraBytes), "extra"],
            ]}
          />
        )}
      </Heading>
      <SymbolReasons symbols={[symbol]} />
      <Section title="LLVM IR" aside={isSaved ? undefined : codeTools}>
        {isSaved ? (
          <p className="caption">A saved report holds no code.</p>
        ) : isInCodeView ? (
          <p className="caption">Shown in the Code tab.</p>
        ) : details.size > MOST_PREVIEWED_BYTES && place === undefined ? (
          <p className="caption">It is too long for this pane. Enlarge shows it in the Code tab.</p>
        ) : (
          <CodeViewer subject={{ symbol, image }} place={place} isCompact />
        )}
      </Section>
      <Uses symbol={symbol} side="users" title="Used by" />
      <Uses symbol={symbol} side="uses" title="Uses" />
      <Section title="Details" aside={!details.isEntryPoint && <MoveMenu details={details} />}>
        <Facts facts={details.facts} />
      </Section>
      <Actions selection={selection}>
        {details.isEntryPoint && <MoveMenu details={details} />}
        {details.canBeAlone && (
          <IconButton
            icon={Download}
            label="Download this kernel alone"
            onPress={() => void startDownload({ kind: "kernel", kernel: symbol })}
          />
        )}
      </Actions>
    </>
  );
}

export function GroupPanel({ selection }: { selection: Extract<Selection, { kind: "group" }> }): ReactNode {
  const { label, symbols, folded } = selection;
  const [members, dragged] = [useList(8), useList(8)];
  const details = useQuery("groupDetails", { symbols, folded }, Math.max(members.limit, dragged.limit));
  const allImages = useStore((state) => state.shown!.imageCount);
  if (!details) return null;
  const measure = details.extraBytes > 0 ? "Extra" : "Own size";
  const sections = (
    <>
      <SymbolReasons symbols={symbols} />
      <Section title="Members" aside={measure}>
        <SizedRows page={members.narrow(details.members)} />
      </Section>
      {folded.length > 0 && (
        <Section title="What it drags in" aside={measure}>
          <SizedRows page={dragged.narrow(details.dragged)} />
        </Section>
      )}
    </>
  );
  if (details.family !== undefined)
    return (
      <FamilyPanel family={details.family} selection={selection}>
        {sections}
      </FamilyPanel>
    );
  return (
    <>
      <Heading kind={details.kind}>
        <h2>{label}</h2>
        <Figures
          figures={[
            [formatCount(details.imageCount), `of ${counted(allImages, "image")}`],
            folded.length > 0 ? [`+${formatCount(folded.length)}`, "folded in"] : figure(symbols.length, "symbol"),
            [formatShipped(details.extraBytes), "extra"],
          ]}
        />
      </Heading>
      {sections}
      <Actions selection={selection} />
    </>
  );
}
