import type { ReactNode } from "react";

export function FindingsList(): ReactNode {
  return null;
}
