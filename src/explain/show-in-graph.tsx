import type { ReactNode } from "react";
import type { Evidence } from "../../core/explain/chain-words.ts";
import { showView } from "../state/store.ts";
import { Button } from "../widgets/button.tsx";
import { lightUpChains } from "./words.tsx";

export function ShowInGraph({ evidence }: { evidence: readonly Evidence[] }): ReactNode {
  if (evidence.every(({ chain }) => chain.length === 0)) return null;
  const show = (): void => {
    showView("graph");
    lightUpChains(evidence);
  };
  return (
    <p className="more">
      <Button look="link" onPress={show}>
        Light up the path
      </Button>
    </p>
  );
}
