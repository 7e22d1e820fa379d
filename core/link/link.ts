// A link differs from llvm-link's in these ways:
// - A discardable symbol that only metadata mentions is dropped.
// - An alias of a definition that loses to an earlier one names the winner, and gets no internal copy.
// - The losing variable of a `nodeduplicate` comdat gets no private copy.
// - A variable that only a lost comdat defines loses its attachments.
// - An appended module flag loses the symbols that later inputs name in it.

import { concatBytes } from "../module/bytes.ts";
import { formatOf, printed } from "../module/code.ts";
import type { Module, ModuleSymbol } from "../module/module.ts";
import { textFormat } from "../text/format.ts";
import { clashesInLink } from "./clashes.ts";
import { planLink } from "./link-plan.ts";
import type { LinkInput } from "./move.ts";
import { symbolOf } from "./symbol-table.ts";

/** Links as `llvm-link` does. The result is written and read back, so that it is a module like any other. */
export function link(name: string, given: readonly LinkInput[]): Module {
  const modules = inOneFormat(given.map(({ module }) => module));
  const plan = planLink(given.map(({ onlyNeeded }, index) => ({ module: modules[index], onlyNeeded })));
  const format = formatOf(modules[0]);
  const module = format.read(name, format.write(plan).bytes);

  const earlier = new Map(modules.map((input, index) => [input, given[index].module.origins]));
  const keys = keysOf(plan.symbols.map((symbol) => ({ ...symbolOf(symbol), name: symbol.name })));
  const origins = new Map(
    plan.symbols.map(({ source }, index) => [
      keys[index],
      earlier.get(source.module)?.[source.id] ?? source.module.name,
    ]),
  );
  Object.defineProperty(module, "clashes", { enumerable: true, get: clashesInLink(modules, plan) });
  return Object.assign(module, { origins: keysOf(module.symbols).map((key) => origins.get(key) ?? name) });
}

/** A symbol without a name is known by its kind and its turn. */
function keysOf(symbols: readonly ModuleSymbol[]): string[] {
  const unnamed = { function: 0, variable: 0, alias: 0, ifunc: 0 };
  return symbols.map(({ name, kind }) => (name ? `@${name}` : `${kind}${unnamed[kind]++}`));
}

/** Bitcode can be printed, but text cannot be assembled, so a mix becomes text. */
export function inOneFormat(modules: readonly Module[]): readonly Module[] {
  if (modules.every(({ extension }) => extension === modules[0].extension)) return modules;
  return modules.map((module) =>
    module.extension === "ll" ? module : textFormat.read(module.name, concatBytes([...printed(module)])),
  );
}
