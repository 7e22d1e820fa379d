import type { Settings } from "../settings.ts";
import type { Category, Image, Split } from "../split.ts";
import { hasEsimdMark } from "../sycl/traits.ts";
import { CutImage } from "./image.ts";
import type { Recipe } from "./recipe.ts";

/** What a tool has to say, asked once its images are made. */
type Verdict = Partial<Pick<Split, "refusal" | "dropped" | "isEsimd" | "warnings" | "hazards">>;

/** Follows a recipe for each category. */
export function assemble(
  settings: Settings,
  categories: readonly Category[],
  recipe: Recipe,
  verdict: (images: readonly Image[]) => Verdict,
): Split {
  const images = categories.flatMap((_, category) =>
    recipe.cut(category).map((cut) => new CutImage(recipe, category, cut)),
  );
  const { module, whole } = recipe.engine;
  return {
    module,
    settings,
    categories,
    images,
    isEsimd: (symbol) => hasEsimdMark(module, symbol),
    possibleCalls: (caller) =>
      whole.program.symbols[caller].indirectCalls.flatMap(({ signature, place, isInvoke }) => {
        const callees = recipe.candidates?.(signature, caller, isInvoke);
        return callees ? { place, callees } : [];
      }),
    warnings: () => [],
    hazards: () => [],
    ...verdict(images),
  };
}
