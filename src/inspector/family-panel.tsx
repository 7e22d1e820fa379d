import "./family-panel.css";
import { ChartBarDecreasing } from "lucide-react";
import { type CSSProperties, type ReactNode, useState } from "react";
import { counted, formatBytes } from "../../core/explain/words/format.ts";
import { agreeing } from "../../core/explain/words/sentence.ts";
import type { Selection } from "../../core/views/choices.ts";
import type { FamilyDetails } from "../../core/views/family.ts";
import { figure } from "../../core/views/rows.ts";
import { showFamily, usePicks } from "../state/size-place.ts";
import { formatShipped, useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { colourOf } from "../theme/palette.ts";
import { Offers } from "../what-if/what-if.tsx";
import { Button } from "../widgets/button.tsx";
import { Menu } from "../widgets/menu.tsx";
import { ListRows, useList } from "../widgets/more.tsx";
import { Figures, Section } from "../widgets/section.tsx";
import { Actions, Heading } from "./parts.tsx";

interface FamilyPanelProps {
  readonly family: string;
  readonly selection: Selection;
  /** What any group of symbols shows. */
  readonly children: ReactNode;
}

export function FamilyPanel({ family, selection, children }: FamilyPanelProps): ReactNode {
  const details = useQuery("familyDetails", family, usePicks(family));
  const isInSize = useStore(({ view }) => view === "size");
  const canChange = useStore(({ shown }) => shown!.input.canChange);
  const { total = 0, kernels = 0, bodies, through = [], declaration } = details ?? {};
  return (
    <>
      <Heading kind="Kernel family">
        <div>
          <h2>{family}</h2>
          {declaration?.file && (
            <p className="caption origin" title={declaration.file}>
              {declaration.parameters.length > 0 && `<${declaration.parameters.join(", ")}> `}
              at {declaration.file.replace(/^.*[/\\]/s, "")}:{declaration.line}
            </p>
          )}
          {through.length > 0 && <p className="caption origin">Launched through {through.join(", ")}</p>}
        </div>
        {details && (
          <Figures
            figures={[
              [formatShipped(total), "shipped"],
              figure(kernels, "kernel"),
              ...(bodies ? [figure(bodies, "body", "different bodies")] : []),
            ]}
          />
        )}
      </Heading>
      {details?.kernels === 0 && <p className="caption subject">No image holds any of its kernels.</p>}
      {!!details?.kernels && (
        <>
          <Grid family={family} details={details} />
          <Section title="What if I leave out…">
            <Offers offers={details.offers} />
            {canChange && (
              <p className="caption">
                These count the types and debug tables that only those kernels need. Each is one change alone, while a
                saving in Worth doing assumes those above it.
              </p>
            )}
          </Section>
          <Sources sources={details.sources} />
          {children}
        </>
      )}
      <Actions selection={selection}>
        {!isInSize && (
          <Button onPress={() => showFamily(family)}>
            <ChartBarDecreasing aria-hidden /> Show in Size
          </Button>
        )}
      </Actions>
    </>
  );
}

/** Two arguments against each other. A cell picks its kernels in the Size tab. */
function Grid({ family, details: { emptyKernels, hue } }: { family: string; details: FamilyDetails }): ReactNode {
  const [wanted, setWanted] = useState<{ down?: string; across?: string }>({});
  const grid = useQuery("familyGrid", family, wanted);
  const note = emptyKernels > 0 && (
    <p className="caption">
      {counted(emptyKernels, "kernel compiles", "kernels compile")} to nothing, yet{" "}
      {agreeing(emptyKernels, "it", "each")} ships with its name.
    </p>
  );
  if (!grid) return note && <div className="subject">{note}</div>;
  const { down, across, choices, columns, rows } = grid;
  const largest = Math.max(...rows.flatMap(({ cells }) => cells.map((cell) => cell?.total ?? 0)));
  const menu = (side: "down" | "across", other: "down" | "across"): ReactNode => (
    <Menu
      items={choices[side].map((id) => ({ id, label: id }))}
      value={grid[side]}
      onChoose={(name) => setWanted({ [side]: name, [other]: name === grid[other] ? grid[side] : grid[other] })}
    />
  );
  return (
    <section className="section family-grid" aria-label="Two arguments">
      <header>
        {menu("down", "across")} <span className="dim">by</span> {menu("across", "down")}
      </header>
      <table style={{ "--hue": colourOf(hue).fill, "--columns": columns.length } as CSSProperties}>
        <tbody>
          <tr>
            <td />
            {columns.map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
          {rows.map(({ value, cells }) => (
            <tr key={value}>
              <th scope="row">{value}</th>
              {cells.map((cell, column) => {
                const picks = [
                  { argument: down, value },
                  { argument: across, value: columns[column] },
                ];
                return (
                  <td key={column}>
                    {cell && (
                      <button
                        className={cell.isEmpty ? "is-empty" : undefined}
                        style={{ "--depth": `${10 + (40 * cell.total) / largest}%` } as CSSProperties}
                        onClick={() => showFamily(family, picks)}
                      >
                        {cell.isEmpty ? "empty" : formatBytes(cell.total)}
                      </button>
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      {note}
    </section>
  );
}

function Sources({ sources }: Pick<FamilyDetails, "sources">): ReactNode {
  const list = useList(4).narrow(sources);
  if (sources.length === 0) return null;
  return (
    <Section title="Where is it compiled?">
      <ListRows list={list} of="sources">
        {({ name, sources: count, total }) => (
          <>
            <span className="origin">{name}</span>{" "}
            <span className="caption number push">{count > 1 ? counted(count, "source") : formatShipped(total)}</span>
          </>
        )}
      </ListRows>
    </Section>
  );
}
