// A symbol's fingerprint is its own digest, closed with the fingerprints of all that it mentions.

import { cached } from "../cached.ts";
import { gather, groupBy } from "../group-by.ts";
import { isSymbol, isTuple } from "../metadata.ts";
import type { Module, ModuleSymbol, SymbolId } from "../module.ts";
import { isKernel, isLocal, withoutUniqueSuffix, symbolsWhere, withoutNumber } from "../symbols.ts";
import { compareDigests, type Digest, Digester, digestOfText, hexOf } from "./digest.ts";
import { irDigester } from "./ir-digest.ts";

/**
 * 32 hexadecimal digits. Symbols with equal fingerprints behave alike, in one module or in two, as text or as bitcode.
 * Those of SPIR-V compare only with each other.
 */
export type Fingerprint = string;

/** Decodes only the symbol and what it reaches, once. A what-if has the fingerprints of its original. */
export function fingerprintOf(module: Module, symbol: SymbolId): Fingerprint {
  const whole = module.original ?? module;
  return whole.fingerprints?.[symbol] ?? fingerprinterOf(whole)(symbol);
}

const WORK_GROUP_SPACE = 3;
/** These lists say more about the function that starts each entry, such as its required size. */
const FUNCTION_LISTS = ["nvvm.annotations", "spirv.ExecutionMode"];
/** A cycle is read from each of its least members. With more than this many alike, equal cycles may be missed. */
const MOST_STARTS = 16;

/** The host can write to a device global, whatever its type says. */
export function isMutable({ kind, isConstant, attributes }: ModuleSymbol): boolean {
  return kind === "variable" && (!isConstant || attributes.has("sycl-unique-id"));
}

const fingerprinterOf = cached(fingerprinter);
const identifierOf = cached(identifier);
const ownDigesterOf = cached(ownDigester);

/** What a symbol itself holds, with all that it mentions left open. It is decoded anew each time. */
export function ownDigestOf(module: Module, symbol: SymbolId): Digest {
  return ownDigesterOf(module)(symbol);
}

function fingerprinter(module: Module): (symbol: SymbolId) => Fingerprint {
  const { symbols } = module;
  const identityOf = identifierOf(module);
  const digestOf = ownDigesterOf(module);
  /** Here only work-group arrays are left open. Each launch has its own, so a kernel is the same with any others. */
  const closed = new Map<SymbolId, Digest>();
  const own = new Map<SymbolId, Digest>();

  /** Reads a cycle, or one symbol, from `start`. Those that are not closed yet are its members, and go by their order. */
  function readFrom(start: SymbolId, follows: boolean): { digest: Digest; order: Map<SymbolId, number> } {
    const digester = new Digester();
    const order = new Map([[start, 0]]);
    for (const member of order.keys()) {
      const { a, b, c, d, mentions } = own.get(member)!;
      digester.words(a, b, c, d);
      if (isWorkGroupArray(symbols[member])) digester.mention(member);
      for (const target of mentions) {
        const known = closed.get(target);
        if (!known && follows && !order.has(target)) order.set(target, order.size);
        if (known) digester.part(known);
        else digester.words(order.get(target) ?? -1);
      }
    }
    return { digest: digester.finish(), order };
  }

  function close(members: readonly SymbolId[]): void {
    const ranked = members.map((member) => ({ member, digest: readFrom(member, false).digest }));
    const [least] = ranked.sort((x, y) => compareDigests(x.digest, y.digest));
    if (members.length === 1) return void closed.set(least.member, least.digest);
    const starts = ranked.filter(({ digest }) => compareDigests(digest, least.digest) === 0).slice(0, MOST_STARTS);
    const readings = starts.map(({ member }) => readFrom(member, true));
    for (const member of members) {
      const each = readings.map(({ digest, order }) => new Digester().part(digest).words(order.get(member)!).finish());
      closed.set(member, each.sort(compareDigests)[0]);
    }
  }

  /** Tarjan's algorithm, without recursion: each cycle is closed after all that it reaches. */
  function closeFrom(root: SymbolId): void {
    const waiting: SymbolId[] = [];
    const depths = new Map<SymbolId, number>();
    const open = (symbol: SymbolId) => {
      own.set(symbol, digestOf(symbol));
      depths.set(symbol, waiting.length);
      return { symbol, next: 0, low: waiting.push(symbol) - 1 };
    };
    for (const path = [open(root)]; path.length > 0;) {
      const top = path[path.length - 1];
      const target = own.get(top.symbol)!.mentions.at(top.next++);
      if (target === undefined) {
        path.pop();
        if (top.low === depths.get(top.symbol)) close(waiting.splice(top.low));
        else path[path.length - 1].low = Math.min(path[path.length - 1].low, top.low);
      } else if (closed.has(target)) continue;
      else if (depths.has(target)) top.low = Math.min(top.low, depths.get(target)!);
      else path.push(open(target));
    }
    own.clear();
  }

  const known: (Fingerprint | undefined)[] = symbols.map(() => undefined);
  const compute = (symbol: SymbolId): Fingerprint => {
    if (!closed.has(symbol)) closeFrom(symbol);
    const digest = closed.get(symbol)!;
    if (digest.mentions.length === 0 || isKernel(symbols[symbol])) return hexOf(digest);
    // One kernel may call two functions that each have an array of their own.
    return hexOf(new Digester().part(digest).text(digest.mentions.map(identityOf).join()).finish());
  };
  return (symbol) => (known[symbol] ??= compute(symbol));
}

