import { isSymbol, isTuple, MAX_NESTING, type Metadata } from "../module/metadata.ts";
import {
  type Comdat,
  type Module,
  type ModuleSymbol,
  NONE,
  type SignatureId,
  type SymbolId,
} from "../module/module.ts";
import { isLocal } from "../module/symbols.ts";
import { UseGraphBuilder } from "../module/uses.ts";
import { textFormat } from "../text/format.ts";

/** One of the modules of a union, and what its numbers are there. */
export interface UnionMember {
  readonly module: Module;
  readonly ids: Uint32Array;
  signatureOf(own: SignatureId): SignatureId;
}

/** Several modules seen as one. Nothing is linked: `module` is only to look at, and cannot be written. */
export interface Union {
  readonly module: Module;
  readonly members: readonly UnionMember[];
  /** For each symbol, the name of the module whose copy stands for all. */
  readonly origins: readonly string[];
}

interface Home {
  readonly member: UnionMember;
  readonly id: SymbolId;
}

/** Unites by name the symbols that `isShared` picks. The others stay apart, each with a number of its own. */
export function unite(
  name: string,
  modules: readonly Module[],
  isShared: (symbol: ModuleSymbol, module: number) => boolean = ({ linkage }) => !isLocal(linkage),
): Union {
  const homes: Home[] = [];
  const idByName = new Map<string, SymbolId>();
  const signatures = new Numbering<string>();
  const comdats = new Numbering<Comdat>();
  const members = modules.map((module, index): UnionMember => {
    const signatureOf = (own: SignatureId): SignatureId => {
      const text = own === NONE ? undefined : module.signatureText(own);
      return text === undefined ? NONE : signatures.numberOf(text, text);
    };
    const member = { module, ids: new Uint32Array(module.symbols.length), signatureOf };
    module.symbols.forEach((symbol, id) => {
      const goesByName = symbol.name !== "" && isShared(symbol, index);
      const united = (member.ids[id] = (goesByName ? idByName.get(symbol.name) : undefined) ?? homes.length);
      if (goesByName) idByName.set(symbol.name, united);
      if (united === homes.length || completeness(symbol) > completeness(symbolAt(homes[united])))
        homes[united] = { member, id };
    });
    return member;
  });

  const uses = new UseGraphBuilder(homes.length);
  const symbols = homes.map((home, user): ModuleSymbol => {
    const { module, ids } = home.member;
    const { offsets, targets, kinds, places } = module.uses;
    for (let use = offsets[home.id]; use < offsets[home.id + 1]; use++)
      uses.add(user, ids[targets[use]], kinds[use], places[use]);
    const symbol = symbolAt(home);
    const comdat = module.comdats[symbol.comdat];
    return {
      ...symbol,
      comdat: comdat ? comdats.numberOf(comdat.name, comdat) : NONE,
      signature: home.member.signatureOf(symbol.signature),
      indirectCalls: symbol.indirectCalls.map((call) => ({
        ...call,
        signature: home.member.signatureOf(call.signature),
      })),
    };
  });

  const largest = modules.reduce<Module | undefined>(
    (a, b) => (a && a.bytes.length >= b.bytes.length ? a : b),
    undefined,
  );
  const module: Module = {
    name,
    format: largest?.format ?? textFormat,
    bytes: largest?.bytes ?? new Uint8Array(),
    producer: largest?.producer ?? "",
    triple: largest?.triple ?? "",
    symbols,
    comdats: comdats.items,
    uses: uses.build(),
    sharedDebugSize: modules.reduce((size, { sharedDebugSize }) => size + sharedDebugSize, 0),
    signatureText: (signature) => signatures.items[signature],
    ...questionsFor(members, homes),
  };
  return { module, members, origins: homes.map(({ member }) => member.module.name) };
}

/** Passes each question on to the module that is home to the symbol. */
function questionsFor(
  members: readonly UnionMember[],
  homes: readonly Home[],
): Pick<Module, "attachment" | "namedMetadata" | "view" | "code" | "print"> {
  return {
    attachment(symbol, kind) {
      const { member, id } = homes[symbol];
      const items = member.module.attachment(id, kind);
      return items && unitedMetadata(member, items);
    },
    namedMetadata(list) {
      const holders = members.filter(({ module }) => module.namedMetadata(list));
      if (holders.length === 0) return undefined;
      return holders.flatMap((member) => unitedMetadata(member, member.module.namedMetadata(list) ?? []));
    },
    view(symbol) {
      const { member, id } = homes[symbol];
      const own = member.module.view(id);
      return own && { ...own, idOf: (address) => member.ids[own.idOf(address)] ?? NONE };
    },
    code: (symbol) => homes[symbol].member.module.code(homes[symbol].id),
    *print() {
      for (const { module } of members) yield* module.print();
    },
  };
}

/** Nodes are shared, so each tuple is changed once. */
function unitedMetadata({ ids }: UnionMember, items: readonly Metadata[]): Metadata[] {
  const tuples = new Map<Metadata, Metadata>();
  const united = (item: Metadata, nesting: number): Metadata => {
    if (!isTuple(item)) return isSymbol(item) ? { symbol: ids[item.symbol] } : item;
    if (nesting > MAX_NESTING) return null;
    const tuple = tuples.get(item) ?? item.map((inner) => united(inner, nesting + 1));
    tuples.set(item, tuple);
    return tuple;
  };
  return items.map((item) => united(item, 1));
}

function symbolAt({ member, id }: Home): ModuleSymbol {
  return member.module.symbols[id];
}

/** The copy that is nearest to the original stands for all. */
function completeness({ isDefined, linkage }: ModuleSymbol): number {
  return !isDefined ? 0 : isLocal(linkage) ? 1 : 2;
}

/** Numbers things by their first appearance. */
class Numbering<Item> {
  readonly items: Item[] = [];
  private readonly numbers = new Map<string, number>();

  numberOf(key: string, item: Item): number {
    const number = this.numbers.get(key) ?? this.items.push(item) - 1;
    this.numbers.set(key, number);
    return number;
  }
}
