// What to do about a duplicate, and what that would save in the split as it is.

import { UnitedImage } from "../../files/united-image.ts";
import { cached, cachedByKey } from "../../module/cached.ts";
import { isMutable } from "../../module/fingerprint/fingerprint.ts";
import { gather, groupBy } from "../../module/group-by.ts";
import type { SymbolId } from "../../module/module.ts";
import { sumOf } from "../../module/sum.ts";
import { isKernel, isLocal } from "../../module/symbols.ts";
import { demangle } from "../../names/demangle.ts";
import type { TemplateArgument } from "../../names/facets.ts";
import { namesOf } from "../../names/names.ts";
import { totalOf } from "../../size/bytes.ts";
import { sizesOf } from "../../size/sizes.ts";
import type { Split } from "../../split/split.ts";
import { TOOLS } from "../../split/tools.ts";
import { imageTitle } from "../keys.ts";
import { holds, routesTo } from "../reach.ts";
import { agreeing, code, listOf, say, type Sentence, wordList } from "../words/sentence.ts";
import { namesakesOf, shippedIn } from "./bodies.ts";
import type { Definition, Duplicate } from "./duplicate.ts";
import { duplicatesOf } from "./duplicates.ts";
import { oneCopyOf } from "./inlined.ts";
import { type Fix, outcomeOf } from "./savings.ts";

/** In the order in which several are applied: kernels go first, since they take functions along. */
export const ACTIONS = {
  "merge-kernels": "Merge identical kernels",
  "drop-kernels": "Drop empty kernels",
  "merge-definitions": "Merge identical definitions",
  "make-inline": "Make static definitions inline",
  "remove-need": "Do without a device feature",
  "share-functions": "Share functions between images",
  "pass-tables": "Pass tables as arguments",
  "inline-less": "Inline less",
} as const;

export type Action = keyof typeof ACTIONS;

export interface Remedy {
  /** Absent if nothing in the source would help in this mode, or if it goes with other rows. */
  readonly action?: Action;
  /** One line, for a row of a table. */
  readonly summary: Sentence;
  /** What else there is to know before doing it. May be empty. */
  readonly details: Sentence;
  /** The shipped bytes that go if only this is done, with all that loses its last user. */
  readonly saving: number;
  /** New code takes the place of the old, and its size is a guess. */
  readonly isRough: boolean;
  /** The rows of the kernels that alone use it. Its saving is part of theirs. */
  readonly goesWith: readonly Duplicate[];
}

interface Plan extends Partial<Remedy> {
  readonly summary: Sentence;
  readonly fix?: Fix;
}

/** In bytes of SPIR-V. */
const COSTS = {
  /** `OpFunction`, two or three parameters and `OpFunctionEnd`, and the fixed words of a name and of a linkage. */
  declaration: 80,
  /** `OpFunctionCall`, and a word for each argument. */
  call: 16,
  argument: 4,
  /** The `DebugScope` and `DebugLine` before a call. */
  callLine: 64,
  /** A parameter of a kernel and of its entry point, with its decorations. */
  kernelParameter: 64,
  /** With full debug info, a function that the link takes from another source brings that source's unit and types along. */
  foreignUnit: 1800,
};

/** Its `fix` lets several remedies be tried together. */
export const planOf = cachedByKey((split: Split, row: Duplicate): Plan =>
  isOfKernels(split, row) ? forKernels(split, row) : forOthers(split, row),
);

export function remedyOf(split: Split, row: Duplicate): Remedy {
  const { action, summary, details = [], saving, isRough = false, goesWith = [], fix } = planOf(split, row);
  return { action, summary, details, isRough, goesWith, saving: saving ?? savingOf(split, fix) };
}

const savingOf = cachedByKey((split: Split, fix: Fix | undefined): number =>
  fix ? Math.round(outcomeOf(split, [fix]).saving) : 0,
);

/** A guess that small could as well be a loss. */
function isWorthIt(split: Split, { extraBytes }: Duplicate, fix?: Fix): boolean {
  return savingOf(split, fix) >= Math.max(COSTS.declaration, extraBytes / 5);
}

function isOfKernels({ module }: Split, { kind, symbols }: Duplicate): boolean {
  return kind === "identical" && isKernel(module.symbols[symbols[0]]);
}

/** A set names one definition for each of its members. These are all their copies, under any number and in any image. */
function copiesIn(split: Split, { kind, sets }: Duplicate): (readonly Definition[])[] {
  const { alike, definitionsOf } = shippedIn(split);
  if (kind === "identical") return sets.map(([first]) => alike(first));
  const byFirst = new Map(sets.map(([{ symbol }]) => namesakesOf(split, symbol)).map((all) => [all[0], all]));
  return Array.from(byFirst.values(), (symbols) => symbols.flatMap(definitionsOf));
}

