import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { consequenceOf } from "../../core/explain/changes/change-words.ts";
import type { FeatureChange } from "../../core/explain/changes/changes.ts";
import { needHeadline } from "../../core/explain/requirements/cause-words.ts";
import type { NewCause, NewCauses } from "../../core/views/changes.ts";
import { selectFeature } from "../features/feature-list.tsx";
import { LinkButton } from "../widgets/button.tsx";
import { ListEnd, useList } from "../widgets/more.tsx";
import { SymbolLink } from "../widgets/symbol-link.tsx";
import { Paragraph } from "../widgets/words.tsx";

export function NewRequirement({ need, causes, advice }: NewCauses & { need: FeatureChange }): ReactNode {
  const list = useList(3).narrow(causes);
  const headline = needHeadline(need.feature, need.entries.length, "newly");
  return (
    <section className="new-requirement boxed" aria-label={headline}>
      <TriangleAlert aria-hidden />
      <p>
        <b>{headline}</b> <span className="dim">{consequenceOf(need)}</span>
      </p>
      {list.rows.map((cause, index) => (
        <CauseOf key={index} feature={need.feature} cause={cause} />
      ))}
      <ListEnd list={list} of="causes" />
      {advice && <Paragraph sentence={advice} />}
    </section>
  );
}

function CauseOf({ feature, cause }: { feature: string; cause: NewCause }): ReactNode {
  const { title, label, text, note, kernels } = cause;
  const list = useList(3).narrow(kernels);
  return (
    <div className="cause stack">
      <div className="line inset">
        <LinkButton onPress={() => selectFeature(feature, title)}>{title}</LinkButton>
        {text && <code>{text}</code>} {label && <span className="caption push truncate">in {label}</span>}
      </div>
      {note.length > 0 && <Paragraph sentence={note} />}
      <div className="kernels">
        {list.rows.map((kernel) => (
          <SymbolLink key={kernel.id} symbol={kernel} />
        ))}
        <ListEnd list={list} of="kernels" />
      </div>
    </div>
  );
}
