import type { ReactNode } from "react";
import { counted } from "../../core/explain/words/format.ts";
import { select, showError } from "../state/store.ts";
import { ask, useQuery } from "../state/use-query.ts";
import { More, useLimit } from "../widgets/more.tsx";
import { Section } from "../widgets/section.tsx";

/** Shows in the Inspector all kernels that need a feature. `cause` is the title of the one to open. */
export function selectFeature(feature: string, cause?: string): void {
  ask("featureSelection", feature, cause).then((selection) => select(selection), showError);
}

export function FeatureList(): ReactNode {
  const [limit, showMore] = useLimit(4);
  const features = useQuery("features");
  if (!features?.length) return null;
  return (
    <Section title="Device features" aside="Needed by">
      <ul className="rows">
        {features.slice(0, limit).map(({ feature, kernels }) => (
          <li key={feature}>
            <button className="link truncate" onClick={() => selectFeature(feature)}>
              {feature}
            </button>{" "}
            <span className="caption number push">{counted(kernels, "kernel")}</span>
          </li>
        ))}
      </ul>
      <More shown={limit} total={features.length} onMore={showMore} />
    </Section>
  );
}
