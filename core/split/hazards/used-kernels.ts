import type { Module, ModuleSymbol, SymbolId } from "../../module/module.ts";
import { symbolNamed } from "../../module/symbols.ts";
import { eachUse, UseKind, usersOf } from "../../module/uses.ts";

/** The kernels that `llvm.used` lists without a cast, with the number of other uses that each has. */
export function bareUsedKernels(module: Module): { kernel: SymbolId; otherUses: number }[] {
  const list = symbolNamed(module, "llvm.used");
  if (list === undefined) return [];
  const casts = module.code(list).text.match(/cast \([^@]*@("[^"]*"|[\w.$-]+)/g) ?? [];
  const inCasts = new Set(casts.map((cast) => cast.slice(cast.indexOf("@") + 1).replaceAll('"', "")));
  const isBare = ({ name }: ModuleSymbol): boolean =>
    casts.length === 0 || (/^[\w.$-]+$/.test(name) && !inCasts.has(name));
  const kernels = module
    .listElements(list)
    .flat()
    .filter((symbol) => module.symbols[symbol].convention === "spir_kernel" && isBare(module.symbols[symbol]));
  return kernels.map((kernel) => {
    let otherUses = 0;
    eachUse(
      usersOf(module.uses),
      kernel,
      (user, kind) => user !== list && kind !== UseKind.BlockAddress && otherUses++,
    );
    return { kernel, otherUses };
  });
}
