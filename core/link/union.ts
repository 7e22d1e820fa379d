import { remembered } from "../module/cached.ts";
import { printed, symbolCode, symbolView } from "../module/code.ts";
import { attachmentTable, lazyTable, moduleOf } from "../module/indexing.ts";
import { attachmentOf, isSymbol, isTuple, MAX_NESTING, type Metadata } from "../module/metadata.ts";
import {
  type Code,
  type Comdat,
  type Module,
  type ModuleSymbol,
  NONE,
  type SignatureId,
  type SymbolId,
} from "../module/module.ts";
import { sumOf } from "../module/sum.ts";
import { isLocal } from "../module/symbols.ts";
import { eachUse, UseGraphBuilder } from "../module/uses.ts";

/** One of the modules of a union, and what its numbers are there. */
export interface UnionMember {
  readonly module: Module;
  readonly ids: Uint32Array;
  readonly signatureOf: (own: SignatureId) => SignatureId;
}

/** Several modules seen as one. Nothing is linked: `module` is only to look at, and cannot be written. */
export interface Union {
  readonly module: Module;
  readonly members: readonly UnionMember[];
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
  const signatures: string[] = [];
  const signatureNumber = remembered((text: string) => signatures.push(text) - 1);
  const comdats: Comdat[] = [];
  const comdatNumbers = new Map<string, number>();
  const members = modules.map((module, index): UnionMember => {
    const signatureOf = (own: SignatureId): SignatureId => {
      const text = module.signatures.get(own);
      return text === undefined ? NONE : signatureNumber(text);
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
    const { module, ids, signatureOf } = home.member;
    eachUse(module.uses, home.id, (target, kind, place) => uses.add(user, ids[target], kind, place));
    const symbol = symbolAt(home);
    const comdat = module.comdats[symbol.comdat];
    if (comdat && !comdatNumbers.has(comdat.name)) comdatNumbers.set(comdat.name, comdats.push(comdat) - 1);
    return {
      ...symbol,
      comdat: comdatNumbers.get(comdat?.name) ?? NONE,
      signature: signatureOf(symbol.signature),
      indirectCalls: symbol.indirectCalls.map((call) => ({ ...call, signature: signatureOf(call.signature) })),
    };
  });

  const largest = modules.toSorted((a, b) => b.byteCount - a.byteCount).at(0);
  const { extension = "ll", producer = "", triple = "" } = largest ?? {};
  const code: Code = {
    text: (symbol) => symbolCode(homes[symbol].member.module, homes[symbol].id),
    view(symbol) {
      const { member, id } = homes[symbol];
      const own = symbolView(member.module, id);
      return own && { ...own, idOf: (address) => member.ids[own.idOf(address)] };
    },
    digest(symbol) {
      const { member, id } = homes[symbol];
      const own = member.module.code?.digest?.(id);
      return own && { ...own, mentions: own.mentions.map((mentioned) => member.ids[mentioned]) };
    },
    *print() {
      for (const each of modules) yield* printed(each);
    },
  };
  const kinds = modules.flatMap(({ attachments }) => Object.keys(attachments));
  const lists = modules.flatMap(({ namedMetadata }) => Object.keys(namedMetadata));
  const module = moduleOf({
    name,
    extension,
    code,
    isSaved: modules.some(({ isSaved }) => isSaved),
    byteCount: sumOf(modules, ({ byteCount }) => byteCount),
    producer,
    triple,
    symbols,
    origins: homes.map(({ member }) => member.module.name),
    comdats,
    uses: uses.build(),
    sharedDebugSize: sumOf(modules, ({ sharedDebugSize }) => sharedDebugSize),
    attachments: attachmentTable(kinds, symbols, (symbol, kind) => {
      const items = attachmentOf(homes[symbol].member.module, homes[symbol].id, kind);
      return items && unitedMetadata(homes[symbol].member, items);
    }),
    namedMetadata: lazyTable(lists, (list) =>
      members.flatMap((it) => unitedMetadata(it, it.module.namedMetadata[list] ?? [])),
    ),
    signatureText: (signature) => signatures[signature],
  });
  return { module, members };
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
