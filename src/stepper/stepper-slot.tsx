import { Footprints } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { Button } from "../widgets/button.tsx";
import { stepThrough, useStepper } from "./stepper-state.ts";

const Stepper = lazy(async () => ({ default: (await import("./stepper.tsx")).Stepper }));

export function StepperSlot(): ReactNode {
  const image = useStepper((state) => state.image);
  return <Suspense>{image !== undefined && <Stepper image={image} />}</Suspense>;
}

export function StepThroughButton({ image }: { image: number }): ReactNode {
  return (
    <Button id="step-through" onPress={() => stepThrough(image)}>
      <Footprints aria-hidden /> Step through how it is made
    </Button>
  );
}
