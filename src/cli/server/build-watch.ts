// Tells one build in the server's files from the next. It looks only when asked, so it costs nothing without a page.

import { createHash } from "node:crypto";
import { isReport, readModule } from "../../../core/files/inputs/content.ts";
import { CODE_NAME, type Piece, unpack } from "../../../core/files/inputs/unpack.ts";
import type { InputFile } from "../../../core/files/opened.ts";
import { unlessRefused } from "../../../core/module/input-error.ts";

/** A build has settled when its device code has stayed as it is for this long. */
const QUIET_MS = 1500;
/** Tools remove a file before they write it again, and a compile takes its time. */
const QUIET_AFTER_LOSS_MS = 20_000;
/** Looking takes at most this part of the time, however large the folder is. */
const BUSY_SHARE = 0.1;

/** A file that is shorter may not show yet what it will be. */
const HEADER_BYTES = 64;

/** One state of one file. */
interface Seen {
  readonly stamp: string;
  /** Of its device code. Empty if it has none, so that logs and host code do not count. */
  readonly digest: string;
  /** Found out only once the build is quiet. What a build that was served had wrong is not waited for. */
  isWhole?: boolean;
  readonly file: InputFile;
}

function isReadable({ path, bytes, content }: Piece): boolean {
  return content === "table" || content === "native" || !!unlessRefused(() => readModule(path, bytes, content));
}

function contentsOf(file: InputFile): { pieces: readonly Piece[]; isDamaged: boolean } {
  const unpacked = unlessRefused(() => unpack([file]));
  const isBegun = !file.isFromFolder || (CODE_NAME.test(file.path) && file.bytes.length < HEADER_BYTES);
  const isFault = (kind: string): boolean => kind === "damaged" || (kind === "unrelated" && isBegun);
  return { pieces: unpacked?.pieces ?? [], isDamaged: !unpacked || unpacked.rejects.some(({ kind }) => isFault(kind)) };
}

function look(file: InputFile, stamp: string): Seen {
  if (!file.isFromFolder && isReport(file)) return { file, stamp, digest: stamp, isWhole: true };
  const { pieces, isDamaged } = contentsOf(file);
  const hash = createHash("sha256");
  for (const { path, bytes } of pieces) hash.update(path).update(bytes);
  if (isDamaged) return { file, stamp, digest: hash.update(stamp).digest("hex"), isWhole: false };
  return { file, stamp, digest: pieces.length > 0 ? hash.digest("hex") : "" };
}

export class BuildWatch {
  /** By path. */
  private seen = new Map<string, Seen>();
  private served: readonly string[] = [];
  private id = "";
  private changedAt = 0;
  private lookedAt = 0;
  private nextLook = 0;

  constructor(
    private readonly list: () => readonly InputFile[],
    private readonly now = (): number => performance.now(),
  ) {}

  /** The files as they are, and the id of the build in them. Equal device code has equal ids. */
  serve(): { files: readonly InputFile[]; id: string } {
    const files = this.list();
    this.update(files);
    for (const seen of this.seen.values()) seen.isWhole = true;
    this.served = this.withCode().map(({ file }) => file.path);
    return { files, id: this.id };
  }

  /** The id of the latest build. Empty while it is being written, or if none of it is there. */
  settled(): string {
    const start = this.now();
    if (start >= this.nextLook) {
      this.update(unlessRefused(this.list) ?? []);
      this.lookedAt = start;
      this.nextLook = start + (this.now() - start) / BUSY_SHARE;
    }
    const code = this.withCode();
    const hasLoss = this.served.some((path) => !this.seen.get(path)?.digest);
    if (code.length === 0 || this.lookedAt < this.changedAt + (hasLoss ? QUIET_AFTER_LOSS_MS : QUIET_MS)) return "";
    return code.every((seen) => (seen.isWhole ??= contentsOf(seen.file).pieces.every(isReadable))) ? this.id : "";
  }

  private withCode(): Seen[] {
    return [...this.seen.values()].filter(({ digest }) => digest !== "");
  }

  private update(files: readonly InputFile[]): void {
    const before = this.seen;
    this.seen = new Map(
      files.map((file) => {
        const [known, stamp] = [before.get(file.path), `${file.bytes.length} ${file.modified}`];
        return [file.path, known?.stamp === stamp ? known : look(file, stamp)];
      }),
    );
    const digests = this.withCode().map(({ digest }) => digest);
    const id = createHash("sha256").update(digests.join()).digest("hex");
    if (id !== this.id) [this.id, this.changedAt] = [id, this.now()];
  }
}
