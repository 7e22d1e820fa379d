import { finishedImages, type ShippedFiles } from "../files/finished/finished.ts";
import type { FinishedImages, InputFile, Opened } from "../files/opened.ts";
import { unite } from "../link/union.ts";
import { cached } from "../module/cached.ts";
import type { Module } from "../module/module.ts";
import { UseGraphBuilder } from "../module/uses.ts";
import { shippedImages } from "../size/shipped.ts";
import type { Split } from "../split/split.ts";
import { settingsIdOf } from "../views/choices.ts";
import { type FindShipped, sessionOf } from "../views/session.ts";
import { demand } from "./columns.ts";
import { restoreFacts } from "./facts.ts";
import type { SavedBuild, SavedImage, SavedModule } from "./saved.ts";

/** A name of the user's must not find what every object inherits. */
const tableOf = <Value>(entries: ReadonlyMap<string, Value>): Record<string, Value> =>
  Object.setPrototypeOf(Object.fromEntries(entries), null);

function restoredModule({ index, facts }: SavedModule): Module {
  const uses = new UseGraphBuilder(index.symbols.length);
  demand(index.uses.length === index.symbols.length);
  index.uses.forEach((some, user) => {
    for (const { target, kind, place } of some) {
      demand(target in index.symbols);
      uses.add(user, target, kind, place);
    }
  });
  const tables = { attachments: tableOf(index.attachments), namedMetadata: tableOf(index.namedMetadata) };
  const module = { ...index, ...tables, uses: uses.build(), isSaved: true };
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
export function restoredBuild(build: SavedBuild, sources: readonly InputFile[]): Opened {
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
export function savedShipped({ measured, settings }: SavedBuild): FindShipped {
  if (!measured) return shippedImages;
  const images = measured.map((image) => image && restoredImage(image));
  const sentSplit = cached((opened: Opened) => sessionOf(opened, settings).split);
  return (split, opened) =>
    !split.module.original && contentsOf(split) === contentsOf(sentSplit(opened))
      ? images
      : shippedImages(split, opened);
}
