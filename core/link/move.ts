import { groupBy } from "../module/group-by.ts";
import { InputError } from "../module/input-error.ts";
import { type Module, NONE, type SymbolId, type SymbolKind } from "../module/module.ts";
import { isDiscardable, isLinkOnce, isLocal, symbolsWhere } from "../module/symbols.ts";
import { isCall, usesBy } from "../module/uses.ts";
import { settleComdats, symbolsInLink } from "./comdats.ts";
import { agree, bindsName, type LinkedSymbol, prevailing, symbolOf, type SymbolTable } from "./symbol-table.ts";
import { variableSize } from "./variable-size.ts";

export interface LinkInput {
  readonly module: Module;
  /** As with `llvm-link -only-needed`: it gives only what the inputs before it lack. */
  readonly onlyNeeded?: boolean;
  /** For a caller that only wants symbols and names, and leaves the lists of constructors whole. */
  readonly keepsConstructors?: boolean;
}

const STRUCTORS = ["llvm.global_ctors", "llvm.global_dtors"];
const KINDS: readonly SymbolKind[] = ["variable", "function", "alias", "ifunc"];

/**
 * `ModuleLinker::run`: moves one input into the table. Symbols are visited in the order in which `llvm-link` meets them,
 * since that decides their order and their names.
 */
export function moveInto(table: SymbolTable, { module, onlyNeeded, keepsConstructors }: LinkInput): void {
  const moved = new Map<SymbolId, LinkedSymbol>();
  const lostComdats = settleComdats(table, module);
  const symbols = symbolsInLink(module, lostComdats);
  const inOrder = KINDS.flatMap((kind) => symbolsWhere(module, (symbol) => symbol.kind === kind));
  const isLazy = (id: SymbolId): boolean => symbols[id].comdat !== NONE && isLinkOnce(symbols[id].linkage);
  const lazyMembers = groupBy(inOrder.filter(isLazy), (id) => symbols[id].comdat);
  const isOffered = (id: SymbolId, known?: LinkedSymbol): boolean =>
    !onlyNeeded || symbols[id].linkage === "appending" || known?.source.hasBody === false;
  table.moves.set(module, moved);

  for (const id of inOrder) {
    const known = table.counterpartOf(symbols[id]);
    if (known && symbols[id].linkage !== "appending" && isOffered(id, known)) known.agreed = agree(known, symbols[id]);
  }

  /** `shouldLinkFromSource`. */
  function prevails(id: SymbolId): boolean {
    const known = table.counterpartOf(symbols[id]);
    if (!known?.source.hasBody) return true;
    if (symbolOf(known).linkage === "common" && symbols[id].linkage === "common")
      return variableSize(module, id) > variableSize(known.source.module, known.source.id);
    const winner = prevailing(symbolOf(known), symbols[id]);
    if (winner !== "conflict") return winner === "later";
    throw new InputError(`${symbols[id].name} is defined in both ${known.source.module.name} and ${module.name}.`, {
      hint: "Open the files of one program, each of them once, or split each input on its own.",
    });
  }

  /** `linkIfNeeded`. */
  function isWantedAtOnce(id: SymbolId): boolean {
    const { isDefined, linkage, comdat } = symbols[id];
    const known = table.counterpartOf(symbols[id]);
    if (!isOffered(id, known)) return false;
    return isDefined && (known !== undefined || !isDiscardable(linkage)) && !lostComdats.has(comdat) && prevails(id);
  }

  /** `addLazyFor`: the other `linkonce` members of a comdat come along with the first that is taken. */
  function takeCompanions(id: SymbolId): SymbolId[] {
    const members = lazyMembers.get(symbols[id].comdat) ?? [];
    lazyMembers.delete(symbols[id].comdat);
    return members.filter((member) => !wanted.has(member) && prevails(member));
  }

  const wanted = new Set(inOrder.filter(isWantedAtOnce));
  for (const id of wanted) for (const companion of takeCompanions(id)) wanted.add(companion);
  const waiting = [...wanted].reverse();
  const bodies: SymbolId[] = [];

  const isTaken = (id: SymbolId): boolean => isLocal(symbols[id].linkage) || wanted.has(id);

  /** `IRLinker::shouldLink`: a discardable definition is taken once something mentions it. */
  function wantIfNeeded(id: SymbolId): void {
    const { isDefined, linkage } = symbols[id];
    const known = table.counterpartOf(symbols[id]);
    if (isTaken(id) || !isDefined || (known?.source.hasBody && bindsName(symbolOf(known)))) return;
    if (!onlyNeeded && !isDiscardable(linkage)) return;
    wanted.add(id);
    for (const companion of takeCompanions(id)) {
      wanted.add(companion);
      waiting.push(companion);
    }
  }

  /** `linkAppendingVarProto`: a constructor or destructor for a symbol is taken only with this input's copy of it. */
  function takeOperands(user: SymbolId): readonly SymbolId[] {
    if (keepsConstructors || !STRUCTORS.includes(symbols[user].name)) return operandsOf(module, user);
    const entries = module.lists.get(user) ?? [];
    for (const [, key] of entries) if (key !== undefined) wantIfNeeded(key);
    const kept = [...entries.keys()].filter((index) => entries[index].length < 2 || isTaken(entries[index][1]));
    if (kept.length < entries.length) table.elements.set(symbols[user], kept);
    return kept.flatMap((index) => entries[index]);
  }

  function mention(id: SymbolId): void {
    if (moved.has(id)) return;
    const known = table.counterpartOf(symbols[id]);
    wantIfNeeded(id);
    const source = { module, id, symbol: symbols[id], hasBody: isTaken(id) };
    moved.set(id, known ?? table.add(source));
    if (!source.hasBody) return;
    if (known?.source.hasBody && symbols[id].linkage === "appending") table.extend(known);
    else if (known) table.replace(known, source);
    const comdat = module.comdats[symbols[id].comdat];
    if (comdat) table.comdats.set(comdat.name, { module, ...comdat });
    bodies.push(id);
  }

  for (let root = waiting.pop(); root !== undefined; root = waiting.pop()) {
    mention(root);
    for (let user = bodies.pop(); user !== undefined; user = bodies.pop()) takeOperands(user).forEach(mention);
  }

  // Functions stay where they were first mentioned, but variables are put back in the order of their input.
  for (const id of inOrder) {
    if (symbols[id].kind !== "variable" || symbols[id].linkage === "appending") continue;
    const variable = moved.get(id) ?? table.counterpartOf(symbols[id]);
    if (variable) table.moveToEnd(variable);
  }
}

/** What a symbol uses, in the order of LLVM's operands, where a callee follows its arguments. */
function operandsOf({ uses }: Module, user: SymbolId): SymbolId[] {
  return usesBy(uses, user)
    .sort((a, b) => a.place - b.place || Number(isCall(a.kind)) - Number(isCall(b.kind)))
    .map(({ target }) => target);
}
