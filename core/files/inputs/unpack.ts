import { InputError } from "../../module/input-error.ts";
import { archive } from "../containers/archive.ts";
import { binaryBundle, compressedBundle, textBundle } from "../containers/bundle.ts";
import { buffered, type ByteSource, headOf, wholeOf } from "../containers/byte-source.ts";
import { type Container, Fields, type Labels, NoDeviceCode } from "../containers/container.ts";
import { compiledAhead, objectFile } from "../containers/object-file.ts";
import { offloadBinary } from "../containers/offload-binary.ts";
import { syclbin } from "../containers/syclbin.ts";
import { zip } from "../containers/zip.ts";
import { zstdFrame } from "../containers/zstd.ts";
import type { InputFile } from "../opened.ts";
import { type Content, contentOf, likelyContentOf, unknownContent } from "./content.ts";
import { Budget, LimitError, LIMITS } from "./limits.ts";

const CONTAINERS: readonly Container[] = [
  objectFile,
  archive,
  offloadBinary,
  syclbin,
  binaryBundle,
  compressedBundle,
  textBundle,
  zstdFrame,
  zip,
];

/** A module or a table, with the containers around it taken off. */
export interface Piece extends Labels {
  /** For example `libmixer.a(power.o)`. */
  readonly path: string;
  readonly bytes: Uint8Array;
  readonly content: Content;
  /** The file that it is, or is in. */
  readonly file: InputFile;
  /** The `noun` of the outermost. */
  readonly container?: string;
}

/** Whether it is the output of a splitter and not its input. */
export function isImage({ content, shipped }: Piece): boolean {
  return content === "spirv" || shipped !== undefined;
}

/** A file that gave no piece, or none for one of its targets. */
export interface Reject {
  readonly file: InputFile;
  /** `unrelated` is anything that Splitscope does not know. */
  readonly kind: "unrelated" | "no-device-code" | "damaged";
  readonly error: InputError;
  /** Only the file's code for this target is damaged. */
  readonly target?: string;
}

export interface Unpacked {
  /** Those of zip files are in the place of the zip, as if it were a folder. */
  readonly files: InputFile[];
  readonly pieces: Piece[];
  readonly rejects: Reject[];
}

/** Whether a file that starts like this can hold device code or a table. A folder's other files need not be read. */
export function isWorthReading(head: Uint8Array): boolean {
  return containerOf(head) !== undefined || contentOf(head) !== undefined;
}

function containerOf(bytes: Uint8Array): Container | undefined {
  return CONTAINERS.find((container) => container.recognises(bytes));
}

export function unpack(given: readonly InputFile[]): Unpacked {
  const { files, pieces, rejects }: Unpacked = { files: [], pieces: [], rejects: [] };
  const budget = new Budget();

  function membersOf(container: Container, path: string, bytes: ByteSource, depth: number) {
    if (depth >= LIMITS.nesting) throw new LimitError(path, "nesting");
    return container.members(new Fields(path, container.noun, bytes), budget);
  }

  /** Members without device code are passed over, as long as another has some. */
  function piecesIn(outer: Omit<Piece, "content" | "bytes">, bytes: ByteSource, depth: number): Piece[] {
    const { path, file } = outer;
    budget.spend(path, "files", 1);
    const head = headOf(bytes);
    // Machine code may be an ELF file or an archive, and is not looked into.
    const container = outer.shipped && !zstdFrame.recognises(head) ? undefined : containerOf(head);
    if (!container) {
      const guess = depth === 0 && !file.isFromFolder ? likelyContentOf(head) : undefined;
      const content = contentOf(head) ?? (outer.shipped ? "native" : guess);
      // Entries may overlap, so a small container could ask for one module to be read without end.
      if (content && outer.container) budget.spend(path, "unpackedBytes", bytes.length);
      return content ? [{ ...outer, content, bytes: wholeOf(bytes) }] : [];
    }
    const found: Piece[][] = [];
    let isCompiled = false;
    for (const { name, bytes: member, ...labels } of membersOf(container, path, bytes, depth)) {
      const inner = {
        ...outer,
        ...labels,
        path: name === undefined ? path : `${path}(${name})`,
        container: outer.container ?? container.noun,
        target: labels.target || outer.target,
      };
      try {
        found.push(piecesIn(inner, member, depth + 1));
      } catch (error) {
        if (!(error instanceof NoDeviceCode)) throw error;
      }
      isCompiled ||= labels.target !== undefined && member.length > 0;
    }
    if (found.some(({ length }) => length > 0)) return found.flat();
    if (isCompiled) throw compiledAhead(path);
    throw new NoDeviceCode(`${path} is ${container.noun} that holds no device code.`, {
      hint: "Compile its sources with -fsycl, and without ahead-of-time or host-only options.",
    });
  }

  function add(file: InputFile, depth: number): void {
    const { path } = file;
    const bytes = buffered(file.bytes);
    files.push(file);
    try {
      if (zip.recognises(headOf(bytes))) {
        for (const member of membersOf(zip, path, bytes, depth))
          add({ path: `${path}/${member.name}`, bytes: member.bytes, isFromFolder: true }, depth + 1);
        return;
      }
      const found = piecesIn({ path, file }, bytes, depth);
      for (const piece of found) pieces.push(piece);
      if (found.length === 0) rejects.push({ file, kind: "unrelated", error: unknownContent(path, headOf(bytes)) });
    } catch (error) {
      if (!(error instanceof InputError) || error instanceof LimitError) throw error;
      rejects.push({ file, kind: error instanceof NoDeviceCode ? "no-device-code" : "damaged", error });
    }
  }

  for (const { path, bytes } of given) budget.spend(path, "inputBytes", bytes.length);
  for (const file of given) add(file, 0);
  return { files, pieces, rejects };
}
