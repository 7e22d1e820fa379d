// The SYCL runtime's own account of a run, as `SYCL_UR_TRACE=2` and `sycl-trace` print it.

import { InputError } from "../../module/input-error.ts";
import { formatBytes } from "../words/format.ts";

export const RECORD_COMMAND = "SYCL_UR_TRACE=2 ./app > launches.log";

/** By its start, which may name no kernel yet. */
export function isTrace(head: string): boolean {
  return /---> ur[A-Z]|<--- ur[A-Z]|^\[(?:UR|SYCL)\] /m.test(head);
}

/** Below the longest string that JavaScript can hold. */
const MOST_BYTES = 500e6;

export function checkLogSize(title: string, bytes: number): void {
  if (bytes <= MOST_BYTES) return;
  throw new InputError(`${title} has ${formatBytes(bytes)}, and a launch log may have ${formatBytes(MOST_BYTES)}.`, {
    hint: "Keep only the lines that matter, with grep -E 'pKernelName|pIL|kernel_name'.",
  });
}

const KERNEL_CREATED = /\.pKernelName\s*=\s*\w+\s*\(([^()]*)\)/g;
const IMAGE_LOADED = /\.pIL\s*=\s*(\w+),\s*\.length\s*=\s*(\d+)/g;
const TASK_KERNEL = /^\s*kernel_name : (.+)/gm;

export interface Trace {
  /** Raw names, from calls into the Unified Runtime. */
  readonly created: readonly string[];
  /** The bytes of each image that those calls compile. */
  readonly loaded: readonly number[];
  /** Demangled names, from the tasks of `sycl-trace --sycl`. */
  readonly tasks: readonly string[];
}

/** All is empty for any other text. The program's own output, and kernels that never ran, are passed over. */
export function readTrace(text: string): Trace {
  // A terminal may have wrapped the long lines.
  const calls = text.includes("pKernelName") ? text.replaceAll("\n", "") : "";
  const distinct = (found: Iterable<RegExpMatchArray>): string[] => [...new Set(Array.from(found, ([, name]) => name))];
  // An image is compiled again for each device, and for each value of its constants.
  const images = new Map(Array.from(calls.matchAll(IMAGE_LOADED), ([, address, size]) => [address, Number(size)]));
  return {
    created: distinct(calls.matchAll(KERNEL_CREATED)).map((name) => name.replace(/\s/g, "")),
    loaded: [...images.values()],
    tasks: distinct(text.matchAll(TASK_KERNEL)),
  };
}
