import { groupBy } from "../module/group-by.ts";
import { InputError } from "../module/input-error.ts";
import { type ComdatId, type Module, NONE, type SymbolId, type SymbolKind } from "../module/module.ts";
import { isDiscardable, isLinkOnce, isLocal, symbolsWhere } from "../module/symbols.ts";
import { isCall } from "../module/uses.ts";
import { bindsName, prevailing } from "./resolution.ts";
import { type LinkedSymbol, symbolOf, type SymbolTable } from "./symbol-table.ts";

export interface LinkInput {
  readonly module: Module;
  /** As with `llvm-link -only-needed`: it gives only what the inputs before it lack. */
  readonly onlyNeeded?: boolean;
}

const KINDS: readonly SymbolKind[] = ["variable", "function", "alias", "ifunc"];

/**
 * Moves one input into the table, and says what each symbol that was taken or mentioned has become.
 * Symbols are visited in the order in which `llvm-link` meets them, since that decides their order and their names.
 */
export function moveInto(table: SymbolTable, { module, onlyNeeded }: LinkInput): Map<SymbolId, LinkedSymbol> {
  const { symbols } = module;
  const moved = new Map<SymbolId, LinkedSymbol>();
  const inOrder = KINDS.flatMap((kind) => symbolsWhere(module, (symbol) => symbol.kind === kind));
  const lostComdats = new Set(
    module.comdats.flatMap((_, comdat) => (isComdatLost(table, module, comdat) ? comdat : [])),
  );
  const isLazy = (id: SymbolId): boolean => symbols[id].comdat !== NONE && isLinkOnce(symbols[id].linkage);
  const lazyMembers = groupBy(inOrder.filter(isLazy), (id) => symbols[id].comdat);

  function prevails(id: SymbolId): boolean {
    const known = table.counterpartOf(symbols[id]);
    if (!known?.source.hasBody) return true;
    const winner = prevailing(symbolOf(known), symbols[id]);
    if (winner !== "conflict") return winner === "later";
    throw new InputError(`${symbols[id].name} is defined in both ${known.source.module.name} and ${module.name}.`, {
      hint: "Open the files of one program, each of them once, or split each input on its own.",
    });
  }

  function isWantedAtOnce(id: SymbolId): boolean {
    const { isDefined, linkage, comdat } = symbols[id];
    const known = table.counterpartOf(symbols[id]);
    if (onlyNeeded && linkage !== "appending" && (!known || known.source.hasBody)) return false;
    return isDefined && (known !== undefined || !isDiscardable(linkage)) && !lostComdats.has(comdat) && prevails(id);
  }

  /** The other `linkonce` members of a comdat come along with the first that is taken. */
  function companionsOf(id: SymbolId): SymbolId[] {
    const members = lazyMembers.get(symbols[id].comdat) ?? [];
    lazyMembers.delete(symbols[id].comdat);
    return members.filter((member) => !wanted.has(member) && prevails(member));
  }

  const wanted = new Set(inOrder.filter(isWantedAtOnce));
  for (const id of wanted) for (const companion of companionsOf(id)) wanted.add(companion);
  const waiting = [...wanted].reverse();
  const bodies: SymbolId[] = [];

  function takesBody(id: SymbolId, known: LinkedSymbol | undefined): boolean {
    const { isDefined, linkage } = symbols[id];
    if (wanted.has(id) || isLocal(linkage)) return true;
    if (!isDefined || (known?.source.hasBody && bindsName(symbolOf(known)))) return false;
    if (!onlyNeeded && !isDiscardable(linkage)) return false;
    wanted.add(id);
    for (const companion of companionsOf(id)) {
      wanted.add(companion);
      waiting.push(companion);
    }
    return true;
  }

  function mention(id: SymbolId): void {
    if (moved.has(id)) return;
    const known = table.counterpartOf(symbols[id]);
    const source = { module, id, hasBody: takesBody(id, known) };
    moved.set(id, known ?? table.add(source));
    if (!source.hasBody) return;
    if (known?.source.hasBody && symbols[id].linkage === "appending") table.extend(known);
    else if (known) table.replace(known, source);
    const comdat = module.comdats[symbols[id].comdat];
    if (comdat && !table.comdats.has(comdat.name)) table.comdats.set(comdat.name, { module, ...comdat });
    bodies.push(id);
  }

  for (let root = waiting.pop(); root !== undefined; root = waiting.pop()) {
    mention(root);
    for (let user = bodies.pop(); user !== undefined; user = bodies.pop()) operandsOf(module, user).forEach(mention);
  }

  // Functions stay where they were first mentioned, but variables are put back in the order of their input.
  for (const id of inOrder) {
    if (symbols[id].kind !== "variable" || symbols[id].linkage === "appending") continue;
    const variable = moved.get(id) ?? table.counterpartOf(symbols[id]);
    if (variable) table.moveToEnd(variable);
  }
  return moved;
}

function isComdatLost(table: SymbolTable, module: Module, id: ComdatId): boolean {
  const { name, selection } = module.comdats[id];
  const earlier = table.comdats.get(name);
  if (!earlier) return false;
  if (earlier.selection === selection) return selection !== "nodeduplicate";
  if ([earlier.selection, selection].every((kind) => kind === "any" || kind === "largest")) return true;
  throw new InputError(
    `The comdat ${name} is ${earlier.selection} in ${earlier.module.name} but ${selection} in ${module.name}.`,
    { hint: "These files cannot be linked. Open the compiler's own objects, or split each input on its own." },
  );
}

/** What a symbol uses, in the order of LLVM's operands, where a callee follows its arguments. */
function operandsOf({ uses }: Module, user: SymbolId): SymbolId[] {
  const { offsets, targets, kinds, places } = uses;
  const isCallee = (use: number): number => Number(isCall(kinds[use]));
  return Array.from({ length: offsets[user + 1] - offsets[user] }, (_, index) => offsets[user] + index)
    .sort((a, b) => places[a] - places[b] || isCallee(a) - isCallee(b))
    .map((use) => targets[use]);
}
