import { gather, groupBy } from "../../module/group-by.ts";
import {
  attachmentOf,
  isInteger,
  isTuple,
  type Metadata,
  type MetadataInteger,
  unsigned,
} from "../../module/metadata.ts";
import type { Module, SymbolId } from "../../module/module.ts";
import { byteOrderKey } from "../../module/name-bytes.ts";
import { field } from "../categories.ts";
import type { Mode } from "../settings.ts";
import type { Category, KeyField, KeyFieldId } from "../split.ts";

type Items = readonly Metadata[] | undefined;
type Facts = Pick<Module, "symbols" | "attachments">;

export function integers(items: Items): MetadataInteger[] {
  return items?.filter(isInteger) ?? [];
}

/** An aspect is a number, or a pair of its name and number. */
export function aspects(items: Items): MetadataInteger[] {
  return integers(items?.map((item) => (isTuple(item) ? item[1] : item)));
}

const decimals = (items: MetadataInteger[]): string[] => items.map((item) => String(unsigned(item)));
const sizes = (items: Items): string[] => decimals(integers(items));
const sortedAspects = (items: Items): string[] => decimals(aspects(items)).sort((a, b) => Number(a) - Number(b));
const strings = (items: Items): string[] => items?.filter((item) => typeof item === "string") ?? [];

/** One with a reader is metadata, any other an attribute. */
interface KeySource {
  readonly id: KeyFieldId;
  readonly name: string;
  readonly read?: (items: Items) => string[];
}

/** In the order in which the real tool strings them together. */
const FIELDS: readonly KeySource[] = [
  { id: "source", name: "sycl-module-id" },
  { id: "virtual-set", name: "indirectly-callable" },
  { id: "register-mode", name: "sycl-register-alloc-mode" },
  { id: "grf-size", name: "sycl-grf-size" },
  { id: "aspects", name: "sycl_used_aspects", read: sortedAspects },
  { id: "work-group-size", name: "reqd_work_group_size", read: sizes },
  { id: "dimensions", name: "work_group_num_dim", read: sizes },
  { id: "sub-group-size", name: "intel_reqd_sub_group_size", read: sizes },
  { id: "optimization", name: "sycl-optlevel" },
  { id: "joint-matrix", name: "sycl_joint_matrix", read: strings },
  { id: "joint-matrix-mad", name: "sycl_joint_matrix_mad", read: strings },
];

/** The key of an entry point under Auto and Per source. */
export function sourceKey(module: Facts, symbol: SymbolId): KeyField[] {
  return FIELDS.map((each) => ({ id: each.id, values: valuesOf(module, symbol, each) }));
}

const NO_VALUES: readonly string[] = [];

function valuesOf(module: Facts, symbol: SymbolId, { name, read }: KeySource): readonly string[] {
  if (read) {
    const items = attachmentOf(module, symbol, name);
    return items ? read(items) : NO_VALUES;
  }
  const value = module.symbols[symbol].attributes.get(name);
  return value ? [value] : NO_VALUES;
}

/** The real tool compares keys as this one string, so different fields can give equal keys. */
function keyText(module: Facts, symbol: SymbolId): string {
  let text = "";
  for (const each of FIELDS) {
    const values = valuesOf(module, symbol, each);
    text += values.length === 0 ? "-" : `${each.read ? "-" : ""}${values.join("-")}-`;
  }
  return text;
}

/** Thousands of kernels share their attributes and tuples, so the text is made once for each combination of them. */
function keyTexts(module: Facts, entryPoints: readonly SymbolId[]): (symbol: SymbolId) => string {
  let alike = gather(entryPoints, (symbol) => module.symbols[symbol].attributes);
  for (const { name, read } of FIELDS) {
    const tuples = read && module.attachments[name];
    if (tuples?.size) alike = alike.flatMap((members) => gather(members, (symbol) => tuples.get(symbol)));
  }
  const texts = Array<string>(module.symbols.length);
  for (const members of alike) {
    const text = keyText(module, members[0]);
    for (const symbol of members) texts[symbol] = text;
  }
  return (symbol) => texts[symbol];
}

/** Entry points with equal keys form a category, and categories come in descending order of the key's bytes. */
export function categoriesByKey(module: Facts, entryPoints: readonly SymbolId[], mode: Mode): Category[] {
  if (mode === "none") return [{ key: [], entryPoints }];
  const nameOf = (symbol: SymbolId): string => module.symbols[symbol].name;
  const groups = groupBy(entryPoints, mode === "kernel" ? nameOf : keyTexts(module, entryPoints));
  return Array.from(groups, ([text, members]) => ({ order: byteOrderKey(text), members }))
    .sort((a, b) => (a.order < b.order ? 1 : -1))
    .map(({ members }) => ({
      key: mode === "kernel" ? [field("name", nameOf(members[0]))] : sourceKey(module, members[0]),
      entryPoints: members,
    }));
}
