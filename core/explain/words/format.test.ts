import { expect, test } from "vitest";
import { formatBytes } from "./format.ts";

test.each([
  [0, "0 B"],
  [999, "999 B"],
  [14_940, "14.9 kB"],
  [99_960, "100 kB"],
  [999_700, "1.0 MB"],
])("%i bytes read as %s", (bytes, text) => expect(formatBytes(bytes)).toBe(text));
