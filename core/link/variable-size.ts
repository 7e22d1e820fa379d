import { concatBytes } from "../module/bytes.ts";
import type { Module, SymbolId } from "../module/module.ts";
import { textFormat } from "../text/format.ts";
import type { TextModule } from "../text/read/text-module.ts";
import { Lexer } from "../text/syntax/lexer.ts";
import { addressSpaceText, readType } from "../text/syntax/types.ts";

/** In bits. */
interface Extent {
  readonly size: number;
  readonly alignment: number;
}

const DEFAULT_LAYOUT = "p:64:64-i8:8-i16:16-i32:32-i64:32";
const FLOAT_BITS: Readonly<Record<string, number>> = { half: 16, bfloat: 16, float: 32, double: 64, x86_fp80: 80 };

const roundUp = (bits: number, alignment: number): number => Math.ceil(bits / alignment) * alignment;
const nextPowerOfTwo = (bits: number): number => Math.max(8, 2 ** Math.ceil(Math.log2(bits)));

/**
 * `DataLayout::getTypeAllocSize` of a variable, in bytes. A link rarely asks, so this reads the type from an image that
 * only declares the variable, as text, whatever the module's format.
 */
export function variableSize(module: Module, variable: SymbolId): number {
  const part = { module, symbols: Uint32Array.of(variable), edits: [{ declare: true }], namedMetadata: new Map() };
  const image = module.format.read(module.name, module.format.write({ parts: [part], prunesDebugInfo: true }).bytes);
  const { source, dataLayout } = textFormat.read(module.name, concatBytes([...image.print()])) as TextModule;
  const entries = `${DEFAULT_LAYOUT}-${dataLayout}`.split("-").map((entry) => entry.split(":"));
  const rules = new Map(entries.map(([name, ...bits]) => [name === "p" ? "p0" : name, bits.map(Number)]));
  const widths = [...rules.keys()].flatMap((name) => (/^i\d/.test(name) ? Number(name.slice(1)) : []));
  const named = new Map<string, Extent>();

  function extentAt(lexer: Lexer): Extent {
    const type = readType(lexer, {
      named: (name) => `%${source.entities.at(name)}`,
      pointer: (_, space) => `ptr${addressSpaceText(space)}`,
      layout: dataLayout,
    });
    return next(type.replaceAll(" addrspace", "").match(/<\{|\}>|[[\]{}<>]|[%\w()]+/g) ?? []);
  }

  /** Takes one type off the front of the words. */
  function next(words: string[]): Extent {
    const word = words.shift() ?? "";
    if (word === "{" || word === "<{") {
      let [size, alignment] = [0, 8];
      while (words.length > 0 && !words[0].startsWith("}")) {
        const field = next(words);
        const own = word === "{" ? field.alignment : 8;
        size = roundUp(size, own) + roundUp(field.size, field.alignment);
        alignment = Math.max(alignment, own);
      }
      words.shift();
      return { size: roundUp(size, alignment), alignment };
    }
    if (word === "[" || word === "<") {
      const count = Number(words.splice(0, 2)[0]);
      const { size, alignment } = next(words);
      words.shift();
      return word === "[" ? { size: count * roundUp(size, alignment), alignment } : sized("v", count * size);
    }
    if (word.startsWith("%")) {
      if (named.has(word)) return named.get(word)!;
      // Only a struct that holds itself, which LLVM rejects, reads this.
      named.set(word, sized("i", 0));
      const body = new Lexer(source, source.entities.body(Number(word.slice(1))).start).ahead();
      if (body.word !== "opaque") named.set(word, extentAt(body));
      return named.get(word)!;
    }
    if (word.startsWith("ptr")) {
      const [size, alignment] = rules.get(`p${/\d+/.exec(word)?.[0] ?? 0}`) ?? rules.get("p0")!;
      return { size, alignment };
    }
    if (!/^i\d/.test(word)) return sized("f", FLOAT_BITS[word] ?? 128);
    // An integer has the alignment of the next width that the layout lists, or else of the largest.
    const size = Number(word.slice(1));
    return { ...sized("i", Math.min(...widths.filter((width) => width >= size), Math.max(...widths))), size };
  }

  function sized(letter: string, size: number): Extent {
    return { size, alignment: rules.get(letter + size)?.[0] ?? nextPowerOfTwo(size) };
  }

  const { size, alignment } = extentAt(new Lexer(source, source.layouts[0].type.start));
  return roundUp(size, alignment) / 8;
}
