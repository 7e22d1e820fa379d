import { Footprints } from "lucide-react";
import type { ReactNode } from "react";
import { firstStepOf, useStore } from "../state/store.ts";
import { Button } from "../widgets/button.tsx";
import { onDemand } from "../widgets/on-demand.tsx";

const Stepper = onDemand(async () => (await import("./stepper.tsx")).Stepper);

export function StepperSlot(): ReactNode {
  const stepping = useStore((state) => state.stepping);
  return stepping && <Stepper {...stepping} />;
}

export function StepThroughButton({ image }: { image: number }): ReactNode {
  return (
    <Button id="step-through" onPress={() => useStore.setState({ view: "graph", stepping: firstStepOf(image) })}>
      <Footprints aria-hidden /> Step through how it is made
    </Button>
  );
}
