import type { ReactNode } from "react";

export function ModulesView(): ReactNode {
  return null;
}
