import { cached, cachedByKey } from "../../module/cached.ts";
import { symbolFact } from "../../module/facts.ts";
import { attachmentOf } from "../../module/metadata.ts";
import type { Module, SymbolId } from "../../module/module.ts";
import { ranked } from "../../module/ranked.ts";
import { targetsOf } from "../../module/uses.ts";
import { namesOf } from "../../names/names.ts";
import type { Image, Requirement, Split } from "../../split/split.ts";
import { aspectsOf, FP64, VALUE_TYPES } from "../../split/sycl/aspects.ts";
import { requirementsOfSymbol, statedRequirements } from "../../split/sycl/requirements.ts";
import type { ImageId } from "../copies.ts";
import { homesOf, routeFrom, routesTo, writtenFirst } from "../reach.ts";
import { chainIn } from "../why.ts";
import { chainSentence, type Evidence, evidenceIn } from "../words/chain-words.ts";
import { counted, formatCount } from "../words/format.ts";
import { type Quote, instructionAt, sourceText } from "../words/instructions.ts";
import { agreeing, imageList, say, type Sentence, symbolName } from "../words/sentence.ts";
import { sitesIn } from "./sites.ts";

/** Who needs one device feature in a split. */
export interface Demand {
  readonly requirement: Requirement;
  /** Entry points that need it themselves. */
  readonly users: SymbolId[];
  /** Entry points that need it only because something else in their image does. */
  readonly bystanders: SymbolId[];
}

/** Why an entry point or an image needs a feature. */
export interface Need {
  readonly label: string;
  readonly isOwn: boolean;
  readonly verdict: Sentence;
  readonly evidence?: Evidence;
}

/** Where the need for a feature comes from. */
interface Origin {
  readonly symbol: SymbolId;
  readonly instruction?: Quote;
}

/** ESIMD code states this size, which no device is asked for. */
export const ESIMD_SUB_GROUP = "sub-group 1";

/** How many functions are read in search of the instruction. */
const SEARCHED_FUNCTIONS = 200;

const routesToAspect = cachedByKey((module: Module, aspect: number) => {
  const { bySymbol } = aspectsOf(module);
  const users = [...bySymbol.keys()].filter((symbol) => bySymbol.get(symbol)!.includes(aspect));
  return routesTo(module, users);
});

export function requirementLabelled(module: Module, symbol: SymbolId, label: string): Requirement | undefined {
  return requirementsOfSymbol(module, symbol).find((requirement) => requirement.label === label);
}

/** A function of the image that has the requirement. A finished image may state one that its code does not show. */
function carrierIn(module: Module, image: Image, { label }: Requirement): SymbolId | undefined {
  const has = (symbol: SymbolId): boolean => requirementLabelled(module, symbol, label) !== undefined;
  return image.definitions.find(has) ?? image.declarations.find(has);
}

export function needsItself(module: Module, symbol: SymbolId, requirement: Requirement): boolean {
  if (requirementLabelled(module, symbol, requirement.label)) return true;
  return requirement.kind === "aspect" && routesToAspect(module, requirement.values[0]).has(symbol);
}

/** By label. */
export const demandsOf: (split: Split) => ReadonlyMap<string, Demand> = cached((split) => {
  const { module } = split;
  const demands = new Map<string, Demand>();
  // The compiler records fp16 for a kernel that merely copies a half, of which SPIR-V shows nothing. Where kernels were
  // split, such records decided, so only in an unsplit program is a kernel without a use known to be a bystander.
  const isTraceable =
    module.extension !== "spv" || split.images.filter(({ entryPoints }) => entryPoints.length > 0).length === 1;
  for (const image of split.images) {
    const required = image.requirements().filter(({ label }) => label !== ESIMD_SUB_GROUP);
    const traced = required.filter((requirement) => isTraceable && carrierIn(module, image, requirement) !== undefined);
    for (const entryPoint of image.entryPoints) {
      const own = [...requirementsOfSymbol(module, entryPoint), ...required];
      for (const requirement of new Map(own.map((each) => [each.label, each])).values()) {
        const isBystander = traced.includes(requirement) && !needsItself(module, entryPoint, requirement);
        if (!demands.has(requirement.label)) demands.set(requirement.label, { requirement, users: [], bystanders: [] });
        demands.get(requirement.label)![isBystander ? "bystanders" : "users"].push(entryPoint);
      }
    }
  }
  return demands;
});

