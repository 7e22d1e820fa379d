// The errors with which a launch is refused for what its kernel needs of the device.

import { withoutMarkup } from "../../names/mentions.ts";
import type { Requirement } from "../../split/split.ts";

export interface RefusedLaunch {
  /** As the error states it, in the words of a requirement's label. */
  readonly feature: string;
  /** Otherwise the launch asked for another work-group size than the kernel does. */
  readonly isLacking: boolean;
}

/** As the SYCL runtime and Intel's GPU compiler refuse a launch. The runtime names no kernel. */
export function refusedLaunchIn(text: string): RefusedLaunch | undefined {
  const error = withoutMarkup(text).replace(/\s+/g, " ");
  const found = (pattern: RegExp): string | undefined => pattern.exec(error)?.[1];
  const subGroup = found(/Sub-group size (\d+) is not supported/i);
  const workGroup = found(/Required work-group size (\d+) is not supported/i);
  const asked = found(/required work-group size specified in the program source \{([\d, ]+)\}/);
  const feature =
    found(/Required aspect (\w+) is not supported/i) ??
    (/Double type is not supported/.test(error) ? "fp64" : subGroup && `sub-group ${subGroup}`) ??
    (workGroup && `work-group ${workGroup}`);
  if (feature) return { feature, isLacking: true };
  return asked
    ? { feature: `work-group ${asked.replace(/^(?:1, )+/, "").replaceAll(", ", "×")}`, isLacking: false }
    : undefined;
}

/** The runtime gives a work-group size in an order of its own, or only the part that is too large. */
export function isMeant({ kind, label, values }: Requirement, { feature, isLacking }: RefusedLaunch): boolean {
  if (kind !== "work-group-size" || !feature.startsWith("work-group")) return label === feature;
  const sizes = feature.match(/\d+/g)!.map(Number);
  if (isLacking) return [...values, values.reduce((all, size) => all * size, 1)].includes(sizes[0]);
  const inOrder = (some: readonly number[]): string =>
    some
      .filter((size) => size > 1)
      .sort((a, b) => a - b)
      .join();
  return inOrder(values) === inOrder(sizes);
}
