import { ChevronRight, CircleCheck, CircleX, Info, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { newNeedSentence } from "../../core/explain/changes/change-words.ts";
import type { Described } from "../../core/explain/findings/findings.ts";
import { formatCount } from "../../core/explain/words/format.ts";
import { MODE_LABELS } from "../../core/split/settings.ts";
import { FeatureList } from "../features/feature-list.tsx";
import { changeSettings, showView } from "../state/store.ts";
import { useComparison } from "../state/use-comparison.ts";
import { useQuery } from "../state/use-query.ts";
import { Button } from "../widgets/button.tsx";
import { Command } from "../widgets/command.tsx";
import { ListEnd, useList } from "../widgets/more.tsx";
import { Section } from "../widgets/section.tsx";
import { EvidenceText, lightUpChains, Paragraph } from "../widgets/words.tsx";

const ICONS = { error: CircleX, warning: TriangleAlert, note: Info };

export function FindingsList(): ReactNode {
  const list = useList(4);
  const findings = useQuery("findings", list.limit);
  const page = list.narrow(findings);
  const comparison = useComparison();
  const count = (findings?.total ?? 0) + (comparison?.causes.length ?? 0);
  return (
    <>
      <Section title="Findings" aside={count > 0 ? formatCount(count) : undefined}>
        {findings && count === 0 && !findings.unchecked && (
          <p className="row dim">
            <CircleCheck aria-hidden /> Nothing wrong with this split.
          </p>
        )}
        <ul className="findings">
          {comparison?.changes.newRequirements.map(({ feature, entries }, index) => (
            <li key={feature}>
              <button className="finding-title icon-line warning" onClick={() => showView("changes")}>
                <TriangleAlert role="img" aria-label="warning" /> <span>New device requirement</span>
                <ChevronRight aria-hidden />
              </button>
              <Paragraph sentence={newNeedSentence(feature, entries.length, comparison.causes[index].causes)} />
            </li>
          ))}
          {page.rows.map((finding) => (
            <FindingItem key={`${finding.title} ${finding.symbols[0]}`} finding={finding} />
          ))}
        </ul>
        {findings?.unchecked && <p className="caption">{findings.unchecked}</p>}
        <ListEnd list={page} of="findings" />
      </Section>
      <FeatureList />
    </>
  );
}

function FindingItem({ finding }: { finding: Described }): ReactNode {
  const { severity, title, message, evidence, remedy, modes = [], command } = finding;
  const [isOpen, setOpen] = useState(false);
  const Icon = ICONS[severity];
  const toggle = (): void => {
    lightUpChains(isOpen ? [] : evidence);
    setOpen(!isOpen);
  };
  return (
    <li>
      <button className={`finding-title icon-line ${severity}`} aria-expanded={isOpen} onClick={toggle}>
        <Icon role="img" aria-label={severity} /> <span>{title}</span>
        <ChevronRight aria-hidden />
      </button>
      <Paragraph sentence={message} />
      {isOpen && (
        <>
          {evidence.map((one, index) => (
            <EvidenceText key={index} evidence={one} />
          ))}
          <Paragraph lead="What to do." sentence={remedy} />
          {command && <Command text={command} />}
          {modes.map((mode) => (
            <Button key={mode} onPress={() => changeSettings({ mode })}>
              Switch to {MODE_LABELS[mode]}
            </Button>
          ))}
        </>
      )}
    </li>
  );
}
