import { cached } from "../../module/cached.ts";
import type { Module, SymbolId } from "../../module/module.ts";
import { isDiscardable, isIntrinsic, isKernel, symbolNamed } from "../../module/symbols.ts";
import { eachUse } from "../../module/uses.ts";
import { isBuiltin, isInvokeSimd } from "../../split/builtins.ts";
import type { PropertySet, PropertyValue } from "../../split/split.ts";
import { aspectsOf } from "../../split/sycl/aspects.ts";
import { isConstantRead, JOINT_MATRIX, SANITIZER_LIST } from "../../split/sycl/lowering.ts";
import { listText } from "../list-text.ts";
import type { Difference, ImageFiles } from "../opened.ts";
import { describeProperty, hexOf } from "../side-files/describe-property.ts";

/** The readable form of a raw name. */
export type NameOf = (name: string) => string;

interface Context {
  readonly isJoined: boolean;
  readonly nameOf: NameOf;
  /** Takes a phrase for each thing that could not be compared. */
  readonly skipped: Set<string>;
}

/** What one comparison knows of its two images. */
interface ImagePair extends Context {
  readonly lowerings: readonly LoweredPart[];
  /** The name under which a symbol is looked for in the other image. */
  readonly keyOf: (name: string) => string;
}

type LoweredPart = "specialization constants" | "ESIMD" | "invoke_simd" | "joint matrices";

/** The steps that rewrite instructions, which the real tool has done to its image and Splitscope has not. */
function loweringsIn(real: Module, own: Module): LoweredPart[] {
  const has = ({ symbols }: Module, test: (name: string) => boolean): boolean => symbols.some(({ name }) => test(name));
  const isVector = ({ symbols }: Module): boolean => symbols.some(({ attributes }) => attributes.has("VCFunction"));
  const isGone = (name: string): boolean => symbolNamed(real, name) === undefined;
  const done: Record<LoweredPart, boolean> = {
    "specialization constants": own.symbols.some((symbol) => isConstantRead(symbol) && isGone(symbol.name)),
    ESIMD: isVector(real) && !isVector(own),
    invoke_simd: has(real, (name) => originalOf(name, own) !== undefined),
    "joint matrices": has(own, (name) => JOINT_MATRIX.test(name)),
  };
  return (Object.keys(done) as LoweredPart[]).filter((step) => done[step]);
}

const CLONE = /_\d+$/;

/** A clone's name has `_` for each `.` of the helper's. */
const helpersIn = cached(
  ({ symbols }: Module) =>
    new Map(
      symbols.flatMap(({ name, attributes }) =>
        attributes.has("VCStackCall") ? [[name.replaceAll(".", "_"), name]] : [],
      ),
    ),
);

/** The real tool replaces the `invoke_simd` built-in and its helper by clones with a number after the name. */
function originalOf(name: string, own: Module): string | undefined {
  if (!CLONE.test(name) || symbolNamed(own, name) !== undefined) return undefined;
  const stem = name.replace(CLONE, "");
  return isInvokeSimd(stem) ? stem : helpersIn(own).get(stem);
}

/**
 * Compares symbols, their linkage, what each uses and how many instructions it has, and the symbol and property files.
 * What lowering may have changed is left out.
 */
export function compareImage(real: ImageFiles, own: Required<ImageFiles>, context: Context): Difference[] {
  const { isJoined, nameOf, skipped } = context;
  const lowerings = loweringsIn(real.code, own.code);
  for (const step of lowerings) skipped.add(`the bodies in images where the real tool has lowered ${step}`);

  // The numbers that a join gives to clashing local names are an accident of its order.
  const keyOf = (name: string): string => originalOf(name, own.code) ?? (isJoined ? name.replace(/\.\d+$/, "") : name);
  const pair = { ...context, lowerings, keyOf };
  const faults = {
    ...compareCode(real.code, own.code, pair),
    ...(real.symbols && compareLists(real.symbols, own.symbols)),
  };
  const differences = Object.entries(faults).flatMap(([words, symbols]) =>
    symbols.length > 0 ? { message: `${words} ${listText(symbols.map(nameOf))}`, symbols } : [],
  );
  return [...differences, ...(real.properties ? compareProperties(real.properties, own, pair) : [])];
}

/** Raw names, by the words that say how they differ. A list may be empty. */
type Faults = Record<string, readonly string[]>;

