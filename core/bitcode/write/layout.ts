// Works out all that an image holds and gives it its ids, so that writing is one pass.

import { UNIT_LIST } from "../../module/debug-units.ts";
import { InputError } from "../../module/input-error.ts";
import { isTuple, type Metadata } from "../../module/metadata.ts";
import type { Comdat } from "../../module/module.ts";
import type { ResolvedPlan } from "../../module/resolve-plan.ts";
import { isIntrinsic } from "../../module/symbols.ts";
import { ConstantCode, FIXED_SCOPES } from "../codes.ts";
import { Space } from "../schema.ts";
import { Additions, reachFromAdded } from "./additions.ts";
import { reachUnits, type SharedMetadata } from "./debug-units.ts";
import { numberMerged } from "./merge/number-merged.ts";
import { type Numbering, numberingsFor } from "./numbering.ts";
import { numberSymbols, SymbolRecord } from "./symbols.ts";

const NO_CALLBACK = 71;

export interface Layout {
  readonly parts: readonly Numbering[];
  readonly symbols: readonly SymbolRecord[];
  readonly comdats: readonly Comdat[];
  /** By `Space` and part, the entities to write, in the order of their new ids. Symbols and `shared` come before. */
  readonly entities: readonly (readonly Int32Array[])[];
  /** These come after. */
  readonly additions: Additions;
  /** By `Space`. */
  readonly counts: readonly number[];
  readonly shared: SharedMetadata;
  readonly namedMetadata: ReadonlyMap<string, readonly number[]>;
}

export function layOut(plan: ResolvedPlan): Layout {
  const parts = numberingsFor(plan.parts);
  refuseMixedPointers(parts);
  // Once it is optimized, `map` gives another kind of array, and V8 then compiles all that reads it again.
  const symbols: SymbolRecord[] = [];
  for (const symbol of plan.symbols) symbols.push(new SymbolRecord(parts[symbol.part], symbol));

  const [shared] = parts.map((part, index) =>
    reachUnits(part, plan.parts[index], plan.prunesDebugInfo, parts.length === 1),
  );
  for (const symbol of symbols) symbol.reach(parts);
  for (const { part, resolved } of symbols)
    if (resolved.edit.attachments)
      for (const items of Object.values(resolved.edit.attachments)) reachFromAdded(part, items);
  const named = reachNamedMetadata(plan, parts);
  for (const part of parts) part.complete(plan.isSwept);

  const counts = Array<number>(Space.Count).fill(0);
  counts[Space.SyncScope] = FIXED_SCOPES.length;
  counts[Space.Value] = symbols.length;
  counts[Space.Metadata] = shared.all.length;
  const additions = new Additions(parts, counts);
  const entities: Int32Array[][] = [];
  // Each space mentions only itself and those before it.
  for (let space = 0; space < Space.Metadata; space++) entities.push(numberSpace(parts, space, counts));
  numberSymbols(symbols, parts, additions);
  for (const part of parts) {
    for (const value of part.deadValues)
      part.setId(Space.Value, value, additions.constant(additions.typeOf(part, value), ConstantCode.Poison, []));
  }
  entities.push(numberSpace(parts, Space.Metadata, counts));

  for (const symbol of symbols) symbol.addList(additions);
  const namedMetadata = numberNamedMetadata(named, additions);
  const moved = parts.filter((_, index) => plan.parts[index].isMoved);
  if (moved.length > 0) dropNoCallback(moved, symbols, additions);
  for (const symbol of symbols) symbol.addProperties(additions);
  for (const part of parts) {
    part.valueShift = counts[Space.Value] - part.bitcode.counts[Space.Value];
    part.metadataShift = counts[Space.Metadata] - part.bitcode.counts[Space.Metadata];
  }
  return { parts, symbols, comdats: plan.comdats, entities, additions, counts, shared, namedMetadata };
}

function refuseMixedPointers(parts: readonly Numbering[]): void {
  const typed = parts.find(({ bitcode }) => bitcode.hasTypedPointers);
  const opaque = typed && parts.find(({ bitcode }) => bitcode.hasOpaquePointers);
  if (!opaque) return;
  const files = `${typed.records.describe()} has typed pointers and ${opaque.records.describe()} has opaque ones`;
  throw new InputError(`${files}, so they cannot be linked.`, {
    hint: "Build all files with one compiler, or link them with the newer compiler's llvm-link and open the result.",
  });
}

/** Returns the entities to write, by part. */
function numberSpace(parts: readonly Numbering[], space: Space, counts: number[]): Int32Array[] {
  if (parts.length > 1) return numberMerged(parts, space, counts);
  const entities = parts[0].reachedIn(space);
  const { ids } = parts[0];
  for (let index = 0; index < entities.length; index++) ids[entities[index]] = counts[space] + index;
  counts[space] += entities.length;
  return [entities];
}

/** Points the moved parts at attribute lists without `nocallback`. Intrinsics keep it. */
function dropNoCallback(moved: readonly Numbering[], symbols: readonly SymbolRecord[], additions: Additions): void {
  for (const symbol of symbols) {
    const list = symbol.get(symbol.layout.attributes);
    if (list !== 0 && isIntrinsic(symbol.resolved.name))
      symbol.set(symbol.layout.attributes, symbol.part.idOf(Space.AttributeList, list - 1) + 1);
  }
  for (const part of moved) additions.dropAttribute(part, NO_CALLBACK);
}

/** What one part gives to a named list: ids of its module's nodes, or tuples from the plan. */
interface ListSlice {
  readonly name: string;
  readonly part: Numbering;
  readonly nodes: readonly (number | readonly Metadata[])[];
  /** The list of units, of which only those stay that something else reaches. */
  readonly isPruned: boolean;
}

function reachNamedMetadata(plan: ResolvedPlan, parts: readonly Numbering[]): ListSlice[] {
  const slices: ListSlice[] = [];
  parts.forEach((part, index) => {
    const [own, changes] = [part.bitcode.namedMetadata, plan.parts[index].namedMetadata];
    for (const name of new Set([...own.keys(), ...changes.keys()])) {
      if (changes.get(name) === null) continue;
      const nodes = changes.get(name)?.filter(isTuple) ?? part.records.operandList(own.get(name)!);
      const isPruned = plan.prunesDebugInfo && name === UNIT_LIST;
      slices.push({ name, part, nodes, isPruned });
      for (const node of nodes) {
        if (typeof node !== "number") reachFromAdded(part, node);
        else if (!isPruned) part.reach(Space.Metadata, node);
      }
    }
  });
  return slices;
}

/** By name, the new ids of the nodes. */
function numberNamedMetadata(slices: readonly ListSlice[], additions: Additions): Map<string, number[]> {
  const lists = new Map<string, number[]>();
  for (const { name, part, nodes, isPruned } of slices) {
    const list = lists.get(name) ?? [];
    lists.set(name, list);
    for (const node of nodes) {
      if (typeof node !== "number") list.push(additions.metadata(part, node));
      else if (!isPruned || part.has(Space.Metadata, node)) list.push(part.idOf(Space.Metadata, node));
    }
  }
  return lists;
}
