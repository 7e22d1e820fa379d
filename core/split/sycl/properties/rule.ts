// What the rule of a property set is made of, and how the rules are applied to an image.

import { type Metadata, type MetadataInteger, unsigned } from "../../../module/metadata.ts";
import type { Module, ModuleSymbol, SymbolId } from "../../../module/module.ts";
import { encodeName } from "../../../module/name-bytes.ts";
import { type HeldSymbol, heldSymbols, type PlannedImage } from "../../engine/planned-image.ts";
import type { Settings, Switch } from "../../settings.ts";
import type { PropertySet, PropertyValue } from "../../split.ts";
import { integers } from "../keys.ts";

export interface PropertyContext {
  readonly module: Module;
  readonly settings: Settings;
  readonly attachments: Module["attachments"];
}

/** A property without a value is left out. */
export type PropertyEntry = readonly [name: string, value: PropertyValue | undefined];

/** One set of a `.prop` file. `entries` looks at the module once, and returns what reads a single image. */
export interface PropertyRule {
  readonly name: string;
  readonly needs?: Switch;
  readonly isWrittenEmpty?: boolean;
  readonly entries: (context: PropertyContext) => (image: PlannedImage) => readonly PropertyEntry[];
}

/** The properties of any image, by the given rules. Nothing is looked at before the first image is asked for. */
export function propertiesBy(
  rules: readonly PropertyRule[],
  context: PropertyContext,
): (image: PlannedImage) => PropertySet[] {
  const active = rules.filter(({ needs }) => !needs || context.settings.switches.includes(needs));
  let readers: ((image: PlannedImage) => readonly PropertyEntry[])[] | undefined;
  return (image) => {
    readers ??= active.map((rule) => rule.entries(context));
    const sets: PropertySet[] = [];
    readers.forEach((read, index) => {
      let values = active[index].isWrittenEmpty ? new Map<string, PropertyValue>() : undefined;
      for (const [name, value] of read(image)) {
        if (value !== undefined && !values?.has(name)) (values ??= new Map()).set(name, value);
      }
      if (values) sets.push({ name: `SYCL/${active[index].name}`, values });
    });
    return sets;
  };
}

/** Finds the symbols of an image that have some rare attribute or metadata, each with its value. */
export type Probe<Answer> = (image: PlannedImage) => readonly (HeldSymbol & { readonly answer: Answer })[];

const NO_ANSWERS: readonly never[] = [];

/** Calls `ask` once for each symbol of the module, so that an image costs only look-ups, or nothing if no symbol has a value. */
export function probe<Answer>(
  module: Module,
  ask: (symbol: ModuleSymbol, id: SymbolId) => Answer | undefined,
): Probe<Answer> {
  const { symbols } = module;
  let found: (Answer | undefined)[] | undefined;
  for (let id = 0; id < symbols.length; id++) {
    const answer = ask(symbols[id], id);
    if (answer !== undefined) (found ??= Array<Answer | undefined>(symbols.length))[id] = answer;
  }
  if (!found) return () => NO_ANSWERS;
  const answers = found;
  const hasAnswer = (symbol: SymbolId): boolean => answers[symbol] !== undefined;
  return (image) =>
    heldSymbols(image, hasAnswer).map((held) => Object.assign(held, { answer: answers[held.symbol] as Answer }));
}

/** The functions that have one of these attachments. A definition that became a declaration has lost it. */
export function attachmentProbe(context: PropertyContext, ...kinds: string[]): Probe<readonly Metadata[]> {
  const tables = kinds.flatMap((kind) => context.attachments[kind] ?? []).filter(({ size }) => size > 0);
  if (tables.length === 0) return () => NO_ANSWERS;
  const find = probe(context.module, ({ kind }, id) => {
    let items: readonly Metadata[] | undefined;
    if (kind === "function") for (let i = 0; i < tables.length; i++) items ??= tables[i].get(id);
    return items;
  });
  return (image) => {
    const found = find(image);
    return found.length === 0 ? found : found.filter(({ hasAttachments }) => hasAttachments);
  };
}

export function firstOf<Item, Value>(
  items: readonly Item[],
  read: (item: Item) => Value | undefined,
): Value | undefined {
  for (const item of items) {
    const value = read(item);
    if (value !== undefined) return value;
  }
  return undefined;
}

// The values of properties, from metadata and attributes.

const bytesOf = (bytes: Uint8Array): PropertyValue => ({ bits: bytes.length * 8, bytes });

export const text = (value: string): PropertyValue => bytesOf(encodeName(value));

export const u32 = (item: MetadataInteger): number => Number(unsigned(item) & 0xffffffffn);

export const u32s = (values: readonly number[]): PropertyValue =>
  bytesOf(new Uint8Array(new Uint32Array(values).buffer));

export const u64s = (items: MetadataInteger[]): PropertyValue =>
  bytesOf(new Uint8Array(BigUint64Array.from(items, unsigned).buffer));

export const firstNumber = (items?: readonly Metadata[]): number | undefined => items && integers(items).map(u32)[0];

export const decimal = (value?: string): number | undefined =>
  value && /^\d+$/.test(value) ? Number(value) >>> 0 : undefined;
