import type { Module, SymbolId } from "../module/module.ts";

/** Reads as `scope + name`. */
export interface Label {
  /** Empty, or with its separator, as in `Builder::`. To be dimmed, and dropped first when space is short. */
  readonly scope: string;
  readonly name: string;
}

/** Symbols that differ only in template arguments. One object per family, so it can key a Map. */
export interface Family {
  /** The same as a number, from 0. */
  readonly key: number;
  /** Distinct among the module's families. */
  readonly label: Label;
  /** In module order. A kernel's twins and helpers are in its family. */
  readonly members: readonly SymbolId[];
}

/** Why the SYCL headers made a kernel that the user did not write. */
export type Role = "rounding twin" | "reduction helper";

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
  /** A "sycl-module-id" path without the prefix that the user's sources share. */
  sourceLabel(path: string): string;
}

export function namesOf(module: Module): Names {
  const full = (symbol: SymbolId): string => module.symbols[symbol].name || `@${symbol}`;
  const label = (symbol: SymbolId): Label => ({ scope: "", name: full(symbol) });
  const families = new Map<SymbolId, Family>();
  return {
    full,
    label,
    short: full,
    family(symbol) {
      if (!families.has(symbol)) families.set(symbol, { key: symbol, label: label(symbol), members: [symbol] });
      return families.get(symbol)!;
    },
    instance: () => "",
    role: () => undefined,
    principal: (symbol) => symbol,
    isLibrary: () => false,
    sourceLabel: (path) => path,
  };
}
