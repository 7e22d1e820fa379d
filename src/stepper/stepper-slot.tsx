import { Footprints } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../widgets/button.tsx";
import { stepThrough, useStepper } from "./stepper-state.ts";
import { onDemand } from "../widgets/on-demand.tsx";

const Stepper = onDemand(async () => (await import("./stepper.tsx")).Stepper);

export function StepperSlot(): ReactNode {
  const image = useStepper((state) => state.image);
  return image !== undefined && <Stepper image={image} />;
}

export function StepThroughButton({ image }: { image: number }): ReactNode {
  return (
    <Button id="step-through" onPress={() => stepThrough(image)}>
      <Footprints aria-hidden /> Step through how it is made
    </Button>
  );
}
