import type { Union } from "../link/union.ts";
import type { Module } from "../module/module.ts";
import type { FinishedSplit, PropertySet } from "../split/split.ts";
import type { Bfloat16Libraries } from "../split/sycl/library-images.ts";
import type { ByteSource } from "./containers/byte-source.ts";

/** A file as the user gave it. Those of a folder have the folder in their path. */
export interface InputFile {
  readonly path: string;
  /** A Uint8Array, or a way to read ranges. Of a container, only the headers and the device code are read. */
  readonly bytes: ByteSource;
  /** It came with a folder and was not picked by itself, so it is skipped if it holds no device code. */
  readonly isFromFolder?: boolean;
  /** The name of the folder that the user gave, which its path need not tell. */
  readonly folder?: string;
  /** When it was last written, in milliseconds. It tells a folder's latest build from what earlier ones left. */
  readonly modified?: number;
}

export interface OpenChoices {
  /** One of `Opened.targets`. The first is the default. */
  readonly target?: string;
  /** One of `Opened.programs`, or some of its path: `app`, `Debug/app` or `Debug`. The default is the largest, as last built. */
  readonly program?: string;
  /** What was taken from another build. Its counterparts in this one, where there are any, become the defaults. */
  readonly like?: { readonly program: string; readonly target: string };
  /** Split each input on its own, as ThinLTO and `-fno-sycl-rdc` do, instead of linking them. */
  readonly separately?: boolean;
}

/** One finished image, with what a table's side files or a program's descriptor say of it. */
export interface ImageFiles {
  readonly code: Module;
  readonly symbols?: readonly string[];
  readonly properties?: readonly PropertySet[];
}

/** Images that a real tool made. They are there to look at, and no setting changes them. */
export interface FinishedImages extends FinishedSplit {
  readonly source: "table" | "shipped";
  /** The table or the program, as the user named it. */
  readonly path: string;
  /** As `InputFile.modified`. */
  readonly modified?: number;
  /** One for each of `images`. */
  readonly files: readonly ImageFiles[];
}

/** How finished images compare with Splitscope's own. */
export interface Check {
  /** None if the real images equal Splitscope's in all that was compared. */
  readonly differences: readonly Difference[];
  /** Sentences on what was compared, and what was not. */
  readonly scope: readonly string[];
  /** What explains the differences. */
  readonly advice: readonly string[];
}

export interface Difference {
  readonly message: string;
  /** Raw names. */
  readonly symbols: readonly string[];
}

/** What the user's files turned out to hold: one module, linked if need be; several, each split alone; or only images. */
export type Opened = OpenedFiles &
  (
    | { readonly kind: "module" }
    | ({ readonly kind: "separate" } & Union)
    | { readonly kind: "finished"; readonly finished: FinishedImages }
  );

interface OpenedFiles {
  /** The name of a folder, or for example `main.o and 3 more`. */
  readonly title: string;
  /** Sentences to show once: what was picked, skipped or missing. */
  readonly notes: readonly string[];
  /** The targets that the files hold code for. With more than one, offer the choice. */
  readonly targets: readonly string[];
  readonly target: string;
  /** The programs and libraries that a folder holds, one for each configuration. With more than one, offer the choice. */
  readonly programs: readonly string[];
  readonly program: string;
  /** How many inputs hold the user's IR. With more than one, offer to split them separately. */
  readonly inputCount: number;
  /** The paths of the files whose IR is split. */
  readonly taken: readonly string[];
  /** The C++ files among those that were opened, from which lines are quoted. */
  readonly sources: readonly InputFile[];
  /** The module of every split of these files. Where there are several, it unites their symbols by name. */
  readonly module: Module;
  /** They are not linked in, but become images of their own. */
  readonly bfloat16Libraries?: Bfloat16Libraries;
  /** Beside IR, `checkImages` says whether they equal Splitscope's own. */
  readonly finished?: FinishedImages;
  /** Some of the IR was compiled after those were made. */
  readonly isFinishedOlder?: boolean;
  /** Of a saved report: what its sender's check of those gave, and the id of the settings for which that holds. */
  readonly checked?: { readonly settingsId: string; readonly check: Check };
}
