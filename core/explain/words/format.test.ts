import { expect, test } from "vitest";
import { formatBytes, formatShare } from "./format.ts";

test.each([
  [0, "0 B"],
  [999, "999 B"],
  [14_940, "14.9 kB"],
  [99_960, "100 kB"],
  [999_700, "1.0 MB"],
])("%i bytes read as %s", (bytes, text) => expect(formatBytes(bytes)).toBe(text));

test.each([
  [0, "0%"],
  [0.004, "<1%"],
  [0.456, "46%"],
  [0.998, "99%"],
  [1, "100%"],
])("a share of %f reads as %s", (share, text) => expect(formatShare(share)).toBe(text));
