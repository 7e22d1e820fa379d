import { expect, test } from "vitest";
import { codeSpan, markdownTable, plainWords } from "./markdown.ts";

// The expected forms follow the GitHub Flavored Markdown specification on code spans and tables.
test.each([
  ["run<float>", "`run<float>`"],
  ["a`b``c", "```a`b``c```"],
  ["`a", "`` `a ``"],
  ["a\n# b", "`a # b`"],
])("%j stays one code span", (text, expected) => expect(codeSpan(text)).toBe(expected));

test("words that could be markup, a link or a mention become code", () => {
  expect(plainWords("1,024 kernels need sub-group 16, @all <b> www.x.org")).toBe(
    "1,024 kernels need sub-group 16, `@all` `<b>` `www.x.org`",
  );
});

test("a bar does not end a cell", () => {
  expect(
    markdownTable([
      ["Name", "Size"],
      [codeSpan("operator|"), codeSpan("a\\|b")],
    ])[2],
  ).toBe("| `operator\\|` | `a\\ \\|b` |");
});
