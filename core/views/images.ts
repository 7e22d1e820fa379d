import { copiesOf, type ImageId } from "../explain/copies.ts";
import { imageTitle } from "../explain/keys.ts";
import { counted, type Size } from "../explain/words/format.ts";
import { sumOf } from "../module/sum.ts";
import { shortLabels } from "../names/short-labels.ts";
import { schemeOf } from "../overview/colouring.ts";
import {
  barOf,
  type BarPart,
  bytesIn,
  type ImageBranch,
  imagesAlone,
  imagesByFamily,
  imagesBySize,
  imagesBySource,
  imagesMatching,
} from "../overview/image-tree.ts";
import { entryPointNoun } from "../overview/network.ts";
import { sizesOf } from "../size/sizes.ts";
import type { Split } from "../split/split.ts";
import type { ImageRef, Session, SymbolRef } from "./session.ts";

export type ImageOrder = "number" | "size" | "source" | "family";

export interface ImageRow {
  readonly id: string;
  /** A row of the kind `more` stands for the rest of its siblings, and has their parent's id. */
  readonly kind: ImageBranch["kind"] | "more";
  readonly depth: number;
  readonly position: number;
  readonly siblings: number;
  readonly name: string;
  /** Short, and distinct among its siblings. */
  readonly label: string;
  /** The one image that it stands for. */
  readonly image?: ImageRef;
  readonly imageCount: number;
  /** Such as `48 kernels`. */
  readonly contents: string;
  readonly size: Size;
  /** Its bytes by colour, as shares of the largest source or image. None for a row over several sources. */
  readonly parts: readonly BarPart[];
  /** Absent if it does not open. */
  readonly isOpen?: boolean;
  /** The row of its parent; -1 for none. */
  readonly parent: number;
}

export interface ImageList {
  readonly order: ImageOrder;
  /** Every row is an image. */
  readonly isFlat: boolean;
  readonly rowCount: number;
  /** The images that pass the filter. */
  readonly matchCount: number;
  /** The rows that were asked for start here. */
  readonly start: number;
  readonly rows: readonly ImageRow[];
  /** The row of the selected image, or of the closed row that holds it; -1 for none. */
  readonly selectedRow: number;
  readonly selected: ImageId;
}

interface ListWindow {
  /** Absent: whichever tells most about this split. */
  readonly order?: ImageOrder;
  readonly filter: string;
  /** The rows that the user has opened or closed, by id. */
  readonly opened: Readonly<Record<string, boolean>>;
  readonly start: number;
  readonly end: number;
  /** The characters that an outermost label has room for. */
  readonly width: number;
  /** How many children the first row shows until the user opens it. */
  readonly preview: number;
  readonly selected?: ImageId;
}

const TREES: Readonly<Record<ImageOrder, (split: Split) => readonly ImageBranch[]>> = {
  number: imagesAlone,
  size: imagesBySize,
  source: imagesBySource,
  family: imagesByFamily,
};

/** So few images need no tree. */
const FEW_IMAGES = 7;
/** Labels are told apart within runs of this many siblings, as there may be thousands. */
const NEIGHBOURS = 200;
/** In characters. */
const ROOM = { least: 8, indent: 2, bar: 7, chip: 5 };

function bestOrder(split: Split): ImageOrder {
  if (split.images.length <= FEW_IMAGES || schemeOf(split) === "image") return "number";
  const isPerKernel = split.categories[0].key.some(({ id }) => id === "name");
  return isPerKernel && schemeOf(split) === "family" ? "family" : "source";
}

/** A row before it has words. */
interface Slot extends Pick<ImageRow, "id" | "depth" | "position" | "parent" | "isOpen"> {
  readonly siblings: readonly ImageBranch[];
  readonly isRest?: boolean;
}

function slotsOf(roots: readonly ImageBranch[], { opened, preview, selected = -1 }: ListWindow): Slot[] {
  const slots: Slot[] = [];
  const add = (siblings: readonly ImageBranch[], parent: number, shown: number): void => {
    const { id: above, depth: outer } = parent < 0 ? { id: "", depth: -1 } : slots[parent];
    const place = { siblings, parent, depth: outer + 1 };
    // One row for the rest is worth it only in place of two.
    const count = siblings.length > shown + 1 ? shown : siblings.length;
    siblings.slice(0, count).forEach((branch, position) => {
      const { kind, images } = branch;
      const id = `${above}\n${kind} ${kind === "image" ? images[0] : branch.name}`;
      const [opens, holdsSelected] = [kind === "heading" || images.length > 1, images.includes(selected)];
      const isOpen = opens ? (opened[id] ?? (holdsSelected || slots.length === 0)) : undefined;
      const row = slots.push({ ...place, id, position, isOpen }) - 1;
      if (!isOpen) return;
      const hidesSelected =
        holdsSelected && !branch.children.slice(0, preview).some((c) => c.images.includes(selected));
      add(branch.children, row, opened[id] || hidesSelected ? Infinity : preview);
    });
    if (count < siblings.length) slots.push({ ...place, id: above, position: count, isRest: true });
  };
  add(roots, -1, Infinity);
  return slots;
}

