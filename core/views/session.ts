import { withEdits } from "../explain/compare/edited-module.ts";
import { type Change, editsOf, isOn, NO_WHAT_IF, type WhatIf } from "../explain/compare/what-if.ts";
import { imageTags, imageTitle } from "../explain/keys.ts";
import { type Opened, splitOf } from "../files/open.ts";
import { InputError } from "../module/input-error.ts";
import type { Module, SymbolId } from "../module/module.ts";
import { recent } from "../module/recent.ts";
import { namesOf } from "../names/names.ts";
import { imageSwatch } from "../overview/colouring.ts";
import { shippedImages } from "../size/shipped.ts";
import { categorizerOf } from "../split/category-rules.ts";
import type { Settings } from "../split/settings.ts";
import type { ShippedImage, Split } from "../split/split.ts";
import { faultOf, type PageSettings, type SplitId, splitIdOf, type SplitRequest } from "./choices.ts";

/** What the page needs to show and select a symbol. */
export interface SymbolRef {
  readonly id: SymbolId;
  /** Short and demangled. */
  readonly label: string;
  /** Shown dimmed before the label, with its `::`; often empty. */
  readonly scope: string;
}

/** What the page needs to show and select an image. */
export interface ImageRef {
  readonly splitId: SplitId;
  /** Into `Split.images`. */
  readonly index: number;
  /** The number in its file's name. */
  readonly category: number;
  /** The same, with `e` for an ESIMD half, as in the graph. */
  readonly chip: string;
  /** That of its category or, where colours stand for families, of its only family. Grey if absent. */
  readonly hue?: number;
  /** Its source file, kernel or category. */
  readonly title: string;
  /** What else sets it apart, such as `fp64` or `ESIMD`. */
  readonly tags: readonly string[];
}

/** The opened code under the choices on the screen. Every query is a plain function of one. */
export interface Session {
  readonly splitId: SplitId;
  readonly opened: Opened;
  readonly request: SplitRequest;
  /** Those on the screen. Finished images do not follow them, but are checked against them. */
  readonly settings: Settings;
  /** With the what-if applied. */
  readonly split: Split;
  /** Without the what-if: what the downloads hold. */
  readonly realSplit: Split;
  /** That of `split`. A what-if keeps the ids of symbols. */
  readonly module: Module;
  /** The same code and what-if under other settings. Recent splits are kept. */
  splitWith(changes: Partial<PageSettings>): Split;
  /** With one more change in the what-if. Undefined unless there is one module to change. */
  splitAfter(change: Change): Split | undefined;
  readonly symbolRef: (symbol: SymbolId) => SymbolRef;
  readonly imageRef: (image: number) => ImageRef;
}

/** Enough for every mode of two tools, which is what Compare looks at. */
const SPLITS_KEPT = 12;

function coreSettings({ rules = [], ...settings }: PageSettings): Settings {
  return { categorize: categorizerOf(rules.filter((rule) => rule.text && !faultOf(rule))), ...settings };
}

/** Refuses finished images, and inputs that are split each on its own. */
export function throwUnlessOneModule({ kind }: Opened, message: string): void {
  if (kind === "module") return;
  throw new InputError(message, {
    hint: "Open the input that these images were made from, and link the inputs rather than splitting each on its own.",
  });
}

function variantOf(opened: Opened, whatIf: WhatIf): Opened {
  throwUnlessOneModule(opened, "A what-if needs one module to change.");
  return { ...opened, module: withEdits(opened.module, editsOf(opened.module, whatIf)) };
}

/** The source of `Split.shipped`. */
export type FindShipped = (split: Split, opened: Opened) => (ShippedImage | undefined)[] | undefined;

/** For a caller that asks about one split. Its settings may have a `categorize` of their own. */
export function sessionOf(opened: Opened, settings: Settings, findShipped?: FindShipped): Session {
  return sessionsOf(opened, false, "", findShipped)({ settings, whatIf: NO_WHAT_IF });
}

/** Gives the session for any choices about these files. */
export function sessionsOf(
  opened: Opened,
  showsFinished = false,
  filesKey = "",
  findShipped: FindShipped = shippedImages,
): (request: SplitRequest) => Session {
  const finished = showsFinished && opened.finished;
  const shown: Opened = finished ? { ...opened, kind: "finished", finished, module: finished.module } : opened;
  const [variants, splits] = [recent<Opened>(2), recent<Split>(SPLITS_KEPT)];

  function splitFor(request: SplitRequest): Split {
    const { settings, whatIf } = request;
    const id = splitIdOf(filesKey, request);
    return splits(id, () => {
      const variant = isOn(whatIf) ? variants(whatIf, () => variantOf(shown, whatIf)) : shown;
      const split: Split = {
        ...splitOf(variant, coreSettings(settings)),
        id,
        real: isOn(whatIf) ? splitFor({ settings, whatIf: NO_WHAT_IF }) : undefined,
        shipped: () => findShipped(split, variant),
      };
      return split;
    });
  }

  return (request) => {
    const split = splitFor(request);
    const splitId = split.id!;
    return {
      splitId,
      opened,
      request,
      settings: split.kind === "own" ? split.settings : coreSettings(request.settings),
      split,
      module: split.module,
      get realSplit() {
        return splitFor({ ...request, whatIf: NO_WHAT_IF });
      },
      splitWith: (changes) => splitFor({ ...request, settings: { ...request.settings, ...changes } }),
      splitAfter: (change) =>
        shown.kind === "module" ? splitFor({ ...request, whatIf: [...request.whatIf, change] }) : undefined,
      symbolRef(id) {
        const { name, scope } = namesOf(split.module).label(id);
        return { id, label: name, scope };
      },
      imageRef(index) {
        const [image, { text: chip, hue }] = [split.images[index], imageSwatch(split, index)];
        return {
          splitId,
          index,
          category: image.category,
          chip,
          hue,
          title: imageTitle(split, image),
          tags: imageTags(split, image),
        };
      },
    };
  };
}
