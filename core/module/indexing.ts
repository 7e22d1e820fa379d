// How a reader makes an Index. A table is filled when it is first looked at, since a split reads few of them.

import { fingerprintOf } from "./fingerprint/fingerprint.ts";
import { isTuple, type Metadata } from "./metadata.ts";
import {
  type Index,
  type Module,
  type ModuleSymbol,
  NO_QUALIFIERS,
  NONE,
  type SignatureId,
  type SymbolId,
} from "./module.ts";
import { callsWithFunctions, listsIn } from "./view/queries.ts";

type Reading = Pick<Index, "name" | "extension" | "triple" | "symbols" | "uses"> &
  Partial<Module> & { readonly signatureText?: (signature: SignatureId) => string };

const EMPTY = { producer: "", comdats: [], sharedDebugSize: 0, attachments: {}, namedMetadata: {} };

export function moduleOf({ signatureText = () => "", ...known }: Reading): Module {
  let signatures: Index["signatures"] | undefined;
  const signaturesOf = (symbol: ModuleSymbol): SignatureId[] =>
    [symbol, ...symbol.indirectCalls].flatMap(({ signature }) => (signature === NONE ? [] : signature));
  return {
    ...EMPTY,
    byteCount: known.code?.bytes?.length ?? 0,
    ...known,
    get signatures() {
      return (signatures ??= new Map(known.symbols.flatMap(signaturesOf).map((id) => [id, signatureText(id)])));
    },
    get lists() {
      return listsIn(this);
    },
    get calls() {
      return callsWithFunctions(this);
    },
  };
}

const NO_ATTRIBUTES: ModuleSymbol["attributes"] = new Map();
export const NO_CALLS: ModuleSymbol["indirectCalls"] = [];

/** A declared function, for a reader to fill in. */
export function blankSymbol(): ModuleSymbol {
  return {
    name: "",
    kind: "function",
    isDefined: false,
    linkage: "external",
    comdat: NONE,
    qualifiers: NO_QUALIFIERS,
    isConstant: false,
    addressSpace: 0,
    convention: "other",
    signature: NONE,
    attributes: NO_ATTRIBUTES,
    indirectCalls: NO_CALLS,
    hasIrregularCall: false,
    returnsAtOnce: false,
    instructionCount: 0,
    size: 0,
    debugSize: 0,
  };
}

/** `structuredClone` fills it in as it copies. */
export function lazyTable<Value>(keys: Iterable<string>, compute: (key: string) => Value): Record<string, Value> {
  const table: Record<string, Value> = Object.create(null);
  for (const key of new Set(keys)) {
    let value: Value | undefined;
    Object.defineProperty(table, key, { enumerable: true, get: () => (value ??= compute(key)) });
  }
  return table;
}

/** An attachment that is no plain tuple, such as a debug node, has no items. */
export function attachmentTable(
  kinds: Iterable<string>,
  symbols: readonly ModuleSymbol[],
  nodeOf: (symbol: SymbolId, kind: string) => Metadata | undefined,
): Index["attachments"] {
  return lazyTable(kinds, (kind) => {
    const found = new Map<SymbolId, readonly Metadata[]>();
    for (let symbol = 0; symbol < symbols.length; symbol++) {
      const node = nodeOf(symbol, kind);
      if (node !== undefined) found.set(symbol, isTuple(node) ? node : []);
    }
    return found;
  });
}

/** What can be saved of a module, or sent to another thread. */
export function indexOf(module: Module): Index {
  const { code: _code, original: _original, ...index } = module;
  return { ...index, fingerprints: module.symbols.map((_, symbol) => fingerprintOf(module, symbol)) };
}
