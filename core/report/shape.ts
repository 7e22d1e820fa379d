// The shape of a saved build, version 1. Reports are kept for years, so every later release must read this: a name here
// never changes or gains another meaning, and a new field is `optional` or a `list`.

import type { LaunchLog } from "../explain/compare/launch-log.ts";
import type { Change } from "../explain/compare/what-if.ts";
import type { SourceLine } from "../explain/duplicates/duplicate.ts";
import type { Frame, InlinedFunction, Stretch } from "../explain/duplicates/inlined.ts";
import type { Check, Difference } from "../files/opened.ts";
import { isInteger, isSymbol, isTuple, type Metadata, type MetadataInteger } from "../module/metadata.ts";
import {
  type CallSite,
  type Comdat,
  CONVENTIONS,
  type FeatureUse,
  type IndirectCall,
  type Linkage,
  LINKAGE_CODES,
  type ModuleSymbol,
  type NameClash,
  type Qualifiers,
  SELECTIONS,
  type SourceLocation,
  SYMBOL_KINDS,
} from "../module/module.ts";
import { type Use, type UseGraph, UseGraphBuilder, usesBy } from "../module/uses.ts";
import type { Declaration } from "../names/declaration.ts";
import type { Bytes } from "../size/bytes.ts";
import type { Cost, SharedItem } from "../size/count/shared.ts";
import type { Costs, SymbolCost } from "../size/count/symbols.ts";
import type { Measurement } from "../size/measure.ts";
import type { Operations } from "../size/shipped.ts";
import { type CategoryRule, RULE_KINDS } from "../split/rule.ts";
import { MODES, type Switch, SWITCHES, type ToolId } from "../split/settings.ts";
import type { PropertySet, PropertyValue } from "../split/split.ts";
import { BFLOAT16_KINDS } from "../split/sycl/library-images.ts";
import { TOOLS } from "../split/tools.ts";
import type { PageSettings } from "../views/choices.ts";
import type { NamedSelection } from "../views/selection.ts";
import {
  ascending,
  type Column,
  demand,
  flag,
  later,
  list,
  map,
  number,
  oneOf,
  optional,
  record,
  shared,
  stored,
  table,
  text,
} from "./columns.ts";
import type { SavedFacts } from "./facts.ts";
import type { SavedBuild, SavedImage, SavedModule } from "./save.ts";

const [numbers, texts] = [list(number), list(text)];
const [maybeNumber, maybeText, maybeFlag] = [optional(number), optional(text), optional(flag)];

// The index.

/** At most one field is there, and none for null. */
interface MetadataFields {
  readonly text?: string;
  readonly integer?: MetadataInteger;
  readonly symbol?: number;
  readonly tuple?: readonly Metadata[];
}

const metadata: Column<Metadata> = shared(
  stored<Metadata, MetadataFields>(
    record({
      text: maybeText,
      integer: optional(record<MetadataInteger>({ width: number, value: number })),
      symbol: maybeNumber,
      tuple: optional(list(later(() => metadata))),
    }),
    (item) => {
      if (isTuple(item)) return { tuple: item };
      if (isInteger(item)) return { integer: item };
      return isSymbol(item) ? item : { text: item ?? undefined };
    },
    ({ text: string, integer, symbol, tuple }) =>
      symbol === undefined ? (string ?? integer ?? tuple ?? null) : { symbol },
  ),
);

const symbol = record<ModuleSymbol>({
  name: text,
  kind: oneOf(SYMBOL_KINDS),
  isDefined: flag,
  linkage: oneOf(Object.keys(LINKAGE_CODES) as Linkage[]),
  comdat: number,
  qualifiers: shared(
    record<Qualifiers>({
      visibility: oneOf(["default", "hidden", "protected"]),
      dllStorage: oneOf(["", "dllimport", "dllexport"]),
      isDsoLocal: flag,
      unnamedAddress: oneOf(["", "unnamed_addr", "local_unnamed_addr"]),
      alignment: number,
    }),
    (qualifiers) => JSON.stringify(qualifiers),
  ),
  isConstant: flag,
  addressSpace: number,
  convention: oneOf([...CONVENTIONS, "other"]),
  signature: number,
  attributes: shared(map(text, text)),
  indirectCalls: list(record<IndirectCall>({ signature: number, place: number, isInvoke: flag })),
  hasIrregularCall: flag,
  returnsAtOnce: flag,
  instructionCount: number,
  size: number,
  debugSize: number,
});

/** A list for each symbol. */
const uses = stored<UseGraph, readonly (readonly Use[])[]>(
  list(list(record<Use>({ target: number, kind: number, place: number }))),
  (graph) => Array.from({ length: graph.offsets.length - 1 }, (_, user) => usesBy(graph, user)),
  (lists) => {
    const builder = new UseGraphBuilder(lists.length);
    lists.forEach((some, user) => {
      for (const { target, kind, place } of some) {
        demand(target in lists);
        builder.add(user, target, kind, place);
      }
    });
    return builder.build();
  },
);

const index = record<SavedModule["index"]>({
  name: text,
  extension: oneOf(["bc", "ll", "spv", "bin"]),
  byteCount: number,
  producer: text,
  triple: text,
  dataLayout: maybeText,
  symbols: list(symbol),
  origins: optional(texts),
  clashes: optional(list(record<NameClash>({ name: text, sources: texts }))),
  comdats: list(record<Comdat>({ name: text, selection: oneOf(SELECTIONS) })),
  uses,
  sharedDebugSize: number,
  attachments: table(map(number, list(metadata))),
  namedMetadata: table(list(metadata)),
  signatures: map(number, text),
  lists: map(number, list(numbers)),
  calls: list(record<CallSite>({ caller: number, callee: number, passed: numbers })),
});

