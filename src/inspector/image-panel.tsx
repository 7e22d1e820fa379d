import { Download, Footprints } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { counted, formatCount, formatSize } from "../../core/explain/words/format.ts";
import type { Selection } from "../../core/views/choices.ts";
import type { Listing } from "../../core/views/image-details.ts";
import { figure } from "../../core/views/rows.ts";
import { startDownload } from "../download/start-download.ts";
import { firstStepOf, showView, useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { Button } from "../widgets/button.tsx";
import { ImageName } from "../widgets/chips.tsx";
import { ListEnd, useList } from "../widgets/more.tsx";
import { Figures, Section } from "../widgets/section.tsx";
import { SymbolLink } from "../widgets/symbol-link.tsx";
import { WhyApart } from "./apart.tsx";
import { Actions, Facts, Heading, SizedRows } from "./parts.tsx";
import { Needs } from "./reasons.tsx";

function Contents({ image, listing, title }: { image: number; listing: Listing; title: string }): ReactNode {
  const list = useList(listing === "declarations" ? 3 : 6);
  const page = list.narrow(useQuery("imageContents", image, listing, list.limit));
  if (!page.total) return null;
  return (
    <Section title={title} aside={formatCount(page.total)}>
      <SizedRows page={page} image={image} />
    </Section>
  );
}

function CleanUp({ image, kept, note }: { image: number; kept: number; note?: string }): ReactNode {
  const list = useList(4);
  const lost = list.narrow(useQuery("imageContents", image, "lost", list.limit));
  if (lost.total === 0 && !note) return null;
  return (
    <Section title="Clean-up">
      <p className="prose">
        It held <b>{counted(kept + lost.total, "definition")}</b> before clean-up and <b>{formatCount(kept)}</b> after.
        {lost.total > 0 && " These went:"}
      </p>
      <SizedRows page={lost} />
      {note && <p className="caption">{note}</p>}
    </Section>
  );
}

function Properties({ image }: { image: number }): ReactNode {
  const list = useList(8);
  const page = list.narrow(useQuery("imageProperties", image, list.limit));
  if (!page.total) return null;
  return (
    <Section title="Properties" aside="Decoded">
      <ul className="properties">
        {page.rows.map(({ set, key, value }, index) => (
          <Fragment key={index}>
            {set !== page.rows[index - 1]?.set && <li className="caption">{set}</li>}
            <li>
              <span>{typeof key === "string" ? key : <SymbolLink symbol={key} image={image} />}</span>{" "}
              <span>{value}</span>
            </li>
          </Fragment>
        ))}
      </ul>
      <ListEnd list={page} of="properties" />
    </Section>
  );
}

function SymbolTable({ image }: { image: number }): ReactNode {
  const list = useList(12);
  const page = list.narrow(useQuery("symbolTable", image, list.limit));
  if (!page.total) return null;
  return (
    <Section title="Symbol table">
      <table className="symbol-table">
        <thead className="caption">
          <tr>
            <th>At</th>
            <th>Bytes</th>
            <th>Meaning</th>
          </tr>
        </thead>
        <tbody>
          {page.rows.map(({ offset, hex, meaning }) => (
            <tr key={offset}>
              <td className="dim">{offset}</td>
              <td>
                <code>{hex}</code>
              </td>
              <td title={meaning}>
                <span>{meaning}</span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <ListEnd list={page} of="fields" />
    </Section>
  );
}

export function ImagePanel({ selection }: { selection: Extract<Selection, { kind: "image" }> }): ReactNode {
  const { image } = selection;
  const details = useQuery("imageDetails", image);
  const needs = useQuery("imageNeeds", image);
  const isBusy = useStore((state) => !!state.tasks.download);
  if (!details) return null;
  const { entryPointCount, copiedCount, size, files } = details;
  return (
    <>
      <Heading kind={files[0] ? `Image · ${files[0]}` : "Image"}>
        <h2>
          <ImageName image={details.image} />
        </h2>
        <Figures
          figures={[
            figure(entryPointCount, details.entryPointNoun),
            figure(copiedCount, "copy", "copies"),
            [formatSize(size), details.isRough ? "a rough guide" : "shipped"],
          ]}
        />
        <div className="files" role="group" aria-label="Files">
          {files.map((path) => (
            <Button
              key={path}
              aria-label={`Download ${path}`}
              isDisabled={isBusy}
              onPress={() => startDownload({ kind: "file", image, path })}
            >
              <Download aria-hidden /> {path.slice(path.lastIndexOf("."))}
            </Button>
          ))}
          {details.filesNote && <p className="caption">{details.filesNote}</p>}
        </div>
        {!details.isLibrary && (
          <Button id="step-through" onPress={() => useStore.setState({ view: "graph", stepping: firstStepOf(image) })}>
            <Footprints aria-hidden /> Step through how it is made
          </Button>
        )}
      </Heading>
      <WhyApart image={image} />
      <Needs needs={needs} />
      <Contents image={image} listing="entry points" title="Entry points" />
      <Contents image={image} listing="definitions" title="Also defines" />
      <Contents image={image} listing="declarations" title="Only declares" />
      <CleanUp image={image} kept={details.definitionCount} note={details.cleanUpNote} />
      <SymbolTable image={image} />
      <Properties image={image} />
      <Section title="Details">
        <Facts facts={details.facts} />
      </Section>
      <Actions selection={selection}>
        <Button onPress={() => showView("code")}>Show its code</Button>
      </Actions>
    </>
  );
}
