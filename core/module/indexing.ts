// How what a reader knows becomes an Index. A table is filled when it is first looked at, since a split reads few.

import { cached } from "./cached.ts";
import { fingerprintOf } from "./fingerprint/fingerprint.ts";
import type { Metadata } from "./metadata.ts";
import { type Code, type Index, type Module, NONE, type SignatureId, type SymbolId } from "./module.ts";
import { callsWithFunctions, listsIn } from "./view/queries.ts";

type Known = "name" | "extension" | "byteCount" | "triple" | "symbols" | "uses";
type Optional = "producer" | "dataLayout" | "comdats" | "sharedDebugSize";

export interface Reading extends Pick<Index, Known>, Partial<Pick<Index, Optional>> {
  readonly attachmentKinds?: Iterable<string>;
  readonly metadataNames?: Iterable<string>;
  attachment?(symbol: SymbolId, kind: string): readonly Metadata[] | undefined;
  namedMetadata?(name: string): readonly Metadata[] | undefined;
  signatureText?(signature: SignatureId): string;
}

export function moduleOf(reading: Reading, code?: Code): Module {
  const {
    name,
    extension,
    byteCount,
    triple,
    symbols,
    uses,
    dataLayout,
    producer = "",
    comdats = [],
    sharedDebugSize = 0,
  } = reading;
  const facts = { name, extension, byteCount, triple, symbols, uses, dataLayout, producer, comdats, sharedDebugSize };
  return {
    ...facts,
    code,
    attachments: lazyTable(reading.attachmentKinds ?? [], (kind) => {
      const found = new Map<SymbolId, readonly Metadata[]>();
      for (let symbol = 0; symbol < symbols.length; symbol++) {
        const items = reading.attachment?.(symbol, kind);
        if (items) found.set(symbol, items);
      }
      return found;
    }),
    namedMetadata: lazyTable(reading.metadataNames ?? [], (list) => reading.namedMetadata?.(list)),
    get signatures() {
      return signaturesIn(reading);
    },
    get lists() {
      return listsIn(this);
    },
    get calls() {
      return callsWithFunctions(this);
    },
  };
}

const signaturesIn = cached((reading: Reading) => {
  const used = new Set(reading.symbols.flatMap((it) => [it, ...it.indirectCalls].map(({ signature }) => signature)));
  used.delete(NONE);
  return new Map(Array.from(used, (signature) => [signature, reading.signatureText?.(signature) ?? ""]));
});

/** `structuredClone` fills it in as it copies. */
export function lazyTable<Value>(keys: Iterable<string>, compute: (key: string) => Value): Record<string, Value> {
  const table: Record<string, Value> = Object.create(null);
  for (const key of new Set(keys)) {
    let value: Value | undefined;
    Object.defineProperty(table, key, { enumerable: true, get: () => (value ??= compute(key)) });
  }
  return table;
}

/** What can be saved of a module, or sent to another thread. */
export function indexOf(module: Module): Index {
  const { code: _code, original: _original, ...index } = module;
  return { ...index, fingerprints: module.symbols.map((_, symbol) => fingerprintOf(module, symbol)) };
}
