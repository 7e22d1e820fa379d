import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { consequenceOf } from "../../core/explain/changes/change-words.ts";
import type { FeatureChange } from "../../core/explain/changes/changes.ts";
import { needHeadline } from "../../core/explain/requirements/cause-words.ts";
import type { NewCause, NewCauses } from "../../core/views/changes.ts";
import { selectFeature } from "../features/feature-list.tsx";
import { Button } from "../widgets/button.tsx";
import { More, useLimit } from "../widgets/more.tsx";
import { SymbolLink } from "../widgets/symbol-link.tsx";
import { Paragraph } from "../widgets/words.tsx";

export function NewRequirement({
  need,
  causes: { causes, advice },
}: {
  need: FeatureChange;
  causes: NewCauses;
}): ReactNode {
  const [limit, showMore] = useLimit(3);
  const headline = needHeadline(need.feature, need.entries.length, "newly");
  return (
    <section className="new-requirement" aria-label={headline}>
      <TriangleAlert aria-hidden />
      <p>
        <b>{headline}</b> <span className="dim">{consequenceOf(need)}</span>
      </p>
      {causes.slice(0, limit).map((cause, index) => (
        <CauseOf key={index} feature={need.feature} cause={cause} />
      ))}
      <More shown={limit} total={causes.length} onMore={showMore} />
      {advice && <Paragraph sentence={advice} />}
    </section>
  );
}

function CauseOf({
  feature,
  cause: { title, label, text, note, kernels },
}: {
  feature: string;
  cause: NewCause;
}): ReactNode {
  const [limit, showMore] = useLimit(3);
  return (
    <div className="cause">
      <div className="line">
        <Button look="link" onPress={() => selectFeature(feature, title)}>
          {title}
        </Button>
        {text && <code>{text}</code>} {label && <span className="caption push truncate">in {label}</span>}
      </div>
      {note.length > 0 && <Paragraph sentence={note} />}
      <div className="kernels">
        {kernels.slice(0, limit).map((kernel) => (
          <SymbolLink key={kernel.id} symbol={kernel} />
        ))}
        <More shown={limit} total={kernels.length} onMore={showMore} />
      </div>
    </div>
  );
}
