import { InputError } from "../../module/input-error.ts";
import { archive } from "../containers/archive.ts";
import { binaryBundle, compressedBundle, textBundle } from "../containers/bundle.ts";
import { buffered, type ByteSource, headOf, wholeOf } from "../containers/byte-source.ts";
import { type Container, Fields, type Labels, NoDeviceCode } from "../containers/container.ts";
import { compiledAhead, objectFile } from "../containers/object-file.ts";
import { offloadBinary } from "../containers/offload-binary.ts";
import { syclbin } from "../containers/syclbin.ts";
import { isZip, zipEntries, type ZipEntry } from "../containers/zip.ts";
import { zstdFrame } from "../containers/zstd.ts";
import { rowsOf, type Table, tablesAmong } from "../finished/table-images.ts";
import type { InputFile } from "../opened.ts";
import { type Content, contentOf, likelyContentOf, unknownContent } from "./content.ts";
import { isHostBitcode } from "./host-bitcode.ts";
import { Budget, LimitError, LIMITS } from "./limits.ts";
import { targetNamer } from "./targets.ts";

const CONTAINERS: readonly Container[] = [
  objectFile,
  archive,
  offloadBinary,
  syclbin,
  binaryBundle,
  compressedBundle,
  textBundle,
  zstdFrame,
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

/** A table inside a container has no files beside it, and does not count. */
export function tablesIn({ pieces, files }: Unpacked): Table[] {
  const tables = pieces.flatMap(({ content, container, file }) => (content === "table" && !container ? file : []));
  return tablesAmong(tables, files);
}

/** A file that has been unpacked already. An unrelated one of a folder needs no reject. */
export interface UnpackedFile extends InputFile {
  readonly pieces: readonly Omit<Piece, "file">[];
  readonly rejects: readonly Omit<Reject, "file">[];
}

/** A file with such a name is expected to hold code, even where damage has left it unrecognisable. */
export const CODE_NAME = /\.(?:o|obj|a|lib|so|dll|bc|ll|spv)$/;

function containerOf(head: Uint8Array): Container | undefined {
  return CONTAINERS.find((container) => container.recognises(head));
}

/** Reads the headers of containers, and then only their device code. */
export function unpack(given: readonly (InputFile | UnpackedFile)[], takesHostCode = false): Unpacked {
  const files: InputFile[] = [];
  const pieces: Piece[] = [];
  const rejects: Reject[] = [];
  const budget = new Budget();
  let hasHostBitcode = false;

  function enter(path: string, depth: number): void {
    budget.spend(path, "files", 1);
    if (depth >= LIMITS.nesting) throw new LimitError(path, "nesting");
  }

  /** Members without device code are passed over, as long as another has some. */
  function piecesIn(outer: Omit<Piece, "content" | "bytes">, bytes: ByteSource, depth: number): Piece[] {
    const { path, file } = outer;
    const head = headOf(bytes);
    const isCompressed = zstdFrame.recognises(head);
    // No compiler leaves a bare zstd file, so in a folder it is somebody's data.
    if (isCompressed && file.isFromFolder && !outer.container) return [];
    // Machine code may be an ELF file or an archive, and is not looked into.
    const container = outer.shipped && !isCompressed ? undefined : containerOf(head);
    if (!container) {
      const guess = depth === 0 && !file.isFromFolder ? likelyContentOf(head) : undefined;
      const content = contentOf(head) ?? (outer.shipped ? "native" : guess);
      if (content || outer.container) budget.spend(path, "files", 1);
      if (!content) return [];
      if (!takesHostCode && (file.isFromFolder || outer.container) && !outer.target && isHostBitcode(head, bytes)) {
        hasHostBitcode = true;
        throw new NoDeviceCode(`${path} is host bitcode.`, { hint: "Open the objects that have the kernels." });
      }
      budget.spend(path, "deviceBytes", bytes.length);
      return [{ ...outer, content, bytes: wholeOf(bytes) }];
    }
    enter(path, depth);
    const found: Piece[][] = [];
    const rejectCount = rejects.length;
    let isCompiled = false;
    const members = container.members(new Fields(path, container.noun, bytes), budget);
    for (const { name, bytes: member, ...labels } of members) {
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
        if (!isFault(error)) throw error;
        if (!(error instanceof NoDeviceCode)) {
          if (!labels.target) throw error;
          rejects.push({ file, kind: "damaged", error, target: labels.target });
        }
      }
      isCompiled ||= labels.target !== undefined && member.length > 0;
    }
    if (found.some(({ length }) => length > 0) || rejects.length > rejectCount) return found.flat();
    if (isCompiled) throw compiledAhead(path);
    throw new NoDeviceCode(`${path} is ${container.noun} that holds no device code.`, {
      hint: "Compile its sources with -fsycl, and without ahead-of-time or host-only options.",
    });
  }

  function take(file: InputFile, bytes: ByteSource, depth: number): void {
    const { path } = file;
    if (isZip(headOf(bytes))) {
      enter(path, depth);
      for (const entry of zipEntries(path, bytes, budget)) addMember(entry, depth + 1);
      return;
    }
    const rejectCount = rejects.length;
    const found = piecesIn({ path, file }, bytes, depth);
    // A table that cannot be read is a damaged file like any other.
    if (found[0]?.content === "table" && !found[0].container) rowsOf({ path, bytes: found[0].bytes });
    for (const piece of found) pieces.push(piece);
    if (found.length === 0 && rejects.length === rejectCount) rejects.push(unrelated(file));
  }

  /** A fault of the whole file takes back all that was found in it. */
  function add(file: InputFile, read: () => void): void {
    files.push(file);
    const before = [files.length, pieces.length, rejects.length];
    try {
      read();
    } catch (error) {
      if (!isFault(error)) throw error;
      [files.length, pieces.length, rejects.length] = before;
      rejects.push({ file, kind: error instanceof NoDeviceCode ? "no-device-code" : "damaged", error });
    }
  }

  function addMember({ path, modified, bytes, open }: ZipEntry, depth: number): void {
    const file = { path, modified, bytes, isFromFolder: true };
    add(file, () => {
      const member = open();
      const head = headOf(member);
      const mayHoldCode = CODE_NAME.test(path) || containerOf(head) !== undefined || contentOf(head) !== undefined;
      if (mayHoldCode) budget.expect(path, "zippedBytes", member.length);
      // The checksum comes last, since by then most of the member has passed through. It explains any other fault.
      try {
        take(file, member, depth);
      } catch (error) {
        if (mayHoldCode && isFault(error)) member.verify();
        throw error;
      }
      if (mayHoldCode) member.verify();
    });
  }

  function adopt(file: UnpackedFile): void {
    for (const piece of file.pieces) pieces.push({ ...piece, file });
    for (const reject of file.rejects) rejects.push({ ...reject, file });
  }

  for (const file of given) add(file, () => ("pieces" in file ? adopt(file) : take(file, buffered(file.bytes), 0)));
  // Host code is split too where there is no other. Only reading tells what IR text is for.
  if (hasHostBitcode && pieces.every(({ content }) => content === "text")) return unpack(given, true);
  const named = targetNamer(pieces);
  return { files, pieces: pieces.map(named), rejects: rejects.map(named) };
}

/** A fault of one file, as opposed to a bug or a limit, which end the opening. */
function isFault(error: unknown): error is InputError {
  return error instanceof InputError && !(error instanceof LimitError);
}

/** Most of a folder is unrelated, and nobody asks what those files look like. */
function unrelated(file: InputFile): Reject {
  return {
    file,
    kind: "unrelated",
    get error() {
      return unknownContent(file.path, headOf(file.bytes));
    },
  };
}
