import {
  accessSync,
  constants,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  unlinkSync,
} from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { InputError } from "../../../core/module/input-error.ts";

const identityOf = (file: Stats | undefined): string | undefined => file && `${file.dev}:${file.ino}`;
/** A folder among the inputs may hold a link that loops, or that leads where we may not look. */
function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/**
 * Puts a set of files into one folder, all or none. The last of them is the table. It, and any file whose name is
 * taken, is drafted in a hidden folder and moved at the end. The others are written in place, which spares a
 * first split thousands of renames.
 */
export class Replacement {
  private readonly folder: string;
  private readonly hidden: string;
  /** The paths that name a file already. */
  private readonly taken = new Set<string>();
  /** Those to move, with the table last. */
  private readonly drafted: ReadonlySet<string>;
  private readonly moves: [from: string, to: string][] = [];
  private isCommitted = false;

  constructor(
    private readonly paths: readonly string[],
    inputs: readonly string[],
  ) {
    const table = paths.at(-1)!;
    if (/^-?$|[\\/]$/.test(table))
      throw new InputError(`Cannot write "${table}": it is not a file's name.`, { hint: "Name a file to write." });
    this.folder = dirname(table);
    this.hidden = join(this.folder, `.splitscope-${process.pid}`);
    // Some file systems ignore case.
    const present = new Set(
      statOf(this.folder)?.isDirectory() ? readdirSync(this.folder).map((name) => name.toLowerCase()) : [],
    );
    const likely = present.size > 0 ? paths.filter((path) => present.has(basename(path).toLowerCase())) : [];
    const kept = new Set(likely.length > 0 ? inputs.map((path) => identityOf(statOf(path))) : []);
    for (const path of likely) {
      const file = statOf(path);
      const hint = "Give -o another name or folder.";
      if (file && !file.isFile()) throw new InputError(`Cannot write ${path}: it is not a plain file.`, { hint });
      if (file && kept.has(identityOf(file)))
        throw new InputError(`${path} is an input, and would be overwritten.`, { hint });
      if (file) this.taken.add(path);
    }
    this.drafted = new Set([...likely, table]);
    mkdirSync(this.folder, { recursive: true });
    accessSync(this.folder, constants.W_OK);
    mkdirSync(this.hidden, { recursive: true });
  }

  /** Where to write the file's content. */
  draftOf(path: string): string {
    return this.drafted.has(path) ? `${this.hidden}${sep}new-${basename(path)}` : path;
  }

  /** The earlier table leaves first and the new one comes last, so no table ever names the other split's images. */
  commit(): void {
    for (const path of [...this.taken].reverse()) this.move(path, `${this.hidden}${sep}${this.moves.length}`);
    for (const path of this.drafted) this.move(this.draftOf(path), path);
    this.isCommitted = true;
  }

  /** Deletes the earlier files, or without a commit the new ones. */
  close(): void {
    if (!this.isCommitted) {
      for (const [from, to] of this.moves.reverse()) renameSync(to, from);
      for (const path of this.paths) if (!this.drafted.has(path)) rmSync(path, { force: true });
    } else for (const [, to] of this.moves.slice(0, this.taken.size)) unlinkSync(to);
    rmSync(this.hidden, { recursive: true });
  }

  private move(from: string, to: string): void {
    renameSync(from, to);
    this.moves.push([from, to]);
  }
}
