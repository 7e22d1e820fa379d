// Whether two definitions come from different source. Unequal fingerprints do not prove it, since the optimizer
// fits a function to the rest of the source that it is compiled with.

import { symbolView } from "../code.ts";
import type { Module, ModuleSymbol, SymbolId } from "../module.ts";
import { isIntrinsic, isLocal, symbolNamed, withoutNumber } from "../symbols.ts";
import { compareDigests } from "./digest.ts";
import { fingerprintOf, isMutable, ownDigestOf } from "./fingerprint.ts";

export interface Located {
  readonly module: Module;
  readonly id: SymbolId;
}

const symbolAt = ({ module, id }: Located): ModuleSymbol => module.symbols[id];
const nameAt = (it: Located): string => withoutNumber(symbolAt(it).name);
const mentionsOf = ({ module, id }: Located): Located[] =>
  ownDigestOf(module, id).mentions.map((mentioned) => ({ module, id: mentioned }));
const holdTheSame = (a: Located, b: Located): boolean =>
  compareDigests(ownDigestOf(a.module, a.id), ownDigestOf(b.module, b.id)) === 0;

/** False where the optimizer could have made both of one source. */
export function differInSource(first: Located, second: Located): boolean {
  const pairs = new Map([[`${first.id} ${second.id}`, [first, second]]]);
  for (const [a, b] of pairs.values()) {
    if (fingerprintOf(a.module, a.id) === fingerprintOf(b.module, b.id)) continue;
    const both = [a, b].map(symbolAt);
    if (nameAt(a) === nameAt(b) && (both.some(({ isDefined }) => !isDefined) || both.every(isMutable))) continue;
    if (holdTheSame(a, b)) {
      const others = mentionsOf(b);
      mentionsOf(a).forEach((one, place) => pairs.set(`${one.id} ${others[place].id}`, [one, others[place]]));
    } else if (!isOptimizersDoing(a, b) && !isOptimizersDoing(b, a)) return true;
  }
  return false;
}

const calleesOf = (caller: Located): Located[] =>
  mentionsOf(caller).filter((it) => symbolAt(it).kind === "function" && !isIntrinsic(nameAt(it)));

/** They have other optimization levels, or a function that `one` calls is inlined or specialized in `other`. */
function isOptimizersDoing(one: Located, other: Located): boolean {
  const levels = [one, other].flatMap((it) => symbolAt(it).attributes.get("sycl-optlevel") ?? []);
  if (new Set(levels).size > 1) return true;
  const others = new Map(calleesOf(other).map((callee) => [nameAt(callee), callee]));
  return calleesOf(one).some((callee) => {
    const counterpart = others.get(nameAt(callee));
    return counterpart ? isSpecialized(callee, counterpart) : mayBeInlined(callee, one, other);
  });
}

/** A `static` function loses a parameter that is one constant in all calls of its source. SPIR-V has no signatures. */
function isSpecialized(a: Located, b: Located): boolean {
  const [first, second] = [a, b].map((it) => it.module.signatures.get(symbolAt(it).signature));
  return isLocal(symbolAt(a).linkage) && (first === undefined ? !holdTheSame(a, b) : first !== second);
}

function mayBeInlined(callee: Located, caller: Located, other: Located): boolean {
  const { name, isDefined } = symbolAt(callee);
  const there = symbolNamed(other.module, name);
  // An image keeps no trace of a function that it has inlined. Built-ins, whose names start with `__`, never are.
  if (!isDefined && other.module.extension === "spv") return !/^(?:_Z\d+)?__/.test(name);
  if (!isDefined) return there !== undefined && other.module.symbols[there].isDefined;
  const isKept = symbolView(callee.module, callee.id)?.attributes.own.some((it) => it.name === "noinline");
  return !isKept && symbolAt(other).instructionCount >= symbolAt(caller).instructionCount;
}
