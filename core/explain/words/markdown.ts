// Names come from the user's files, and must not become links, HTML, mentions or table cells in a review.

const onOneLine = (text: string): string => text.replace(/[\p{Cc}\u2028\u2029]+/gu, " ");

/** A code span, whose fence is longer than any run of backticks inside. */
export function codeSpan(text: string): string {
  const line = onOneLine(text) || " ";
  const fence = "`".repeat(1 + (line.match(/`+/g) ?? []).reduce((longest, { length }) => Math.max(longest, length), 0));
  const gap = /^`|`$/.test(line) ? " " : "";
  return fence + gap + line + gap + fence;
}

/** For words that are mostly our own. Any word with other than letters, digits and plain punctuation becomes code. */
export function plainWords(text: string): string {
  const isPlain = (word: string): boolean => /^(?:[\p{L}\d×]+(?:[,.]\d+|-\p{L}+)*)?[.,:]?$/u.test(word);
  return onOneLine(text)
    .split(" ")
    .map((word) => (isPlain(word) ? word : codeSpan(word)))
    .join(" ");
}

/** The first column is aligned left, and the others right. A bar ends a cell even in a code span, unless it is escaped. */
export function markdownTable([header, ...rows]: readonly (readonly string[])[]): string[] {
  // Renderers disagree on a backslash before an escaped bar, so the two are kept apart.
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replace(/\\(?=\|)/g, "\\ ").replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(header), line(header.map((_, column) => (column === 0 ? ":--" : "--:"))), ...rows.map(line)];
}