function compareCode(real: Module, own: Module, pair: ImagePair): Faults {
  const { lowerings, keyOf, skipped } = pair;
  if (own.symbols.some(({ name }) => SANITIZER_LIST.test(name)))
    skipped.add("the sanitizer's kernel list, which the real tool builds anew, and its properties");
  const isLowered = lowerings.length > 0;
  const [theirs, ours] = [real, own].map(({ symbols }) => {
    const byKey = new Map<string, SymbolId>();
    let unnamed = 0;
    symbols.forEach(({ name, isDefined }, id) => {
      // Reading a module renames and drops intrinsics, and lowering trades one built-in for another.
      const isIgnored = isLowered ? name === "" || (!isDefined && isBuiltin(name)) : !isDefined && isIntrinsic(name);
      if (!isIgnored && (isDefined || !byKey.has(keyOf(name))))
        byKey.set(keyOf(name) || `unnamed symbol ${unnamed++}`, id);
    });
    return byKey;
  });
  const where = (table: Map<string, SymbolId>, test: (id: SymbolId, key: string) => boolean): string[] =>
    Array.from(table).flatMap(([key, id]) => (test(id, key) ? key : []));
  const defines = (module: Module, id?: SymbolId): boolean => id !== undefined && module.symbols[id].isDefined;

  /** Lowering deletes the constants that name a specialization constant, and inlines the helpers of ESIMD code. */
  function mayBeGone(id: SymbolId): boolean {
    const { name, kind, linkage, isDefined } = own.symbols[id];
    if (JOINT_MATRIX.test(name)) return true;
    if (!isDefined) return lowerings.includes("ESIMD") || lowerings.includes("invoke_simd");
    if (lowerings.includes("ESIMD")) return isDiscardable(linkage) && !isKernel(own.symbols[id]);
    return lowerings.includes("specialization constants") && kind === "variable" && isDiscardable(linkage);
  }

  const [theirIntrinsics, ourIntrinsics] = [real, own].map(({ symbols }) =>
    symbols
      .flatMap(({ name }) => (isIntrinsic(name) ? name : []))
      .sort()
      .join(),
  );
  const isUpgraded = theirIntrinsics !== ourIntrinsics;
  if (isUpgraded && !isLowered) skipped.add("the numbers of instructions in images whose intrinsics differ");
  function bodyOf(module: Module, id: SymbolId): string {
    const used = new Set<string>();
    eachUse(module.uses, id, (target) => used.add(keyOf(module.symbols[target].name)));
    const names = [...used].filter((name) => !isIntrinsic(name)).sort();
    return JSON.stringify([isUpgraded || module.symbols[id].instructionCount, names]);
  }
  const differing = (trait: (module: Module, id: SymbolId) => string): string[] =>
    where(ours, (id, key) => {
      const other = theirs.get(key);
      return other !== undefined && defines(own, id) && defines(real, other) && trait(own, id) !== trait(real, other);
    });

  const isMissing = (id: SymbolId, key: string): boolean => !defines(real, theirs.get(key)) && !mayBeGone(id);
  const relinked = differing(({ symbols }, id) => symbols[id].linkage);
  return {
    "only the real image defines": where(theirs, (id, key) => defines(real, id) && !defines(own, ours.get(key))),
    "only Splitscope's defines": where(ours, (id, key) => defines(own, id) && isMissing(id, key)),
    "only the real image declares": where(theirs, (id, key) => !defines(real, id) && !ours.has(key)),
    "only Splitscope's declares": where(ours, (id, key) => !defines(own, id) && !theirs.has(key) && !mayBeGone(id)),
    "the linkage differs for": relinked.filter((name) => !SANITIZER_LIST.test(name)),
    "the code differs in": isLowered ? [] : differing(bodyOf),
  };
}

function compareLists(real: readonly string[], own: readonly string[]): Faults {
  const [theirs, ours] = [new Set(real), new Set(own)];
  const [extra, lacking] = [real.filter((name) => !ours.has(name)), own.filter((name) => !theirs.has(name))];
  if (extra.length + lacking.length > 0)
    return { "only the real symbol file lists": extra, "the real symbol file lacks": lacking };
  const line = [...real, ""].findIndex((name, index) => name !== (own[index] ?? ""));
  if (line < 0) return {};
  return { [`the symbol files are in another order from line ${line + 1}:`]: [real[line] ?? own[line]] };
}

/** By name, since the real tool's order within a set is partly that of a hash table. */
function compareProperties(
  real: readonly PropertySet[],
  own: Required<ImageFiles>,
  { lowerings, keyOf, nameOf, skipped }: ImagePair,
): Difference[] {
  const [theirs, ours] = [real, own.properties].map(
    (sets) =>
      new Map(
        sets.flatMap(({ name: set, values }) =>
          Array.from(values, ([key, value]) => [`${set} ${keyOf(key)}`, { set, key, value }] as const),
        ),
      ),
  );
  const list = own.code.symbols.find(({ name }) => SANITIZER_LIST.test(name));
  const aspectName = (aspect: number): string => aspectsOf(own.code).nameOf(aspect);
  return [...new Map([...theirs, ...ours])].flatMap(([id, { set, key }]) => {
    const values = [theirs, ours].map((side) => side.get(id)?.value);
    const exact = values.map((value) => (value === undefined ? "absent" : valueText(key, value)));
    if (exact[0] === exact[1]) return [];
    if (list && (key === "sanUsed" || key === list.attributes.get("sycl-unique-id"))) return [];
    if (lowerings.length > 0 && set === "SYCL/kernel param opt" && !theirs.has(id)) return [];
    const isLeftToTool =
      set.startsWith("SYCL/specialization constants") ||
      (["compile_target", "specConstsReplacedWithDefault"].includes(key) && !ours.has(id));
    if (isLeftToTool) {
      skipped.add(
        set.includes("specialization") ? "the properties of specialization constants" : `the property ${key}`,
      );
      return [];
    }
    const words = values.map((value) =>
      value === undefined ? "absent" : describeProperty(set, key, value, aspectName),
    );
    const [inReal, inOwn] = words[0] === words[1] ? exact : words;
    const message = `the property [${set}] ${nameOf(key)} is ${inReal} in the real file, and ${inOwn} in Splitscope's`;
    return { message, symbols: [] };
  });
}

function valueText(key: string, value: PropertyValue): string {
  if (typeof value === "number") return String(value);
  const { bits, bytes } = value;
  if (key === "uses-virtual-functions-set") return new TextDecoder().decode(bytes).split(",").sort().join();
  return bits === 0 ? "empty" : `${hexOf(bytes.subarray(0, Math.ceil(bits / 8)))} (${bits} bits)`;
}
