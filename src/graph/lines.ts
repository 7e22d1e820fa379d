import type { LinkKind } from "../../core/overview/picture.ts";

interface Line {
  /** In the legend. */
  readonly name: string;
  /** Empty for a solid line. */
  readonly dashes: readonly number[];
  readonly hasHollowHead?: boolean;
}

export const LINES: Readonly<Record<LinkKind, Line>> = {
  call: { name: "Calls", dashes: [] },
  address: { name: "Uses address", dashes: [4, 3] },
  initializer: { name: "Refers to", dashes: [8, 3, 1.5, 3] },
  indirect: { name: "May call", dashes: [10, 5], hasHollowHead: true },
  through: { name: "Through others", dashes: [1.5, 3] },
};
