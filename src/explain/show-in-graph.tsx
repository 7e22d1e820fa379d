import type { ReactNode } from "react";
import type { Evidence } from "../../core/explain/words/chain-words.ts";
import { showView } from "../state/store.ts";
import { Button } from "../widgets/button.tsx";
import { lightUpChains } from "../widgets/words.tsx";

export function ShowInGraph({ evidence }: { evidence: readonly Evidence[] }): ReactNode {
  if (evidence.every(({ chain }) => chain.length < 2)) return null;
  const show = (): void => {
    showView("graph");
    lightUpChains(evidence);
  };
  return (
    <p className="more">
      <Button look="link" onPress={show}>
        {evidence.length > 1 ? "Show these paths" : "Show this path"}
      </Button>
    </p>
  );
}
