/** Whether a text has every word of the filter, in any case. A number matches only a whole number: 2 is not in 128. */
export function matcherOf(filter: string): (text: string) => boolean {
  const patterns = (filter.match(/[\p{L}\p{N}_.-]+/gu) ?? []).map((word) =>
    /^\d+$/.test(word)
      ? new RegExp(`(?<![\\p{L}\\d])${word}(?!\\d)`, "u")
      : new RegExp(word.replaceAll(".", "\\."), "iu"),
  );
  return (text) => patterns.every((pattern) => pattern.test(text));
}
