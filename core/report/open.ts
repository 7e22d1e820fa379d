import { finishedImages, type ShippedFiles } from "../files/finished/finished.ts";
import { isReport } from "../files/inputs/content.ts";
import { unpack } from "../files/inputs/unpack.ts";
import { type OpenChoices, openFiles } from "../files/open.ts";
import type { FinishedImages, InputFile, Opened } from "../files/opened.ts";
import { isSourceFile } from "../files/source-files.ts";
import { unite } from "../link/union.ts";
import { cached } from "../module/cached.ts";
import { InputError, unlessRefused } from "../module/input-error.ts";
import type { Module } from "../module/module.ts";
import { shippedImages } from "../size/shipped.ts";
import type { Split } from "../split/split.ts";
import { settingsIdOf } from "../views/choices.ts";
import type { Sent } from "../views/sent.ts";
import { type FindShipped, sessionOf } from "../views/session.ts";
import { damaged, readBuild, type Side } from "./block.ts";
import { demand } from "./columns.ts";
import { restoreFacts } from "./facts.ts";
import type { SavedBuild, SavedImage, SavedModule } from "./save.ts";

export interface Input {
  readonly opened: Opened;
  readonly findShipped: FindShipped;
  /** Only of a saved report. */
  readonly sent?: Sent;
}

function openReport(file: InputFile, sources: readonly InputFile[], side: Side): Input {
  try {
    const { build, hasBase } = readBuild(file, side);
    const { name, view, selection, trial, settings, whatIf, showsFinished } = build;
    const sent = { name, view, selection, trial, settings, whatIf, showsFinished, hasBase: hasBase && side === "head" };
    return { opened: restoredBuild(build, sources), findShipped: savedShipped(build), sent };
  } catch (error) {
    throw error instanceof InputError ? error : damaged(file.path);
  }
}

/** Opens a saved report, or else the device code in the files. A report in a folder or zip counts only where there is no code. */
export function openCodeOrReport(files: readonly InputFile[], choices: OpenChoices & { side?: Side } = {}): Input {
  const open = (report: InputFile): Input => openReport(report, files.filter(isSourceFile), choices.side ?? "head");
  const named = files.filter((file) => !file.isFromFolder && !isSourceFile(file));
  const report = named.find(isReport);
  if (report && named.length > 1) {
    throw new InputError(`${report.path} is a saved report, which cannot be linked with other files.`, {
      hint: "Open it alone. To compare it with another build, use Second build or splitscope diff.",
    });
  }
  if (report) return open(report);
  try {
    return { opened: openFiles(files, choices), findShipped: shippedImages };
  } catch (error) {
    const found = error instanceof InputError ? unlessRefused(() => unpack(files)) : undefined;
    const reports = found?.pieces.length === 0 ? found.files.filter(isReport) : [];
    if (reports.length === 1) return open(reports[0]);
    throw error;
  }
}

function restoredModule({ index, facts }: SavedModule): Module {
  demand(index.uses.offsets.length === index.symbols.length + 1);
  const module = { ...index, isSaved: true };
  restoreFacts(module, facts);
  return module;
}

function restoredImage(image: SavedImage): ShippedFiles {
  return { ...image, code: restoredModule(image.code) };
}

function restoredFinished({ source, path, images, united }: Required<SavedBuild>["finished"]): FinishedImages {
  const finished = finishedImages(source, path, images.map(restoredImage));
  restoreFacts(finished.module, united);
  return finished;
}

/** `sources` are the recipient's own, from which lines are quoted. */
function restoredBuild(build: SavedBuild, sources: readonly InputFile[]): Opened {
  const { title, notes, target, inputCount, kind, check } = build;
  const finished = build.finished && restoredFinished(build.finished);
  const common = {
    title,
    notes,
    target,
    targets: [target],
    program: title,
    programs: [title],
    inputCount,
    taken: [],
    sources,
    bfloat16Libraries: Object.fromEntries(
      Array.from(build.bfloat16Libraries, ([name, it]) => [name, restoredModule(it)]),
    ),
    finished,
    isFinishedOlder: build.finished?.isOlder,
    checked: check && { check, settingsId: settingsIdOf(build.settings) },
  };
  if (kind === "finished") return { ...common, kind, finished: finished!, module: finished!.module };
  const modules = build.inputs.map(restoredModule);
  demand(modules.length > 0);
  if (kind === "module") return { ...common, kind, module: modules[0] };
  const union = unite(title, modules);
  restoreFacts(union.module, build.united!);
  return { ...common, kind, ...union };
}

const contentsOf = cached(({ images }: Split) =>
  images.map((image) => `${image.definitions.join()} ${image.definitionLinkages?.().join()}`).join("\n"),
);

/** The sizes that the sender measured hold for any split with the same images. */
function savedShipped({ measured, settings }: SavedBuild): FindShipped {
  if (!measured) return shippedImages;
  const images = measured.map((image) => image && restoredImage(image));
  const sentSplit = cached((opened: Opened) => sessionOf(opened, settings).split);
  return (split, opened) =>
    !split.module.original && contentsOf(split) === contentsOf(sentSplit(opened))
      ? images
      : shippedImages(split, opened);
}
