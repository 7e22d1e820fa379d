import type { ReactNode } from "react";

export function DuplicatesView(): ReactNode {
  return null;
}
