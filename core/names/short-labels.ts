// Shortens the labels of one list so that each keeps what tells it from its neighbours.

import { fitLabel } from "./fit-label.ts";
import type { Label } from "./labels.ts";

/** A folder, an extension, a word with what parts it from the next, or a sign, which is never dropped. */
const PIECE = /[^/\\]*[/\\]|\.\w+$|[\p{L}\p{N}]+(?:[-_ ]|, |::)*|./gsu;
const WORD = /^[\p{L}\p{N}]/u;
/** These go first, and leave no ellipsis. */
const FOLDER_OR_EXTENSION = /[/\\]$|^\.\w+$/;

/**
 * Each name in at most `width` characters. Folders and extensions go first, then whole words, the commonest first, and
 * last the middle. Different names get different labels.
 */
export function shortLabels(names: readonly string[], width: number): string[] {
  const pieces = new Map(names.map((name) => [name, name.match(PIECE) ?? []]));
  const uses = new Map<string, number>();
  for (const own of pieces.values()) for (const piece of new Set(own)) uses.set(piece, (uses.get(piece) ?? 0) + 1);

  const drafts = new Map([...pieces].map(([name, own]) => [name, draftsOf(own, uses, width)]));
  const labels = new Map(names.map((name) => [name, name]));
  const taken = new Set(names);
  // A draft that two names could take would not tell which one is meant.
  const claims = new Map<string, number>();
  for (const draft of [...drafts.values()].flat()) claims.set(draft, (claims.get(draft) ?? 0) + 1);
  for (const [name, own] of drafts) {
    labels.set(name, own.findLast((draft) => claims.get(draft) === 1 && !taken.has(draft)) ?? name);
    taken.add(labels.get(name)!);
  }

  const bare = (name: string): Label => ({ scope: "", name });
  const long = [...labels].filter(([, label]) => label.length > width).sort(([, a], [, b]) => (a < b ? -1 : 1));
  long.forEach(([name, label], index) => {
    const nearest = [long[index - 1], long[index + 1]].filter(Boolean).map(([, other]) => bare(other));
    const cut = (room: number): string => fitLabel(bare(label), nearest, (each) => each.name.length <= room).name;
    const number = ` #${index + 1}`;
    labels.set(name, taken.has(cut(width)) ? cut(width - number.length) + number : cut(width));
    taken.add(labels.get(name)!);
  });
  return names.map((name) => labels.get(name)!);
}

/** The name with ever more of its shared words dropped, until it fits. */
function draftsOf(pieces: readonly string[], uses: ReadonlyMap<string, number>, width: number): string[] {
  const rankOf = (piece: string): number =>
    FOLDER_OR_EXTENSION.test(piece) ? Number.MAX_SAFE_INTEGER : WORD.test(piece) ? uses.get(piece)! : 0;
  if (pieces.join("").length <= width) return [];
  const ranks = pieces.map(rankOf);
  const order = [...ranks.keys()].filter((place) => ranks[place] > 0).sort((a, b) => ranks[b] - ranks[a]);
  const [left, drafts]: string[][] = [[...pieces], []];
  // The rarest word always stays.
  for (const place of order.slice(0, -1)) {
    if (ranks[place] === 1 || (drafts.at(-1)?.length ?? Infinity) <= width) break;
    left[place] = FOLDER_OR_EXTENSION.test(pieces[place]) ? "" : "…";
    drafts.push(left.join("").replace(/…+/g, "…"));
  }
  return drafts;
}
