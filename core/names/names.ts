import { cached } from "../module/cached.ts";
import { groupBy } from "../module/group-by.ts";
import { type Module, NONE, type SymbolId, type SymbolKind } from "../module/module.ts";
import { isKernel, symbolsWhere } from "../module/symbols.ts";
import { demangle } from "./demangle.ts";
import { TextTable, type Traits, traitsOf, type Wording, wordingOf } from "./describe.ts";
import { familyLabels, instanceTexts, type Label, labelText, numbered } from "./labels.ts";
import { sourceLabeller } from "./sources.ts";
import type { Role } from "./sycl-kernels.ts";

export type { Label };

/** Symbols that differ only in template arguments. One object per family, so it can key a Map. */
interface Family {
  /** The same as a number, from 0. */
  readonly key: number;
  /** Distinct among the module's families. */
  readonly label: Label;
  /** In module order. A kernel's twins and helpers are in its family. */
  readonly members: readonly SymbolId[];
}

export interface Names {
  /** Demangled, without "typeinfo name for". */
  full(symbol: SymbolId): string;
  /** Short, and distinct within the module. */
  label(symbol: SymbolId): Label;
  /** The label as one string. */
  short(symbol: SymbolId): string;
  family(symbol: SymbolId): Family;
  /** What tells it from the rest of its family, such as `<float, 4>`; may be empty. Twins and helpers share their principal's. */
  instance(symbol: SymbolId): string;
  role(symbol: SymbolId): Role | undefined;
  /** The user's kernel that a twin or helper belongs to, or the first of the group if it has no plain form. Otherwise the symbol itself. */
  principal(symbol: SymbolId): SymbolId;
  /** From sycl::, std::, a device library, or a built-in. */
  isLibrary(symbol: SymbolId): boolean;
  /** Which of `KEYWORDS` its full name has, as a mask. */
  keywords(symbol: SymbolId): number;
  /** A "sycl-module-id" path without the prefix that the user's sources share. */
  sourceLabel(path: string): string;
}

const ownNamesOf = cached(createNames);

/** A changed view of a module has the names of its `original`. */
export function namesOf(view: Module): Names {
  return ownNamesOf(view.original ?? view);
}

function once<T>(compute: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= compute());
}

function createNames(module: Module): Names {
  const { symbols } = module;
  const numbers = once(() => numberUnnamed(module));
  const nameOf = (id: SymbolId): string => symbols[id].name || `@${numbers().get(id)}`;
  const table = new TextTable();
  const known: (Traits | undefined)[] = symbols.map(() => undefined);
  const traits = (id: SymbolId): Traits => (known[id] ??= traitsOf(symbols[id], nameOf(id), table));
  const wording = (id: SymbolId): Wording => wordingOf(symbols[id], nameOf(id));

  const families = once(() => {
    const groups = [...groupBy(symbols.keys(), (id) => traits(id).familyKey).values()];
    const labels = familyLabels(
      groups.map(([first]) => ({
        ...wording(first),
        isKernel: isKernel(symbols[first]),
        isReduction: traits(first).role === "reduction helper",
      })),
    );
    const all = groups.map((members, key): Family => ({ key, label: labels[key], members }));
    const bySymbol = symbols.map(() => all[0]);
    for (const family of all) for (const id of family.members) bySymbol[id] = family;
    return { all, bySymbol };
  });

  const principals = once(() => {
    const principal = Int32Array.from(symbols.keys());
    const kernels = symbolsWhere(module, (symbol, id) => isKernel(symbol) && traits(id).kernelKey !== NONE);
    for (const group of groupBy(kernels, (id) => traits(id).kernelKey).values()) {
      const own = group.find((id) => !traits(id).role) ?? group[0];
      for (const id of group) if (traits(id).role) principal[id] = own;
    }
    return principal;
  });

  const members = once(() => {
    const principal = principals();
    const instances = symbols.map(() => "");
    const stems = symbols.map(() => "");
    for (const { label, members } of families().all) {
      const own = members.filter((id) => principal[id] === id);
      if (own.length === 0) continue;
      const texts = tellApart(own, traits, wording);
      const gap = label.name.includes(" ") ? " " : "";
      own.forEach((id, index) => {
        instances[id] = texts[index];
        stems[id] = own.length > 1 && texts[index] ? label.name + gap + texts[index] : label.name;
      });
    }
    const labels = families().bySymbol.map(({ label: { scope } }, id) => ({
      scope,
      name:
        principal[id] === id
          ? stems[id]
          : `${stems[principal[id]]} (${traits(id).role === "rounding twin" ? "twin" : "helper"})`,
    }));
    return { instances, labels: numbered(labels) };
  });

  const sources = once(() =>
    sourceLabeller(symbols.flatMap(({ attributes }) => attributes.get("sycl-module-id") ?? [])),
  );

  return {
    full: (id) =>
      isKernel(symbols[id]) ? demangle(nameOf(id)).replace(/^typeinfo name for /, "") : demangle(nameOf(id)),
    label: (id) => members().labels[id],
    short: (id) => labelText(members().labels[id]),
    family: (id) => families().bySymbol[id],
    instance: (id) => members().instances[principals()[id]],
    role: (id) => traits(id).role,
    principal: (id) => principals()[id],
    isLibrary: (id) => traits(id).isLibrary,
    keywords: (id) => traits(id).keywords,
    sourceLabel: (path) => sources()(path),
  };
}

/** Members go by their template arguments, and overloads by their parameters too. */
function tellApart(
  ids: readonly SymbolId[],
  traits: (id: SymbolId) => Traits,
  wording: (id: SymbolId) => Wording,
): string[] {
  const texts = instanceTexts(ids.map((id) => traits(id).args));
  for (const clash of groupBy(ids.keys(), (index) => texts[index]).values()) {
    if (clash.length === 1) continue;
    const params = clash.map((index) => wording(ids[index]).exactParams);
    if (new Set(params).size > 1) clash.forEach((index, place) => (texts[index] += params[place]));
  }
  return texts;
}

/** The numbers that IR text gives to symbols without a name. */
function numberUnnamed(module: Module): Map<SymbolId, number> {
  const kinds: SymbolKind[] = ["variable", "alias", "ifunc", "function"];
  const unnamed = kinds.flatMap((kind) => symbolsWhere(module, (symbol) => !symbol.name && symbol.kind === kind));
  return new Map(unnamed.map((id, number) => [id, number]));
}
