import { symbolView } from "../../module/code.ts";
import { type Module, type SymbolId } from "../../module/module.ts";
import { symbolNamed } from "../../module/symbols.ts";
import { eachUse, UseKind, usersOf } from "../../module/uses.ts";
import { elementsOf } from "../../module/view/queries.ts";

/** The kernels that `llvm.used` lists without a cast, with the number of other uses that each has. */
export function bareUsedKernels(module: Module): { kernel: SymbolId; otherUses: number }[] {
  const list = symbolNamed(module, "llvm.used");
  if (list === undefined) return [];
  const elements = elementsOf(symbolView(module, list));
  const kernels = (module.lists.get(list) ?? [])
    .flatMap((mentioned, index) => (elements[index]?.kind === "symbol" ? mentioned : []))
    .filter((symbol) => module.symbols[symbol]?.convention === "spir_kernel");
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
