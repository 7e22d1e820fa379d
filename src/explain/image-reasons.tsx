import type { ReactNode } from "react";

export function ImageReasons(_props: { image: number }): ReactNode {
  return null;
}
