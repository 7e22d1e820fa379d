import type { ReactNode } from "react";
import type { Need } from "../../core/explain/requirements/requirements.ts";
import { Section } from "../widgets/section.tsx";
import { EvidenceText, Words } from "../widgets/words.tsx";
import { ShowInGraph } from "./show-in-graph.tsx";

export function Needs({ needs }: { needs: readonly Need[] | undefined }): ReactNode {
  if (!needs?.length) return null;
  return (
    <Section title="What does it need of a device?">
      <ul className="needs">
        {needs.map(({ label, isOwn, verdict, evidence }) => (
          <li key={label}>
            <p className={isOwn ? "verdict" : "verdict warning"}>
              {" "}
              <Words sentence={verdict} />
            </p>
            {evidence && <EvidenceText evidence={evidence} />}
            {evidence && <ShowInGraph evidence={[evidence]} />}
          </li>
        ))}
      </ul>
    </Section>
  );
}
