// What a report holds of one build. shape.ts says how it is stored.

import type { ShippedFiles } from "../files/finished/finished.ts";
import type { Check, FinishedImages, Opened } from "../files/opened.ts";
import { isIr } from "../module/code.ts";
import type { Index, Module } from "../module/module.ts";
import { shippedImages } from "../size/shipped.ts";
import { sizesOf } from "../size/sizes.ts";
import { BFLOAT16_KINDS, type Bfloat16Kind } from "../split/sycl/library-images.ts";
import type { Sent, Viewpoint } from "../views/sent.ts";
import type { Session } from "../views/session.ts";
import { checkOf } from "../views/summary.ts";
import { factsOf, type ModuleRole, type SavedFacts } from "./facts.ts";

export interface SavedModule {
  readonly index: Omit<Index, keyof SavedFacts>;
  readonly facts: SavedFacts;
}

export interface SavedImage extends Omit<ShippedFiles, "code"> {
  readonly code: SavedModule;
}

export interface SavedBuild
  extends Omit<Sent, "hasBase">, Pick<Opened, "title" | "notes" | "target" | "inputCount" | "kind"> {
  /** The linked module, or those that are split separately. */
  readonly inputs: readonly SavedModule[];
  /** The facts of their union. The union itself is made again. */
  readonly united?: SavedFacts;
  /** Those that were given, by kind. */
  readonly bfloat16Libraries: ReadonlyMap<Bfloat16Kind, SavedModule>;
  readonly finished?: Pick<FinishedImages, "source" | "path"> & {
    readonly isOlder: boolean;
    readonly images: readonly SavedImage[];
    readonly united: SavedFacts;
  };
  /** Of the finished images, under `settings`. */
  readonly check?: Check;
  /** Beside the images under `settings`, where the sender translated them to get exact sizes. */
  readonly measured?: readonly (SavedImage | undefined)[];
}

function savedModule(module: Module, roles: readonly ModuleRole[]): SavedModule {
  return { index: module, facts: factsOf(module, roles) };
}

function savedImage(files: ShippedFiles): SavedImage {
  return { ...files, code: savedModule(files.code, ["sized"]) };
}

function savedInputs(opened: Opened): Pick<SavedBuild, "inputs" | "united"> {
  const isMatched = opened.finished?.files.every(({ code }) => !isIr(code));
  const roles: ModuleRole[] = ["split", "sized", ...(isMatched ? (["matched with a program"] as const) : [])];
  if (opened.kind === "finished") return { inputs: [] };
  if (opened.kind === "module") return { inputs: [savedModule(opened.module, ["shown", ...roles])] };
  const inputs = opened.members.map(({ module }) => savedModule(module, roles));
  return { inputs, united: factsOf(opened.module, ["shown"]) };
}

/** The opened code under the session's choices, without the code. */
export function savedBuild(session: Session, viewpoint: Viewpoint): SavedBuild {
  const { opened, request, split, realSplit } = session;
  const { title, notes, target, inputCount, kind, finished, bfloat16Libraries: libraries } = opened;
  // The costs then include the functions that the what-if changes.
  sizesOf(split);
  const translated = shippedImages(realSplit, opened) ? undefined : realSplit.shipped?.();
  return {
    ...viewpoint,
    ...request,
    showsFinished: split.kind === "finished",
    title,
    notes,
    target,
    inputCount,
    kind,
    ...savedInputs(opened),
    bfloat16Libraries: new Map(
      BFLOAT16_KINDS.flatMap((name) => (libraries?.[name] ? [[name, savedModule(libraries[name], [])]] : [])),
    ),
    finished: finished && {
      source: finished.source,
      path: finished.path,
      isOlder: opened.isFinishedOlder ?? false,
      images: finished.files.map(savedImage),
      united: factsOf(finished.module, ["shown"]),
    },
    check: finished && kind !== "finished" ? checkOf(session) : undefined,
    measured: translated?.map((image) => image && savedImage(image)),
  };
}