const leavesOf = (branch: ImageBranch): ImageBranch[] =>
  branch.kind === "heading" ? branch.children.flatMap(leavesOf) : [branch];

export function imageList(session: Session, window: ListWindow): ImageList {
  const { split, module } = session;
  const { order = bestOrder(split), filter, start, end, width, selected = -1 } = window;
  const isFlat = filter.trim() !== "" || order === "number" || order === "size";
  const roots = filter.trim()
    ? imagesMatching(split, filter, TREES[order === "number" ? order : "size"](split))
    : TREES[order](split);
  const slots = slotsOf(roots, window);
  const largest = roots.flatMap(leavesOf).reduce((most, { images }) => Math.max(most, bytesIn(split, images)), 1);

  const labels = new Map<ImageBranch, string>();
  function labelOf({ siblings, position, depth }: Slot): string {
    // Template arguments mean nothing with some of them dropped, and the image's number keeps them apart.
    if (!isFlat && siblings[position].label.startsWith("<")) return siblings[position].label;
    if (!labels.has(siblings[position])) {
      const first = position - (position % NEIGHBOURS);
      const run = siblings.slice(first, first + NEIGHBOURS);
      const texts = run.map(({ label, images }) => (isFlat ? imageTitle(split, split.images[images[0]]) : label));
      const taken = isFlat ? ROOM.chip : depth * ROOM.indent + (run[0].kind === "image" ? ROOM.chip : ROOM.bar);
      const [plain, headings] = [taken, taken - ROOM.bar].map((less) =>
        shortLabels(texts, Math.max(ROOM.least, width - less)),
      );
      run.forEach((branch, index) => labels.set(branch, (branch.kind === "heading" ? headings : plain)[index]));
    }
    return labels.get(siblings[position])!;
  }

  const rows = slots.slice(start, end).map((slot): ImageRow => {
    const { siblings, isRest, ...place } = slot;
    const branch = siblings[slot.position];
    const branches = isRest ? siblings.slice(slot.position) : [branch];
    const images = branches.flatMap((each) => each.images);
    const entryPoints = images.flatMap((image) => split.images[image].entryPoints);
    const rest =
      branch.kind === "image"
        ? counted(branches.length, "more image")
        : counted(branches.flatMap(leavesOf).length, "more source");
    return {
      ...place,
      kind: isRest ? "more" : branch.kind,
      siblings: siblings.length,
      name: isRest ? rest : branch.name,
      label: isRest ? rest : labelOf(slot),
      image: isRest || slot.isOpen !== undefined ? undefined : session.imageRef(images[0]),
      imageCount: images.length,
      contents: counted(entryPoints.length, entryPointNoun(module, entryPoints)),
      size: { total: bytesIn(split, images), exact: images.every((image) => sizesOf(split).images[image].exact) },
      parts: isRest || branch.kind === "heading" ? [] : barOf(split, images, largest),
    };
  });
  return {
    order,
    isFlat,
    rowCount: slots.length,
    matchCount: sumOf(roots, ({ images }) => images.length),
    start,
    rows,
    selected,
    selectedRow: slots.findLastIndex(({ siblings, position }) => siblings[position].images.includes(selected)),
  };
}

/** As many as fit beside a name. */
const MATRIX_COLUMNS = 7;

export interface CopiedRow {
  readonly symbol: SymbolRef;
  readonly copies: number;
  readonly extraBytes: number;
  /** With few images, a slot for each: the image if it holds the symbol. */
  readonly slots?: readonly (ImageRef | undefined)[];
}

export function copiedSymbols(session: Session, limit: number): CopiedRow[] {
  const { images } = session.split;
  const copies = copiesOf(session.split);
  return copies.copied.slice(0, limit).map((symbol) => ({
    symbol: session.symbolRef(symbol),
    copies: copies.counts[symbol],
    extraBytes: copies.extraBytes[symbol],
    slots:
      images.length <= MATRIX_COLUMNS
        ? images.map((_, image) => (copies.imagesOf(symbol).includes(image) ? session.imageRef(image) : undefined))
        : undefined,
  }));
}
