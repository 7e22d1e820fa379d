import "./size.css";
import { type ComponentProps, createContext, type ReactNode, use } from "react";
import type { Weight } from "../../core/explain/sizes/breakdown.ts";
import { formatBytes, formatCount } from "../../core/explain/words/format.ts";
import { formatShipped } from "../state/store.ts";
import { RankedRow } from "../widgets/ranked-table.tsx";

/** The bytes of the longest bar. */
export const BarScale = createContext(1);

interface WeighedRowProps extends Omit<ComponentProps<typeof RankedRow>, "cells" | "bar"> {
  readonly weight: Weight;
  /** Absent for a row without a bar. */
  readonly bar?: { readonly hue?: number };
}

export function WeighedRow({ weight, bar, ...row }: WeighedRowProps): ReactNode {
  const scale = use(BarScale);
  const { code, names, debug, total, kernels } = weight;
  const part = (bytes: number): string => (bytes > 0 ? formatBytes(bytes) : "");
  const cells = {
    kernels: kernels > 0 ? formatCount(kernels) : "",
    code: part(code),
    names: part(names),
    debug: part(debug),
    total: formatShipped(total),
  };
  const parts = [code, names, debug].map((bytes) => bytes / scale);
  return <RankedRow {...row} cells={cells} bar={bar && { parts, hue: bar.hue }} />;
}
