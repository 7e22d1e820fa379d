import { expect, test } from "vitest";
import { writeSymbolTable } from "./symbol-table.ts";

const hex = (names) => Buffer.from(writeSymbolTable(names)).toString("hex");

test("a count, an offset and a length for each name, then the names", () => {
  expect(hex(["add", "scale"])).toBe(
    "02000000" + "1400000003000000" + "1800000005000000" + "61646400" + "7363616c6500",
  );
  expect(hex([])).toBe("00000000");
});