/** Of each set, one stays for each key. */
function keepingOne(sets: readonly (readonly Definition[])[], keyOf: (definition: Definition) => unknown): Fix {
  const groupsBySet = sets.map((set) => gather(set, keyOf).filter(({ length }) => length > 1));
  return (outcome) => {
    for (const groups of groupsBySet)
      for (const left of groups.map((group) => outcome.left(group)))
        for (let at = 1; at < left.length; at++) outcome.remove(left[at]);
  };
}

/** What must keep a copy of its own: an image, or each half of a joined one. */
function holderOf({ images }: Split, { image, place, symbol }: Definition): number {
  const { definitions, secondHalf = [] } = images[image];
  return 2 * image + Number(holds(secondHalf, symbol) && definitions[place + 1] !== symbol);
}

/** The template arguments in which the members differ, if they are of one family. */
export function argumentsOf({ module }: Split, { symbols }: Duplicate): readonly TemplateArgument[] {
  const names = namesOf(module);
  const families = new Set(symbols.map((symbol) => names.family(symbol)));
  return families.size === 1 ? names.templateArguments([...families][0]) : [];
}

function argumentList(some: readonly TemplateArgument[]): Sentence {
  const places = some.flatMap(({ places }) => places).sort((a, b) => a - b);
  const own = say`${agreeing(places.length, "argument", "arguments")} ${listOf(places, (place) => `${place + 1}`, 8)}`;
  const ofWrappers = some.filter(({ places }) => places.length === 0).map(({ name }) => say`(${name})`);
  return wordList(places.length > 0 ? [own, ...ofWrappers] : ofWrappers);
}

const pronounFor = (some: readonly TemplateArgument[]): string =>
  some.length > 1 || some[0].places.length > 1 ? "them" : "it";

/**
 * What dropping the arguments that change nothing would leave: a key for each instance that stays. Undefined if that
 * merges under half of the extra members, whose bodies are then equal by chance.
 */
function withoutIdleArguments(split: Split, row: Duplicate) {
  const all = argumentsOf(split, row);
  const [needed, idle] = [true, false].map((changes) => all.filter(({ changesCode }) => changesCode === changes));
  const names = namesOf(split.module);
  const keyOf = ({ symbol }: Definition): string => needed.map((it) => it.numberFor(names.principal(symbol))).join();
  const merged = sumOf(row.sets, (set) => set.length - new Set(set.map(keyOf)).size);
  return idle.length > 0 && 2 * merged >= row.copies - row.kept ? { needed, idle, keyOf } : undefined;
}

/** Inputs that are split on their own are never linked, so each keeps its own kernels. */
function linkOf({ kind, images }: Split, { image }: Definition): number {
  const own = images[image];
  return kind === "own" && own instanceof UnitedImage
    ? images.findIndex((it) => it instanceof UnitedImage && it.member === own.member)
    : 0;
}

function forKernels(split: Split, row: Duplicate): Plan {
  if (row.isEmpty) {
    return {
      action: "drop-kernels",
      summary: say`${agreeing(row.copies, "This kernel is", "These kernels are")} empty. Put the condition around the launch.`,
      details: say`A kernel is compiled whenever its launch is, so the condition must be an ${code("if constexpr")} in the host's code.`,
      fix: (outcome) => row.sets.flat().forEach((definition) => outcome.remove(definition)),
    };
  }
  const { needed, idle, keyOf } = withoutIdleArguments(split, row) ?? {};
  const fix = keepingOne(copiesIn(split, row), (it) => `${linkOf(split, it)} ${keyOf?.(it)}`);
  return { action: "merge-kernels", ...howToMerge(needed, idle), fix };
}

function howToMerge(needed: readonly TemplateArgument[] = [], idle?: readonly TemplateArgument[]): Plan {
  if (!idle) {
    return {
      summary: say`They compile to the same code. Launch one kernel for each body.`,
      details: say`Put that launch in a function of its own, and call it in place of the others.`,
    };
  }
  const keeps = "The linker then keeps one kernel for each body.";
  if (needed.length === 0) {
    return {
      summary: say`It uses no template argument. Move it to a plain function.`,
      details: say`Move the launch into an ${code("inline")} function that is not a template. ${keeps}`,
    };
  }
  return {
    summary: say`It ignores ${argumentList(idle)}. Move it to a template without ${pronounFor(idle)}.`,
    details: say`Move the launch into a function template of ${argumentList(needed)} alone, which must not be ${code("static")}. ${keeps}`,
  };
}

/** What is left once every identical kernel is merged and every empty one dropped. */
const afterKernels = cached((split: Split) => {
  const rows = duplicatesOf(split).rows.filter((row) => isOfKernels(split, row));
  const fixes = rows.map((row) => planOf(split, row).fix!);
  const gone = new Map<Definition, Definition>();
  outcomeOf(split, fixes, (definition, root) => gone.set(definition, root));
  const rowOf = new Map(rows.flatMap((row) => row.symbols.map((symbol) => [symbol, row])));
  return { gone, rowOf };
});

