import { symbolView } from "../module/code.ts";
import { FLOAT_BITS, isFloatKind } from "../module/floats.ts";
import type { Module, SymbolId } from "../module/module.ts";
import type { Type } from "../module/view/types.ts";

/** In bits. */
interface Extent {
  readonly size: number;
  readonly alignment: number;
}

const DEFAULT_LAYOUT = "p:64:64-i8:8-i16:16-i32:32-i64:32";

const roundUp = (bits: number, alignment: number): number => Math.ceil(bits / alignment) * alignment;
const nextPowerOfTwo = (bits: number): number => Math.max(8, 2 ** Math.ceil(Math.log2(bits)));

/** `DataLayout::getTypeAllocSize` of a variable, in bytes. */
export function variableSize(module: Module, variable: SymbolId): number {
  const entries = `${DEFAULT_LAYOUT}-${module.dataLayout}`.split("-").map((entry) => entry.split(":"));
  const rules = new Map(entries.map(([name, ...bits]) => [name === "p" ? "p0" : name, bits.map(Number)]));
  const widths = [...rules.keys()].flatMap((name) => (/^i\d/.test(name) ? Number(name.slice(1)) : []));
  const known = new Map<Type, Extent>();

  function extentOf(type: Type): Extent {
    // Only a struct that holds itself, which LLVM rejects, reads the first of these.
    if (!known.has(type)) known.set(type, sized("i", 0)).set(type, measured(type));
    return known.get(type)!;
  }

  function measured({ kind, parts, size: count, isMarked }: Type): Extent {
    if (kind === "struct" || kind === "opaque") {
      let [size, alignment] = [0, 8];
      for (const field of parts.map(extentOf)) {
        const own = isMarked ? 8 : field.alignment;
        size = roundUp(size, own) + roundUp(field.size, field.alignment);
        alignment = Math.max(alignment, own);
      }
      return { size: roundUp(size, alignment), alignment };
    }
    if (kind === "array" || kind === "vector") {
      const { size, alignment } = extentOf(parts[0]);
      return kind === "array" ? { size: count * roundUp(size, alignment), alignment } : sized("v", count * size);
    }
    if (kind === "pointer") {
      const [size, alignment] = rules.get(`p${count}`) ?? rules.get("p0")!;
      return { size, alignment };
    }
    if (kind !== "integer" && kind !== "byte") return sized("f", isFloatKind(kind) ? FLOAT_BITS[kind] : 128);
    // An integer has the alignment of the next width that the layout lists, or else of the largest.
    return { ...sized("i", Math.min(...widths.filter((width) => width >= count), Math.max(...widths))), size: count };
  }

  function sized(letter: string, size: number): Extent {
    return { size, alignment: rules.get(letter + size)?.[0] ?? nextPowerOfTwo(size) };
  }

  const type = symbolView(module, variable)?.type;
  const { size, alignment } = type ? extentOf(type) : sized("i", 0);
  return roundUp(size, alignment) / 8;
}
