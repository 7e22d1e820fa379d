import type { ReactNode } from "react";
import { measureNote, storedText } from "../../core/explain/sizes/summary.ts";
import { formatSize } from "../../core/explain/words/format.ts";
import { TOOLS } from "../../core/split/tools.ts";
import { InputNotes } from "../open/notices.tsx";
import { EXAMPLES } from "../open/sources.ts";
import { modeOf, MODES } from "../settings/changes.ts";
import { formatShipped, select, showDialog, showView, useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { LinkButton } from "../widgets/button.tsx";
import { StackedBar } from "../widgets/ranked-table.tsx";
import { Figures, FoldedSection, Section } from "../widgets/section.tsx";
import { Term } from "../widgets/term.tsx";
import { Facts, Heading } from "./parts.tsx";

/** With nothing selected, the Inspector says what is open and what the chosen rules do. */
export function ModulePanel(): ReactNode {
  const { input, source, request, size, isLarge } = useStore((state) => state.shown!);
  const details = useQuery("moduleDetails");
  const example = EXAMPLES.find(({ id }) => id === source.origin.example);
  const { tool, mode } = request.settings;
  const kind = example ? "Example" : !input.canSplit ? "Finished images" : input.inputCount > 1 ? "Build" : "Module";
  const Rules = isLarge ? FoldedSection : Section;
  return (
    <>
      <Heading kind={kind}>
        <h2>{example?.title ?? input.title}</h2>
        {example && <p className="prose">{example.description}</p>}
        {details && <Figures figures={details.figures} />}
        <p className="caption">Select a symbol or an image to have it explained.</p>
      </Heading>
      {isLarge && <BytesSections />}
      <InputNotes />
      {input.canSplit && (
        <Rules title={`How ${TOOLS[tool].label} splits`}>
          <p className="prose">{TOOLS[tool].description}</p>
          <ul className="mode-list">
            {MODES.filter(({ id }) => modeOf(tool, id)).map(({ id, label }) => (
              <li key={id} className="pane-row" aria-current={id === mode}>
                <b>{label}.</b> {modeOf(tool, id)!.explanation}
              </li>
            ))}
          </ul>
          <p className="prose">
            It groups <Term name="entry point">entry points</Term>, such as <Term name="kernel">kernels</Term>, into{" "}
            <Term name="category">categories</Term>, and makes an <Term name="image" /> of each.
            {TOOLS[tool].switches.includes("splitEsimd") && (
              <>
                {" "}
                <Term name="ESIMD" /> code is kept apart.
              </>
            )}
          </p>
        </Rules>
      )}
      {example && (
        <Section title="Source code">
          <ul className="source-files">
            {example.sources.map((path) => (
              <li key={path}>
                <a className="link" href={`examples/${path}`} download>
                  {path.split("/").at(-1)}
                </a>
              </li>
            ))}
          </ul>
          <p className="prose">
            To split your own code, drop it anywhere on this page.{" "}
            <LinkButton onPress={() => showDialog("get-file")}>How do I get my file?</LinkButton>
          </p>
        </Section>
      )}
      <Section title="Details">
        <Facts facts={[...(details?.facts ?? []), ["Shipped", formatSize(size)], ["Compressed", storedText(size)]]} />
        <p className="caption">{measureNote(size)}</p>
      </Section>
    </>
  );
}

const PARTS = [
  ["code", "Code and data"],
  ["names", "Names"],
  ["debug", "Debug info"],
] as const;

/** What a large input's bytes are, and how many of them one launch may have to compile. */
function BytesSections(): ReactNode {
  const { size, largest, splitId, input, isMostlyRough } = useStore((state) => state.shown!);
  if (!largest || size.unit !== "spirv") return null;
  const toSize = <LinkButton onPress={() => showView("size")}>Open Size</LinkButton>;
  return (
    <>
      <Section title="What are the bytes?" aside={toSize}>
        <div className="row">
          <StackedBar parts={PARTS.map(([part]) => size.bytes[part] / size.total)} />
        </div>
        <ul className="rows">
          {PARTS.map(([part, label]) => (
            <li key={part}>
              <span className="bytes-key">
                <StackedBar parts={PARTS.map(([other]) => Number(other === part))} />
              </span>
              {label}{" "}
              <span className="number push">{size.bytes[part] > 0 ? formatShipped(size.bytes[part]) : "none"}</span>
            </li>
          ))}
        </ul>
      </Section>
      <Section title="What can one launch cost?">
        <p className="prose">
          A first launch {isMostlyRough ? "loads" : "compiles"} its kernel's whole image: up to{" "}
          <LinkButton onPress={() => select({ kind: "image", image: largest.image }, splitId)}>
            {formatShipped(largest.size.total)}
          </LinkButton>
          .{" "}
          {input.canSplit && (
            <>
              Add a launch log to <LinkButton onPress={() => showView("compare")}>Compare</LinkButton> to see what your
              run needs.
            </>
          )}
        </p>
      </Section>
    </>
  );
}
