import type { Module, ModuleSymbol, SymbolId } from "../module/module.ts";
import { isLocal } from "../module/symbols.ts";

/** The symbol of an input that a linked symbol is a copy of. */
export interface Source {
  readonly module: Module;
  readonly id: SymbolId;
  /** Without it only the declaration was copied. */
  readonly hasBody: boolean;
}

export interface LinkedSymbol {
  name: string;
  source: Source;
  /** Its place among the symbols of its kind. */
  rank: number;
}

export function symbolOf({ source }: LinkedSymbol): ModuleSymbol {
  return source.module.symbols[source.id];
}

/** The symbols of a module while it is being linked. Names and order come out as they do in LLVM. */
export class SymbolTable {
  readonly symbols: LinkedSymbol[] = [];
  /** The first input with each comdat. */
  readonly comdats = new Map<string, { readonly module: Module; readonly selection: string }>();
  private readonly byName = new Map<string, LinkedSymbol>();
  private nextRank = 0;
  /** LLVM numbers all name clashes of a module with one counter, even those that last a moment. */
  private clashes = 0;

  /** What a symbol of the next input stands for, if the name is known already. Local names match nothing. */
  counterpartOf({ name, linkage }: ModuleSymbol): LinkedSymbol | undefined {
    const known = isLocal(linkage) ? undefined : this.byName.get(name);
    return known && !isLocal(symbolOf(known).linkage) ? known : undefined;
  }

  add(source: Source): LinkedSymbol {
    const { name, linkage } = source.module.symbols[source.id];
    const added = { name, source, rank: this.nextRank++ };
    this.symbols.push(added);
    if (name === "") return added;
    const holder = this.byName.get(name);
    if (holder) {
      // A local symbol gives way. If that is the holder, the newcomer first takes a number and then the name.
      const renamed = isLocal(linkage) ? added : holder;
      if (renamed === holder) this.freeName(name, source.module);
      renamed.name = this.freeName(name, source.module);
      this.byName.set(holder.name, holder);
    }
    this.byName.set(added.name, added);
    return added;
  }

  /** A definition that replaces a symbol is made anew, at the end. */
  replace(symbol: LinkedSymbol, source: Source): void {
    this.freeName(symbol.name, source.module);
    this.freeName(symbol.name, source.module);
    symbol.source = source;
    this.moveToEnd(symbol);
  }

  /** An `appending` list that grows keeps its place. */
  extend(list: LinkedSymbol): void {
    this.freeName(list.name, list.source.module);
  }

  moveToEnd(symbol: LinkedSymbol): void {
    symbol.rank = this.nextRank++;
  }

  private freeName(name: string, { triple }: Module): string {
    // PTX allows no dot in a name.
    const stem = triple.startsWith("nvptx") ? name : `${name}.`;
    do this.clashes++;
    while (this.byName.has(stem + this.clashes));
    return stem + this.clashes;
  }
}