function goingWithKernels(split: Split, row: Duplicate): Plan | undefined {
  const { gone, rowOf } = afterKernels(split);
  if (gone.size === 0) return undefined;
  const going = row.sets.flatMap((set) => set.filter((it) => gone.has(it)).slice(0, set.length - 1));
  const saving = sumOf(going, ({ bytes }) => totalOf(bytes));
  if (saving < 0.9 * row.extraBytes) return undefined;
  const goesWith = [...new Set(going.flatMap((it) => rowOf.get(gone.get(it)!.symbol) ?? []))];
  const kernels = listOf(goesWith, ({ label }) => label, 2);
  return { summary: say`Merging ${kernels} removes the extra copies too.`, saving, goesWith };
}

function forOthers(split: Split, row: Duplicate): Plan {
  if (row.kind === "inlined") return forInlined(split, row);
  const going = goingWithKernels(split, row);
  if (going) return going;

  const { module } = split;
  const symbol = module.symbols[row.symbols[0]];
  const isPerKernel = split.kind === "own" && split.settings.mode === "kernel";
  const byMode = row.kind === "split" && isPerKernel ? " Splitting per source copies less." : "";
  const isOwn = (id: SymbolId): boolean =>
    !namesOf(module).isLibrary(id) && /^(?!\.|__const\.)./.test(module.symbols[id].name);
  if (!row.symbols.some(isOwn))
    return removingNeed(split, row) ?? { summary: say`It comes from the compiler or its headers.${byMode}` };

  // Within an image, one definition can serve all. Between images the split copies it again.
  const inEachImage = row.kind === "split" ? undefined : keepingOne(copiesIn(split, row), (it) => holderOf(split, it));
  const localSaving = savingOf(split, inEachImage);
  const localPlan = row.kind === "static" ? makingInline : merging;
  const local = inEachImage && localSaving > 0 ? localPlan(split, row, inEachImage) : undefined;
  if (local && 2 * localSaving >= row.extraBytes) return local;
  if (row.kind !== "identical" && !isKernel(symbol) && !isMutable(symbol)) {
    const wider = removingNeed(split, row) ?? (symbol.kind === "function" ? sharing : passing)(split, row);
    if (wider && isWorthIt(split, row, wider.fix) && savingOf(split, wider.fix) > localSaving) return wider;
  }
  const again = row.kind === "split" ? "" : ", so one definition would be copied as often";
  return local ?? { summary: say`Each image needs its own copy${again}.${byMode}` };
}