const isWorkGroupArray = (symbol: ModuleSymbol): boolean =>
  symbol.isDefined && symbol.addressSpace === WORK_GROUP_SPACE && isMutable(symbol);

/** A declaration goes by its name, and so does a definition whose code is not at hand. */
function ownDigester(module: Module): (symbol: SymbolId) => Digest {
  const identityOf = identifierOf(module);
  const fromIr = irDigester(module);
  const entries = FUNCTION_LISTS.flatMap((name) => module.namedMetadata[name] ?? []).filter(isTuple);
  const entriesOf = groupBy(entries, ([first]) => isSymbol(first) && first.symbol);
  return (id) => {
    const symbol = module.symbols[id];
    const held = symbol.isDefined ? (fromIr(id) ?? module.code?.digest?.(id)) : undefined;
    if (!held) return digestOfText(identityOf(id));
    const digester = new Digester().text(symbol.kind).part(held);
    digester.words(symbol.addressSpace, symbol.qualifiers?.alignment, Number(isMutable(symbol)));
    if (isMutable(symbol) && !isWorkGroupArray(symbol)) digester.text(identityOf(id));
    return digester
      .parts((entriesOf.get(id) ?? []).map((entry) => digestOfText(JSON.stringify(entry.slice(1)))))
      .finish();
  };
}

/** The linker's `.N` differs between builds, so local symbols of one name go by their order instead. */
function identifier(module: Module): (symbol: SymbolId) => string {
  const { symbols } = module;
  let ranks: Map<SymbolId, number> | undefined;
  const rank = (): Map<SymbolId, number> => {
    const locals = symbolsWhere(module, ({ linkage }) => isLocal(linkage));
    const groups = gather(locals, (id) => withoutUniqueSuffix(symbols[id].name));
    return new Map(groups.flatMap((group) => group.map((id, place) => [id, place])));
  };
  return (id) => {
    const { name, linkage } = symbols[id];
    if (isLocal(linkage)) return `${withoutUniqueSuffix(name)} ${(ranks ??= rank()).get(id)}`;
    // The number of another name, such as an intrinsic's, is part of it.
    return withoutUniqueSuffix(name) === withoutNumber(name) ? name : withoutUniqueSuffix(name);
  };
}
