import { type Module, NONE, type SymbolId } from "../../module/module.ts";
import { isDiscardable, isIntrinsic, isKernel, symbolNamed } from "../../module/symbols.ts";
import { eachUse } from "../../module/uses.ts";
import { isBuiltin, isInvokeSimd, readsSpecConstant } from "../../split/builtins.ts";
import type { PropertySet, PropertyValue } from "../../split/split.ts";
import { listOf } from "../list-of.ts";
import type { ImageFiles } from "../opened.ts";
import { hexOf } from "../side-files/describe-property.ts";

/** One way in which a real image is not Splitscope's. */
export interface Mismatch {
  readonly message: string;
  /** Raw names. */
  readonly symbols: readonly string[];
}

export type Lowering = "specialization constants" | "ESIMD" | "invoke_simd";

/** The steps that rewrite instructions, which the real tool has done to its image and Splitscope has not. */
export function loweringsIn(real: Module, own: Module): Lowering[] {
  const has = ({ symbols }: Module, test: (name: string) => boolean): boolean => symbols.some(({ name }) => test(name));
  const isVector = ({ symbols }: Module): boolean => symbols.some(({ attributes }) => attributes.has("VCFunction"));
  const done: Record<Lowering, boolean> = {
    "specialization constants": has(own, readsSpecConstant) && !has(real, readsSpecConstant),
    ESIMD: isVector(real) && !isVector(own),
    invoke_simd: has(real, (name) => isClone(name, own)),
  };
  return (Object.keys(done) as Lowering[]).filter((step) => done[step]);
}

const CLONE = /_\d+$/;

/** The real tool replaces the `invoke_simd` built-in and its helper by clones with a number after the name. */
function isClone(name: string, own: Module): boolean {
  const original = CLONE.test(name) && symbolNamed(own, name) === undefined ? name.replace(CLONE, "") : "";
  return (
    isInvokeSimd(original) || own.symbols[symbolNamed(own, original) ?? NONE]?.attributes.has("VCStackCall") === true
  );
}

/**
 * Compares symbols, their linkage, what each uses and how many instructions it has, and the symbol and property files.
 * What lowering may have changed is left out.
 */
export function compareImage(real: ImageFiles, own: Required<ImageFiles>, isJoined: boolean): Mismatch[] {
  const lowerings = loweringsIn(real.code, own.code);

  // The numbers that a join gives to clashing local names are an accident of its order.
  const keyOf = (name: string): string =>
    isClone(name, own.code) ? name.replace(CLONE, "") : isJoined ? name.replace(/\.\d+$/, "") : name;
  return [
    ...compareCode(real.code, own.code, lowerings, keyOf),
    ...(real.symbols ? compareLists(real.symbols, own.symbols) : []),
    ...(real.properties ? compareProperties(real.properties, own.properties, lowerings, keyOf) : []),
  ];
}

function mismatch(words: string, symbols: readonly string[]): Mismatch[] {
  return symbols.length > 0 ? [{ message: `${words} ${listOf(symbols)}`, symbols }] : [];
}

function compareCode(
  real: Module,
  own: Module,
  lowerings: readonly Lowering[],
  keyOf: (name: string) => string,
): Mismatch[] {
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
    const { kind, linkage, isDefined } = own.symbols[id];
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

  return [
    mismatch(
      "only the real image defines",
      where(theirs, (id, key) => defines(real, id) && !defines(own, ours.get(key))),
    ),
    mismatch(
      "only Splitscope's defines",
      where(ours, (id, key) => defines(own, id) && !defines(real, theirs.get(key)) && !mayBeGone(id)),
    ),
    mismatch(
      "only the real image declares",
      where(theirs, (id, key) => !defines(real, id) && !ours.has(key)),
    ),
    mismatch(
      "only Splitscope's declares",
      where(ours, (id, key) => !defines(own, id) && !theirs.has(key) && !mayBeGone(id)),
    ),
    mismatch(
      "the linkage differs for",
      differing(({ symbols }, id) => symbols[id].linkage),
    ),
    mismatch("the code differs in", isLowered ? [] : differing(bodyOf)),
  ].flat();
}

function compareLists(real: readonly string[], own: readonly string[]): Mismatch[] {
  const [theirs, ours] = [new Set(real), new Set(own)];
  const mismatches = [
    ...mismatch(
      "only the real symbol file lists",
      real.filter((name) => !ours.has(name)),
    ),
    ...mismatch(
      "the real symbol file lacks",
      own.filter((name) => !theirs.has(name)),
    ),
  ];
  if (mismatches.length > 0) return mismatches;
  const line = [...real, ""].findIndex((name, index) => name !== (own[index] ?? ""));
  return mismatch(
    `the symbol files are in another order from line ${line + 1}:`,
    line < 0 ? [] : [real[line] ?? own[line]],
  );
}

/** By name, since the real tool's order within a set is partly that of a hash table. */
function compareProperties(
  real: readonly PropertySet[],
  own: readonly PropertySet[],
  lowerings: readonly Lowering[],
  keyOf: (name: string) => string,
): Mismatch[] {
  const [theirs, ours] = [real, own].map(
    (sets) =>
      new Map<string, string>(
        sets
          .filter(({ name }) => !name.startsWith("SYCL/specialization constants"))
          .flatMap(({ name, values }) =>
            Array.from(values, ([key, value]) => [`[${name}] ${keyOf(key)}`, valueText(key, value)] as const),
          )
          .filter(([key]) => !key.endsWith("] compile_target")),
      ),
  );
  const isInlined = (key: string): boolean =>
    lowerings.length > 0 && key.startsWith("[SYCL/kernel param opt]") && !theirs.has(key);
  return [...new Set([...theirs.keys(), ...ours.keys()])]
    .filter((key) => theirs.get(key) !== ours.get(key) && !isInlined(key))
    .map((key) => ({
      message: `the property ${key} is ${theirs.get(key) ?? "absent"} in the real file, and ${ours.get(key) ?? "absent"} in Splitscope's`,
      symbols: [],
    }));
}

function valueText(key: string, value: PropertyValue): string {
  if (typeof value === "number") return String(value);
  const { bits, bytes } = value;
  if (key === "uses-virtual-functions-set") return new TextDecoder().decode(bytes).split(",").sort().join();
  return bits === 0 ? "empty" : `${hexOf(bytes.subarray(0, Math.ceil(bits / 8)))} (${bits} bits)`;
}