/** It is a lambda's body, or has a lambda as a template argument, so no other source can name it. */
function isOfLambda(name: string): boolean {
  return /\{lambda|'lambda|\$_\d/.test(demangle(name));
}

function makingInline({ module }: Split, { symbols }: Duplicate, fix: Fix): Plan {
  const { name } = module.symbols[symbols[0]];
  return {
    action: "make-inline",
    summary: name.includes("_GLOBAL__N")
      ? say`Take it out of its unnamed namespace, and make it ${code("inline")}.`
      : isOfLambda(name)
        ? say`Make the function around its lambda ${code("inline")} in place of ${code("static")}.`
        : say`Make it ${code("inline")} in place of ${code("static")}.`,
    details: say`The linker then keeps one definition, and each image that needs it gets one copy.`,
    fix,
  };
}

function merging(split: Split, row: Duplicate, anyOne: Fix): Plan {
  const { idle, keyOf } = withoutIdleArguments(split, row) ?? {};
  return {
    action: "merge-definitions",
    summary: idle
      ? say`It ignores ${argumentList(idle)}. Make it a template without ${pronounFor(idle)}.`
      : say`They have the same contents. Use one of them in place of the others.`,
    details: say`Each image that needs it still gets one copy.`,
    fix: keyOf ? keepingOne(copiesIn(split, row), (it) => `${holderOf(split, it)} ${keyOf(it)}`) : anyOne,
  };
}

/** For copies in images that only a device feature keeps apart. */
function removingNeed(split: Split, { kind, sets }: Duplicate): Plan | undefined {
  if (kind !== "split") return undefined;
  const images = sets[0].map(({ image }) => split.images[image]);
  const restOfKey = ({ image }: Definition): string => {
    const { category, esimd } = split.images[image];
    const { key } = split.categories[category];
    return key.length > 0 ? JSON.stringify([esimd, key.filter(({ id }) => id !== "aspects")]) : `${image}`;
  };
  if (!sets.every((set) => set.every((it) => restOfKey(it) === restOfKey(set[0])))) return undefined;
  const needs = images.flatMap((image) => image.requirements()).filter((need) => need.kind === "aspect");
  const some = gather(needs, ({ label }) => label).filter(({ length }) => length < images.length);
  if (some.length === 0) return undefined;
  return {
    action: "remove-need",
    summary: say`Only some kernels of ${imageTitle(split, images[0])} need ${listOf(some, ([{ label }]) => label)}. Change them to do without ${agreeing(some.length, "it", "these")}.`,
    details: say`Their images then become one, which saves the types and constants that they share as well.`,
    isRough: true,
    fix(outcome) {
      for (const set of sets) outcome.join([...new Set(set.map(({ image }) => image))]);
    },
  };
}

/** The runtime links only images that it compiles itself, and `SYCL_EXTERNAL` needs a link of the inputs. */
function canShare(split: Split): boolean {
  const { unit, isRough } = sizesOf(split);
  if (unit !== "spirv" || (isRough && split.images.every(({ esimd }) => esimd === "none"))) return false;
  if (split.kind === "finished") return true;
  return TOOLS[split.settings.tool].switches.includes("imageDependencies") && !(split.images[0] instanceof UnitedImage);
}

function sharing(split: Split, row: Duplicate): Plan | undefined {
  const { name, linkage, attributes } = split.module.symbols[row.symbols[0]];
  if (!canShare(split) || isOfLambda(name) || row.symbols.some((symbol) => split.isEsimd(symbol))) return undefined;
  const flag = code("-fsycl-allow-device-image-dependencies");
  const isExported = attributes.has("sycl-module-id") && !isLocal(linkage);
  const sets = copiesIn(split, row);
  return {
    action: "share-functions",
    summary: isExported
      ? say`Link with ${flag}, so that images share it.`
      : say`Make it ${code("SYCL_EXTERNAL")} in one source, and link with ${flag}.`,
    details: say`${isExported ? "" : "Leave only a declaration in the header, and instantiate a template in that source. "}The other images then only declare it, and the runtime links them to the one that has it before their first launch.`,
    isRough: true,
    fix(outcome) {
      for (const set of sets) {
        const [first, ...others] = outcome.left(set);
        for (const other of others) outcome.remove(other);
        const importers = new Set(others.map(({ image }) => image).filter((image) => image !== first.image));
        outcome.saving -= importers.size * (COSTS.declaration + 2 * name.length);
      }
    },
  };
}

function passing(split: Split, row: Duplicate): Plan {
  const { module } = split;
  const copies = copiesIn(split, row).flat();
  const kernels = [...routesTo(module, row.symbols).keys()].filter((symbol) => isKernel(module.symbols[symbol]));
  return {
    action: "pass-tables",
    summary: say`Copy it to the device once, and pass it to the kernels.`,
    details: say`No image then holds it, and the compiler can no longer fold its values into the code.`,
    isRough: true,
    fix(outcome) {
      for (const copy of copies) outcome.remove(copy);
      outcome.saving -= COSTS.kernelParameter * outcome.left(kernels.flatMap(shippedIn(split).definitionsOf)).length;
    },
  };
}

function sourceOfImage({ module, images }: Split, image: number): string | undefined {
  return module.symbols[images[image].entryPoints[0]]?.attributes.get("sycl-module-id");
}

function forInlined(split: Split, row: Duplicate): Plan {
  const { alike, definitionsOf } = shippedIn(split);
  const fix: Fix = (outcome) => {
    for (const [callee, some] of groupBy(row.calls, (call) => call.callee)) {
      const images = new Set<number>();
      for (const { caller, bytes, repeats, argumentCount } of some) {
        const call = COSTS.call + COSTS.argument * argumentCount + (bytes.debug > 0 ? COSTS.callLine : 0);
        for (const { image } of outcome.left(alike(definitionsOf(caller)[0]))) {
          outcome.saving += totalOf(bytes) - repeats * call;
          images.add(image);
        }
      }
      outcome.saving -= images.size * (totalOf(oneCopyOf(some)) + COSTS.declaration + 2 * callee.length);
      const sources = Array.from(images, (image) => sourceOfImage(split, image));
      // Line tables have neither types nor linkage names, and a local function stays in its own source.
      if (callee.startsWith("_Z") && !/^_Z(?:N.*?)?L\d|_GLOBAL__N/.test(callee))
        outcome.saving -= COSTS.foreignUnit * sources.filter((source) => source !== sources[0]).length;
    }
  };
  if (!isWorthIt(split, row, fix))
    return { summary: say`Leave it: calls, and a copy in each image, would be about as large.` };
  return {
    action: "inline-less",
    summary: say`Mark it ${code("__attribute__((noinline))")}, and time it: calls may be slower.`,
    details: say`Each image then holds it once. The compiler can no longer specialize it for each caller.`,
    isRough: true,
    fix,
  };
}