/** The entry points that cannot run on a device without these features. */
export function stoppedWithout(split: Split, labels: readonly string[]): Pick<Demand, "users" | "bystanders"> {
  const demands = labels.flatMap((label) => demandsOf(split).get(label) ?? []);
  const users = new Set(demands.flatMap((demand) => demand.users));
  const bystanders = new Set(demands.flatMap((demand) => demand.bystanders)).values();
  return { users: [...users], bystanders: [...bystanders].filter((symbol) => !users.has(symbol)) };
}

/** What a function needs of a device: by its own code and, for an entry point, by the other code in its image. */
export function needsOf(split: Split, symbol: SymbolId): Need[] {
  const { module } = split;
  const home = homesOf(split)[symbol];
  const recorded = [...demandsOf(split).values()].flatMap(({ requirement, users, bystanders }): Need[] => {
    const { label } = requirement;
    if (bystanders.includes(symbol)) {
      const verdict = say`It does not use ${label}, but a neighbour in ${imageList(split, [home])} does.`;
      return [{ label, isOwn: false, verdict, evidence: evidenceInImage(split, home, requirement) }];
    }
    if (!needsItself(module, symbol, requirement)) {
      const verdict = say`Its image needs ${label}, but its own code does not show what for.`;
      return users.includes(symbol) ? [{ label, isOwn: false, verdict }] : [];
    }
    const verdict = say`It ${requirement.kind === "aspect" ? "uses" : "asks for"} ${label} itself.`;
    const evidence = requirement.kind === "aspect" ? evidenceOfUse(split, symbol, requirement) : undefined;
    return [{ label, isOwn: true, verdict, evidence }];
  });
  return recordsAspects(module) ? recorded : [...recorded, ...unrecordedDouble(split, symbol)];
}

/** Intel's compiler has recorded aspects since 2023, and gives every kernel `sycl_fixed_targets` in the same pass. */
export const recordsAspects = cached(
  (module: Module) =>
    aspectsOf(module).bySymbol.size > 0 ||
    module.namedMetadata.sycl_aspects !== undefined ||
    module.symbols.some((_, symbol) => attachmentOf(module, symbol, "sycl_fixed_targets")),
);

/** Whether the compiler's marks or the images' properties say what the code needs. */
export function recordsFeatures(split: Split): boolean {
  const isStated = (image: Image): boolean =>
    image.file?.bfloat16Library !== undefined || statedRequirements(split.module, image.properties()) !== undefined;
  return recordsAspects(split.module) || (split.kind === "finished" && split.images.every(isStated));
}

/** What findings cannot tell of this code, if anything. */
export function uncheckedIn(split: Split): string | undefined {
  if (split.module.extension === "bin") return "Machine code is not read, so its calls and copies were not checked.";
  if (split.images.every(({ definitions }) => definitions.length === 0)) return undefined;
  if (recordsFeatures(split)) return undefined;
  return "This code does not record the device features that it uses, such as fp64, so they were not checked.";
}

/** In OpenCL, CUDA or HIP code, the nearest double among the first functions that this one reaches. */
function unrecordedDouble(split: Split, start: SymbolId): Need[] {
  const { module } = split;
  const hasBody = (symbol: SymbolId): boolean =>
    module.symbols[symbol].kind === "function" && module.symbols[symbol].isDefined;
  const reached = new Set([start].filter(hasBody));
  for (const symbol of reached) {
    const instruction = instructionWith(module, symbol, "fp64");
    if (instruction) {
      const evidence = evidenceOfOrigin(split, start, { symbol, instruction }, "a double");
      return [{ label: "fp64", isOwn: true, verdict: say`It uses fp64 itself.`, evidence }];
    }
    for (const used of targetsOf(module.uses, symbol))
      if (reached.size < SEARCHED_FUNCTIONS && hasBody(used)) reached.add(used);
  }
  return [];
}

export function needsOfImage(split: Split, image: ImageId): Need[] {
  const { entryPoints } = split.images[image];
  return split.images[image].requirements().map((requirement) => {
    const { label } = requirement;
    const bystanders = demandsOf(split).get(label)?.bystanders ?? [];
    const idle = bystanders.filter((symbol) => homesOf(split)[symbol] === image).length;
    const verdict = say`It needs ${label}${idle > 0 ? `, which ${formatCount(idle)} of its ${counted(entryPoints.length, "entry point")} ${agreeing(idle, "does", "do")} not use` : ""}.`;
    return { label, isOwn: idle === 0, verdict, evidence: evidenceInImage(split, image, requirement) };
  });
}

