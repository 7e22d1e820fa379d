import type { Comdat, Module, ModuleSymbol, SymbolId } from "../module/module.ts";
import type { SymbolEdit } from "../module/plan.ts";
import { isLinkOnce, isLocal } from "../module/symbols.ts";

/** The symbol of an input that a linked symbol is a copy of. */
interface InputSymbol {
  readonly module: Module;
  readonly id: SymbolId;
  /** As the linker sees it, which is not always as its module has it. */
  readonly symbol: ModuleSymbol;
  /** Without it only the declaration was copied. */
  readonly hasBody: boolean;
}

export interface LinkedSymbol {
  name: string;
  source: InputSymbol;
  /** Its place among the symbols of its kind. */
  rank: number;
  /** What is left of its promises, once other inputs with its name have made theirs. */
  agreed?: SymbolEdit;
}

export function symbolOf({ source }: LinkedSymbol): ModuleSymbol {
  return source.symbol;
}

/** The symbols of a module while it is being linked. Names and order come out as they do in LLVM. */
export class SymbolTable {
  readonly symbols = new Set<LinkedSymbol>();
  /** By input, what each symbol that was taken or mentioned has become. */
  readonly moves = new Map<Module, Map<SymbolId, LinkedSymbol>>();
  /** By input and `appending` list, the elements that were taken, if not all. */
  readonly elements = new Map<ModuleSymbol, readonly number[]>();
  /** The last input that gave each comdat a member. */
  readonly comdats = new Map<string, { readonly module: Module; readonly selection: Comdat["selection"] }>();
  readonly byName = new Map<string, LinkedSymbol>();
  private nextRank = 0;
  /** LLVM numbers all name clashes of a module with one counter, even those that last a moment. */
  private clashes = 0;

  /** For linking into a module, which stays whole, and not into an empty one. */
  static holding(module: Module): SymbolTable {
    const table = new SymbolTable();
    const held = module.symbols.map((symbol, id) => table.add({ module, id, symbol, hasBody: symbol.isDefined }));
    table.moves.set(module, new Map(held.entries()));
    for (const { name, selection } of module.comdats) table.comdats.set(name, { module, selection });
    return table;
  }

  /** What a symbol of the next input stands for, if the name is known already. Local names match nothing. */
  counterpartOf({ name, linkage }: ModuleSymbol): LinkedSymbol | undefined {
    const known = isLocal(linkage) ? undefined : this.byName.get(name);
    return known && !isLocal(symbolOf(known).linkage) ? known : undefined;
  }

  add(source: InputSymbol): LinkedSymbol {
    const { name, linkage } = source.symbol;
    const added = { name, source, rank: this.nextRank++ };
    this.symbols.add(added);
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
  replace(symbol: LinkedSymbol, source: InputSymbol): void {
    this.freeName(symbol.name, source.module);
    this.freeName(symbol.name, source.module);
    symbol.source = source;
    // An agreed alignment holds among `common` variables, and constness among declarations.
    const alignment = source.symbol.linkage === "common" ? symbol.agreed?.alignment : undefined;
    symbol.agreed &&= {
      visibility: symbol.agreed.visibility,
      unnamedAddress: symbol.agreed.unnamedAddress,
      ...(alignment && { alignment }),
    };
    this.moveToEnd(symbol);
  }

  remove(symbol: LinkedSymbol): void {
    this.symbols.delete(symbol);
    this.byName.delete(symbol.name);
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

/** Each from the value that gives way to the one that prevails. */
const VISIBILITIES = ["default", "protected", "hidden"] as const;
const UNNAMED_ADDRESSES = ["unnamed_addr", "local_unnamed_addr", ""] as const;

/** `linkIfNeeded`: whichever of two symbols with one name stays, it keeps only the promises that both make. */
export function agree({ source, agreed }: LinkedSymbol, later: ModuleSymbol): SymbolEdit {
  const first = { ...source.symbol.qualifiers, ...agreed };
  const second = later.qualifiers;
  const areCommon = source.hasBody && source.symbol.linkage === "common" && later.linkage === "common";
  const areDeclared = !source.hasBody && !later.isDefined && later.kind === "variable";
  return {
    ...agreed,
    visibility: VISIBILITIES.findLast((value) => value === first.visibility || value === second.visibility),
    unnamedAddress: UNNAMED_ADDRESSES.findLast(
      (value) => value === first.unnamedAddress || value === second.unnamedAddress,
    ),
    ...(areCommon && { alignment: Math.max(first.alignment ?? 0, second.alignment) }),
    ...(areDeclared && !later.isConstant && { isConstant: false }),
  };
}

/** An `available_externally` body is only a hint: the real one is expected elsewhere. */
export function bindsName({ isDefined, linkage }: ModuleSymbol): boolean {
  return isDefined && linkage !== "available_externally";
}

/** Which of two definitions of one name a link keeps. Two strong ones are a conflict. */
export function prevailing(earlier: ModuleSymbol, later: ModuleSymbol): "earlier" | "later" | "conflict" {
  if (earlier.linkage === "appending" || later.linkage === "appending")
    return earlier.linkage === later.linkage ? "later" : "conflict";
  const [first, second] = [strength(earlier), strength(later)];
  if (first === STRONG && second === STRONG) return "conflict";
  return second > first ? "later" : "earlier";
}

const STRONG = 4;

function strength(symbol: ModuleSymbol): number {
  if (!bindsName(symbol)) return 0;
  if (isLinkOnce(symbol.linkage)) return 1;
  if (symbol.linkage === "weak" || symbol.linkage === "weak_odr") return 2;
  return symbol.linkage === "common" ? 3 : STRONG;
}
