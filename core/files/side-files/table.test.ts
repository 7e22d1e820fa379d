import { expect, test } from "vitest";
import { readTable } from "./table.ts";

test("empty lines, CRLF, empty cells and a missing last newline are accepted", () => {
  expect(readTable("x.table", "[Code|Symbols]\r\n\r\na.bc|\r\nb.bc|b.sym")).toEqual({
    columns: ["Code", "Symbols"],
    rows: [
      ["a.bc", ""],
      ["b.bc", "b.sym"],
    ],
  });
});

test("without a title the columns are numbered", () => {
  expect(readTable("x.table", "a|b\n")).toEqual({ columns: ["0", "1"], rows: [["a", "b"]] });
});

test.each([
  ["[Code", "line 1: the title does not end in ]"],
  ["[Code|Code]", "line 1: the title names a column twice"],
  ["[Code]\n\na|b", "line 3: the row has 2 cells for 1 columns"],
])("%j is refused", (text, message) => {
  expect(() => readTable("x.table", text)).toThrow(message);
});
