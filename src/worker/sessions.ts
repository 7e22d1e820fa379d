import { isOn, NO_WHAT_IF, type WhatIf, withWhatIf } from "../../core/explain/compare/what-if.ts";
import { imageTags, imageTitle } from "../../core/explain/keys.ts";
import { type FinishedImages, type Opened, splitOf } from "../../core/files/open.ts";
import { cached } from "../../core/module/cached.ts";
import { InputError } from "../../core/module/input-error.ts";
import { namesOf } from "../../core/names/names.ts";
import { imageSwatch, MOST_IMAGES } from "../../core/overview/colouring.ts";
import { imagesByFamily } from "../../core/overview/families.ts";
import { categorizerOf } from "../../core/split/category-rules.ts";
import type { Settings } from "../../core/split/settings.ts";
import { splitModule } from "../../core/split/split-module.ts";
import type { Split } from "../../core/split/split.ts";
import { faultOf } from "../settings/rules.ts";
import type { PageSettings, Scene } from "../state/choices.ts";
import { recent } from "../state/recent.ts";
import type { Session } from "./session.ts";

/** Enough for every mode of two tools, which is what Compare looks at. */
const SPLITS_KEPT = 12;

function coreSettings({ rules = [], ...settings }: PageSettings): Settings {
  return { ...settings, categorize: categorizerOf(rules.filter((rule) => rule.text && !faultOf(rule))) };
}

function finishedOnly(opened: Opened, finished: FinishedImages): Opened {
  const originOf = (): string => finished.path;
  return { ...opened, module: finished.module, inputs: [], originOf, split: (settings) => ({ ...finished, settings }) };
}

function variantOf(opened: Opened, whatIf: WhatIf): Opened {
  if (opened.inputs[0] !== opened.module) {
    throw new InputError("A what-if needs one module to change.", {
      hint: "Open the input that these images were made from, and link the inputs rather than splitting each on its own.",
    });
  }
  const module = withWhatIf(opened.module, whatIf);
  return { ...opened, module, split: (settings) => splitModule(module, settings) };
}

const familyHues = cached(
  (split: Split) =>
    new Map(imagesByFamily(split).flatMap(({ swatch, images }) => images.map((image) => [image, swatch.hue] as const))),
);

function hueOf(split: Split, image: number): number | undefined {
  return split.images.length <= MOST_IMAGES ? split.images[image].category : familyHues(split).get(image);
}

/** Gives the session for any choices about these files. */
export function sessionsOf(opened: Opened, showsFinished: boolean): (scene: Scene) => Session {
  const shown = showsFinished ? finishedOnly(opened, opened.finished!) : opened;
  const [variants, splits] = [recent<Opened>(2), recent<Split>(SPLITS_KEPT)];

  function splitFor({ settings, whatIf }: Scene): Split {
    const key = [Object.entries(settings).sort(([a], [b]) => a.localeCompare(b)), whatIf];
    return splits(key, () => {
      const variant = isOn(whatIf) ? variants(whatIf, () => variantOf(shown, whatIf)) : shown;
      return splitOf(variant, coreSettings(settings));
    });
  }

  return (scene) => {
    const split = splitFor(scene);
    return {
      opened,
      split,
      module: split.module,
      get realSplit() {
        return splitFor({ ...scene, whatIf: NO_WHAT_IF });
      },
      splitWith: (changes) => splitFor({ ...scene, settings: { ...scene.settings, ...changes } }),
      symbolRef(id) {
        const { name, scope } = namesOf(split.module).label(id);
        return { id, label: name, scope };
      },
      imageRef(index) {
        const image = split.images[index];
        return {
          index,
          category: image.category,
          chip: imageSwatch(split, index).text,
          hue: hueOf(split, index),
          title: imageTitle(split, image),
          tags: imageTags(split, image),
        };
      },
    };
  };
}
