import { CircleCheck, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { LaunchLog } from "../../core/explain/compare/launch-log.ts";
import { RECORD_COMMAND } from "../../core/explain/compare/trace.ts";
import { formatCount } from "../../core/explain/words/format.ts";
import type { LaunchedFamily } from "../../core/views/launches.ts";
import { figure } from "../../core/views/rows.ts";
import { useQuery } from "../state/use-query.ts";
import { Chip } from "../widgets/chips.tsx";
import { Command } from "../widgets/command.tsx";
import { isLong, ListEnd, ListRows, useList } from "../widgets/more.tsx";
import { Figures, Section } from "../widgets/section.tsx";
import { SymbolLink } from "../widgets/symbol-link.tsx";
import { Heading } from "./parts.tsx";

function Family({ family, isFirst }: { family: LaunchedFamily; isFirst: boolean }): ReactNode {
  const { label, swatch, kernels, size } = family;
  const [isOpen, setOpen] = useState(isFirst && size > 1);
  const list = useList(5).narrow(kernels);
  return (
    <>
      <li>
        <Chip swatch={swatch} />{" "}
        <button className="link truncate" title={label} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {label}
        </button>{" "}
        <span className="caption number push">
          {formatCount(kernels.length)} of {formatCount(size)}
        </span>
      </li>
      {isOpen &&
        list.rows.map((kernel) => (
          <li key={kernel.id} className="member">
            <span className="truncate" title={kernel.scope + kernel.label}>
              <SymbolLink symbol={kernel} />
            </span>
          </li>
        ))}
      {isOpen && (list.rows.length < list.total || isLong(list)) && (
        <li className="member">
          <ListEnd list={list} of="kernels" />
        </li>
      )}
    </>
  );
}

function Names({ title, note, names }: { title: string; note: string; names: readonly string[] }): ReactNode {
  const list = useList(5).narrow(names);
  if (names.length === 0) return null;
  return (
    <Section title={title} aside={formatCount(names.length)}>
      <p className="caption">{note}</p>
      <ListRows list={list} of="names">
        {(name) => (
          <code className="truncate" title={name}>
            {name}
          </code>
        )}
      </ListRows>
    </Section>
  );
}

/** Beside Compare, with nothing selected. */
export function LaunchPanel({ log }: { log: LaunchLog }): ReactNode {
  const { title, kernels, notFound, vague, loaded } = log;
  const families = useQuery("launchedFamilies", kernels) ?? [];
  const agreement = useQuery("logAgreement", kernels, loaded);
  const list = useList(10).narrow(families);
  return (
    <>
      <Heading kind="Launch log">
        <h2>{title}</h2>
        <Figures
          figures={[
            figure(kernels.length, "kernel launched", "kernels launched"),
            figure(families.length, "family", "families"),
            [formatCount(notFound.length), "not found"],
          ]}
        />
      </Heading>
      <Names title="Not found" note="No kernel of this build has these names." names={notFound} />
      <Names title="Fit several kernels" note="All that they fit count as launched." names={vague} />
      <Section title="Launched">
        <div>
          <ul className="rows launched">
            {list.rows.map((family, index) => (
              <Family key={family.label} family={family} isFirst={index === 0} />
            ))}
          </ul>
          <ListEnd list={list} of="families" />
        </div>
      </Section>
      {agreement && (
        <Section title="Does the log agree?">
          <p className="icon-line prose">
            {agreement.agrees ? <CircleCheck aria-hidden /> : <TriangleAlert aria-hidden />} {agreement.text}
          </p>
        </Section>
      )}
      <Section title={loaded ? "Record another" : "Record a run"}>
        <Command text={RECORD_COMMAND} />
        <p className="caption">Then drop the file on this page. Or paste any text with kernel names.</p>
      </Section>
    </>
  );
}
