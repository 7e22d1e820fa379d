import "./explain.css";
import { Scissors } from "lucide-react";
import type { ReactNode } from "react";
import { isOn, NO_WHAT_IF, type WhatIf } from "../../core/explain/compare/what-if.ts";
import { counted, formatBytes, formatCount } from "../../core/explain/words/format.ts";
import type { WhatIfEffect } from "../../core/views/what-if.ts";
import { setWhatIf, useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { Button } from "../widgets/button.tsx";
import { More, useLimit } from "../widgets/more.tsx";
import { Words } from "../widgets/words.tsx";
import { CopyChanges } from "./copy-changes.tsx";

export function WhatIfBanner(): ReactNode {
  const whatIf = useStore(({ shown }) => shown?.request.whatIf);
  return whatIf && isOn(whatIf) && <Banner whatIf={whatIf} />;
}

function Banner({ whatIf }: { whatIf: WhatIf }): ReactNode {
  const [limit, showMore] = useLimit(4);
  const effect = useQuery("whatIfEffect", whatIf, limit);
  return (
    <section className="what-if" aria-label="What-if">
      <Scissors aria-hidden />
      <div>
        <p className="words" aria-live="polite">
          <b>A what-if is on.</b>{" "}
          {effect && (
            <>
              If <Words sentence={effect.changes} />, <b>{outcome(effect)}.</b>{" "}
            </>
          )}
          Downloads are not changed.
        </p>
        <CopyChanges changes={effect?.symbols ?? []}>
          <More shown={limit} total={effect?.symbolCount ?? 0} onMore={showMore} />
          {effect && <Count noun="Images" change={effect.images} />}
          {effect && <Count noun="Findings" change={effect.findings} />}
        </CopyChanges>
      </div>
      <Button onPress={() => setWhatIf(NO_WHAT_IF)}>End what-if</Button>
    </section>
  );
}

function outcome({ copies, bytes, symbolCount }: WhatIfEffect): string {
  if (symbolCount === 0) return "no copy would go";
  if (copies <= 0 && bytes <= 0) return `${counted(-copies, "copy", "copies")} and ${formatBytes(-bytes)} would go`;
  return `the images would ${bytes > 0 ? "grow" : "shrink"} by ${formatBytes(Math.abs(bytes))}`;
}

function Count({ noun, change: [before, after] }: { noun: string; change: readonly [number, number] }): ReactNode {
  return (
    before !== after && (
      <span>
        {noun}: {formatCount(before)} → {formatCount(after)}
      </span>
    )
  );
}
