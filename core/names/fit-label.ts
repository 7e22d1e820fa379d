import type { Label } from "./labels.ts";

/** How much of a cut name comes before the ellipsis, in order of preference. */
const HEAD_SHARES = [0.55, 0.3, 0.8, 0.1];

/** As much of a label as `fits`, shortened so that it cannot be taken for any of the `others`. */
export function fitLabel(label: Label, others: readonly Label[], fits: (label: Label) => boolean): Label {
  if (fits(label)) return label;
  const namesakes = others.filter(({ name }) => name === label.name);
  const bare = (name: string): Label => ({ scope: "", name });
  if (namesakes.length === 0 && fits(bare(label.name))) return bare(label.name);

  const textOf = ({ scope, name }: Label): string => (namesakes.length > 0 ? scope + name : name);
  const [text, rivals] = [textOf(label), others.map(textOf)];
  const longest = (piecesOf: (length: number) => string[]): string[] => {
    let [low, high] = [1, text.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (fits(bare(piecesOf(middle).join("…")))) low = middle;
      else high = middle - 1;
    }
    return piecesOf(low);
  };

  let alike: string[] = [];
  for (const share of HEAD_SHARES) {
    const [head, tail] = longest((length) => {
      const headLength = Math.ceil(length * share);
      return [text.slice(0, headLength), text.slice(text.length - length + headLength)];
    });
    const matches = rivals.filter((rival) => rival.startsWith(head) && rival.endsWith(tail));
    if (matches.length === 0) return bare(`${head}…${tail}`);
    if (alike.length === 0) alike = matches;
  }

  // The difference lies deep inside: show the start, and the text around it.
  const parting = Math.max(...alike.map((rival) => sharedLength(text, rival)));
  const pieces = longest((length) => {
    const headLength = Math.floor(length / 4);
    const start = Math.max(headLength, parting - Math.floor((length - headLength) / 2));
    const end = start + length - headLength;
    return [text.slice(0, headLength), text.slice(start, end), ...(end < text.length ? [""] : [])];
  });
  return bare(pieces.join("…"));
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