/** What brings a requirement into an image: an entry point that uses it, or else a function that is there anyway. */
export function evidenceInImage(split: Split, image: ImageId, requirement: Requirement): Evidence | undefined {
  const { module, images } = split;
  const entryPoints = writtenFirst(module, images[image].entryPoints);
  const user = entryPoints.find((symbol) => needsItself(module, symbol, requirement));
  if (user !== undefined) return evidenceOfUse(split, user, requirement);
  const carrier = carrierIn(module, images[image], requirement);
  const chain = carrier === undefined ? undefined : chainIn(split, image, carrier);
  if (!chain) return undefined;
  return evidenceIn(split, image, chain, say`${chainSentence(module, chain)} That needs ${requirement.label}.`);
}

function evidenceOfUse(split: Split, start: SymbolId, requirement: Requirement): Evidence {
  const { module } = split;
  const { kind, label, values } = requirement;
  const origin = kind === "aspect" ? originOfAspect(module, start, requirement) : { symbol: start };
  const using = module.extension === "spv" ? "has instructions that need" : "is recorded as using";
  const statement = `${kind === "aspect" ? using : "asks for"} ${label}`;
  const type = values[0] === FP64 ? "a double" : "a half";
  return evidenceOfOrigin(split, start, origin, origin.instruction ? type : statement);
}

/** `ending` is what the origin's instruction uses or, without one, what is said of the origin. */
function evidenceOfOrigin(split: Split, start: SymbolId, { symbol, instruction }: Origin, ending: string): Evidence {
  const { module } = split;
  const chain = routeFrom(routesTo(module, [symbol]), start);
  const subject =
    chain.length > 1 ? say`${chainSentence(module, chain).slice(0, -1)}, which` : symbolName(module, start);
  const verb = instruction ? say`${{ kind: "instruction", text: "uses", symbol, place: instruction.place }} ` : "";
  return { ...evidenceIn(split, homesOf(split)[start], chain, say`${subject} ${verb}${ending}.`), instruction };
}

/**
 * Callers inherit their callees' aspects, so the nearest function that has one says little. This finds the nearest
 * instruction of the aspect's type, the user's own before a library's, or else the farthest such function.
 */
function originOfAspect(module: Module, start: SymbolId, { label, values }: Requirement): Origin {
  const routes = routesToAspect(module, values[0]);
  const onTheWay = new Set([start]);
  for (const user of onTheWay) {
    for (const used of targetsOf(module.uses, user)) if (routes.has(used)) onTheWay.add(used);
    // A step through a pointer is in the routes alone.
    onTheWay.add(routes.get(user)?.symbol ?? user);
  }
  const carriers = [...onTheWay].filter((symbol) => !routes.get(symbol));
  const type = VALUE_TYPES.get(label);
  const bodies = carriers.filter((symbol) => type && module.symbols[symbol].isDefined).slice(0, SEARCHED_FUNCTIONS);
  for (const symbol of ranked(bodies, (body) => !namesOf(module).isLibrary(body))) {
    const instruction = instructionWith(module, symbol, label);
    if (instruction) return { symbol, instruction };
  }
  return { symbol: carriers.at(-1)! };
}

/** By feature whose values have a type of their own: the instruction that shows best that a function uses it. */
export const typedUsesIn = symbolFact((module, symbol): ReadonlyMap<string, Pick<Quote, "place" | "source">> => {
  const uses = new Map<string, Pick<Quote, "place" | "source">>();
  for (const label of VALUE_TYPES.keys()) {
    if (recordsAspects(module) && !requirementLabelled(module, symbol, label)) continue;
    const sites = sitesIn(module, symbol, label);
    const best = sites.find(({ chain }) => chain.at(0)?.line) ?? sites.at(0);
    if (best) uses.set(label, { place: best.place, source: sourceText(best.chain) });
  }
  return uses;
});

function instructionWith(module: Module, symbol: SymbolId, feature: string): Quote | undefined {
  const use = typedUsesIn(module, symbol).get(feature);
  const instruction = use && instructionAt(module, symbol, use.place);
  return instruction && { ...instruction, ...use };
}
