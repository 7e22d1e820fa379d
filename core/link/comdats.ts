// Which input's copy of each comdat a link keeps, and what becomes of the other.

import { compareDigests } from "../module/fingerprint/digest.ts";
import { irDigester } from "../module/fingerprint/ir-digest.ts";
import { InputError } from "../module/input-error.ts";
import { type ComdatId, type Module, type ModuleSymbol, NONE, type SymbolId } from "../module/module.ts";
import { objectOf, symbolNamed } from "../module/symbols.ts";
import { targetsOf } from "../module/uses.ts";
import type { LinkedSymbol, SymbolTable } from "./symbol-table.ts";
import { variableSize } from "./variable-size.ts";

/** Takes the comdats that an input replaces out of the table, and returns those of its own that lose. */
export function settleComdats(table: SymbolTable, module: Module): Set<ComdatId> {
  const lost = new Set<ComdatId>();
  const replaced = new Set<string>();
  module.comdats.forEach(({ name }, id) => {
    const winner = winnerOf(table, module, id);
    if (winner === "earlier") lost.add(id);
    else if (winner === "later") replaced.add(name);
  });
  if (replaced.size > 0) dropComdats(table, replaced);
  return lost;
}

/** An input's symbols as the linker sees them. A `private` member of a lost comdat becomes `available_externally`. */
export function symbolsInLink(module: Module, lost: ReadonlySet<ComdatId>): ModuleSymbol[] {
  const aliased = new Set(module.symbols.flatMap(({ kind }, id) => (kind === "alias" ? objectOf(module, id) : [])));
  return module.symbols.map((symbol, id) => {
    if (symbol.kind === "alias") return { ...symbol, comdat: module.symbols[objectOf(module, id)].comdat };
    const isBorrowed = symbol.linkage === "private" && lost.has(symbol.comdat) && !aliased.has(id);
    return isBorrowed ? { ...symbol, linkage: "available_externally", comdat: NONE } : symbol;
  });
}

/** `computeResultingSelectionKind`. */
function winnerOf(table: SymbolTable, module: Module, id: ComdatId): "earlier" | "later" | "both" {
  const { name, selection } = module.comdats[id];
  const earlier = table.comdats.get(name);
  if (!earlier) return "both";
  const refusal = (problem: string): InputError =>
    new InputError(`The comdat ${name} ${problem}.`, {
      hint: "These files cannot be linked. Open the compiler's own objects, or split each input on its own.",
    });
  const isLoose = [earlier.selection, selection].every((kind) => kind === "any" || kind === "largest");
  if (earlier.selection !== selection && !isLoose)
    throw refusal(`is ${earlier.selection} in ${earlier.module.name} but ${selection} in ${module.name}`);
  if (selection === "nodeduplicate") return "both";
  if (selection === "any" && earlier.selection === "any") return "earlier";

  const variableOf = (holder: Module, key: SymbolId | undefined): Variable => {
    const variable = key === undefined ? NONE : objectOf(holder, key);
    if (holder.symbols[variable]?.kind === "variable") return [holder, variable];
    throw refusal(`is chosen by size, but ${holder.name} has no variable of its name`);
  };
  const known = table.byName.get(name)?.source;
  const later = variableOf(module, symbolNamed(module, name));
  const first = variableOf(known?.module ?? earlier.module, known?.id);
  if (selection === "exactmatch" && !haveOneValue(first, later))
    throw refusal(`has one value in ${earlier.module.name} and another in ${module.name}`);
  const growth = variableSize(...later) - variableSize(...first);
  if (growth !== 0 && !isLoose) throw refusal(`has one size in ${earlier.module.name} and another in ${module.name}`);
  return growth > 0 ? "later" : "earlier";
}

type Variable = readonly [module: Module, id: SymbolId];

/** LLVM asks whether the initializers are one constant, which they never are if they mention a symbol. */
function haveOneValue(...variables: readonly Variable[]): boolean {
  const [first, second] = variables.map(([module, id]) => irDigester(module)(id));
  return !first || !second || (compareDigests(first, second) === 0 && first.mentions.length === 0);
}

/** `dropReplacedComdat`: the members become declarations, and those that nothing uses go. */
function dropComdats(table: SymbolTable, names: ReadonlySet<string>): void {
  const userCounts = new Map<LinkedSymbol | undefined, number>();
  const countUses = (module: Module, user: SymbolId, step: number): void => {
    for (const target of targetsOf(module.uses, user)) {
      const used = table.moves.get(module)?.get(target);
      userCounts.set(used, (userCounts.get(used) ?? 0) + step);
    }
  };
  for (const [module, moved] of table.moves) {
    for (const [id, { source }] of moved)
      if (source.hasBody && (source.module === module || source.symbol.linkage === "appending"))
        countUses(module, id, 1);
  }
  const symbols = [...table.symbols].sort((a, b) => a.rank - b.rank);
  for (const kind of ["alias", "variable", "function"]) {
    for (const member of symbols) {
      const { module, id, symbol, hasBody } = member.source;
      if (!hasBody || symbol.kind !== kind || !names.has(module.comdats[symbol.comdat]?.name)) continue;
      if (!userCounts.get(member)) table.remove(member);
      member.source = { ...member.source, symbol: { ...symbol, linkage: "external" }, hasBody: false };
      countUses(module, id, -1);
    }
  }
}