// The facts.

const bytes = record<Bytes>({ code: number, names: number, debug: number });
const line = record<SourceLine>({ file: text, line: number });
const cost = record<Cost>({ own: bytes, needs: ascending });
const symbolCost = record<SymbolCost>({ definition: cost, declaration: cost, exportBytes: number, unit: number });

const costs = record<Costs>({
  symbols: list(symbolCost),
  shared: list(
    record<SharedItem>({ part: oneOf(["code", "data", "names", "debug"]), words: number, needs: ascending }),
  ),
  keptUnits: numbers,
  linkOnce: number,
  cut: map(text, symbolCost) as Column<Costs["cut"]>,
});

const featureUse = record<FeatureUse>({
  kind: oneOf(["instruction", "promoted", "type", "attribute"]),
  holders: numbers,
  place: number,
  chain: list(
    record<SourceLocation>({
      file: text,
      directory: text,
      line: number,
      column: number,
      scope: text,
      linkageName: text,
    }),
  ),
  type: maybeText,
});

const callee = record<InlinedFunction>({
  file: text,
  line: number,
  member: text,
  name: text,
  key: text,
  argumentCount: number,
});
const frame = record<Frame>({ callee: shared(callee), site: line });
const stretch = record<Stretch>({ frames: list(shared(frame)), bytes, repeats: ascending });

const facts = record<SavedFacts>({
  fingerprints: optional(texts),
  featureUses: optional(map(text, list(featureUse))),
  declarations: optional(list(optional(shared(record<Declaration>({ file: text, line: number, parameters: texts }))))),
  costs: optional(costs),
  measurement: optional(
    record<Measurement>({ bytes, named: map(text, bytes), unnamed: list(bytes), operations: map(text, number) }),
  ),
  definedAt: optional(list(line)),
  stretches: optional(list(optional(list(stretch)))),
  sourcesOfUses: optional(list(map(number, record({ source: text, line: text })))),
  typedUses: optional(list(map(text, record({ place: number, source: text })))),
  outline: optional(list(optional(record<Operations>({ count: number, mayGrow: flag, hasDebugInfo: flag })))),
  hasPrefixData: optional(list(flag)),
  mentionCount: optional(numbers),
  bareElements: optional(list(list(flag))),
  castsSimdHelper: optional(list(flag)),
  implicitLocalParameter: optional(list(maybeNumber)),
});

// The build.

const module = record<SavedModule>({ index, facts });

const propertyValue = stored<PropertyValue, { value: number; bytes?: readonly number[] }>(
  record({ value: number, bytes: optional(numbers) }),
  (value) => (typeof value === "number" ? { value } : { value: value.bits, bytes: [...value.bytes] }),
  ({ value, bytes: held }) => (held ? { bits: value, bytes: Uint8Array.from(held) } : value),
);

const image = record<SavedImage>({
  code: module,
  symbols: optional(texts),
  properties: optional(list(record<PropertySet>({ name: text, values: map(text, propertyValue) }))),
  target: maybeText,
  storedSize: maybeNumber,
});

const settings = record<PageSettings>({
  tool: oneOf(Object.keys(TOOLS) as ToolId[]),
  mode: oneOf(MODES),
  switches: list(oneOf(Object.keys(SWITCHES) as Switch[])),
  parts: number,
  attribute: text,
  device: maybeText,
  libraryFolder: maybeText,
  listsConstants: maybeFlag,
  launched: optional(texts),
  notApplied: texts,
  readings: optional(texts),
  impliedMode: optional(record({ mode: oneOf(MODES), reason: text })),
  isNewest: maybeFlag,
  separately: maybeFlag,
  isQuiet: maybeFlag,
  printsText: maybeFlag,
  rules: optional(list(record<CategoryRule>({ kind: oneOf(RULE_KINDS), text, category: maybeText }))),
});

const change = record({
  kind: oneOf(["cut", "entry-point", "family"]),
  user: maybeText,
  symbol: maybeText,
  family: maybeText,
  picks: optional(list(record({ argument: text, value: text }))),
  onlyEmpty: maybeFlag,
}) as unknown as Column<Change>;

const launchLog = record<LaunchLog>({
  title: text,
  kernels: texts,
  notFound: texts,
  vague: texts,
  loaded: optional(numbers),
  isTicked: maybeFlag,
});

const difference = record<Difference>({ message: text, symbols: texts });

export const BUILD = record<SavedBuild>({
  title: text,
  name: text,
  notes: texts,
  target: text,
  inputCount: number,
  kind: oneOf(["module", "separate", "finished"]),
  inputs: list(module),
  united: optional(facts),
  bfloat16Libraries: map(oneOf(BFLOAT16_KINDS), module),
  finished: optional(
    record({ source: oneOf(["table", "shipped"]), path: text, isOlder: flag, images: list(image), united: facts }),
  ),
  check: optional(record<Check>({ differences: list(difference), scope: texts, advice: texts })),
  measured: optional(list(optional(image))),
  settings,
  whatIf: list(change),
  showsFinished: flag,
  view: maybeText,
  trial: optional(record({ log: optional(launchLog), missing: texts, device: text })),
  selection: optional(
    record<NamedSelection>({
      symbol: maybeText,
      family: maybeText,
      duplicate: maybeText,
      feature: maybeText,
      image: maybeText,
    }),
  ),
});
