// Decides what a plan means. The writers only spell the result, so text and bitcode cannot disagree.

import { gather } from "./group-by.ts";
import { InputError } from "./input-error.ts";
import { isInteger, isSymbol, isTuple, type Metadata } from "./metadata.ts";
import {
  type Comdat,
  type Linkage,
  type ModuleSymbol,
  NO_QUALIFIERS,
  NONE,
  type Qualifiers,
  type SymbolId,
  type SymbolKind,
} from "./module.ts";
import type { ImagePart, ImagePlan, SymbolEdit } from "./plan.ts";
import { impliesDsoLocal, isIntrinsic, isLocal } from "./symbols.ts";

export interface ResolvedPart extends ImagePart {
  /**
   * LLVM's linker moves it into the image. Its struct types then merge with equal ones, and its functions and calls lose
   * `nocallback` (`IRLinker::updateAttributes`).
   */
  readonly isMoved: boolean;
}

/** A symbol of one part, as the image has it. */
export interface ResolvedSymbol {
  /** An index into `ResolvedPlan.parts`. */
  readonly part: number;
  readonly id: SymbolId;
  readonly input: ModuleSymbol;
  /** For what it does to attributes, attachments, elements and the address space. */
  readonly edit: SymbolEdit;
  readonly name: string;
  /** A declared alias or ifunc has become a function or a variable. */
  readonly kind: SymbolKind;
  readonly isDefined: boolean;
  readonly isConstant: boolean;
  readonly linkage: Linkage;
  /** The input's own object, unless the edit may change them. */
  readonly qualifiers: Qualifiers;
  readonly rank: number;
  /** An index into `ResolvedPlan.comdats`, or NONE. */
  comdat: number;
  /**
   * The symbols of other parts that have its name. They are not written, and their uses are uses of this one, through
   * a cast where the two addresses differ in type. If it is an `appending` list, it also gets their elements.
   */
  merged: readonly ResolvedSymbol[];
}

export interface ResolvedPlan {
  readonly parts: readonly ResolvedPart[];
  /** Those to write. Symbols of one kind are in the image's order. */
  readonly symbols: readonly ResolvedSymbol[];
  readonly comdats: readonly Comdat[];
  readonly prunesDebugInfo: boolean;
  readonly isSwept: boolean;
}

const NO_SYMBOLS: readonly ResolvedSymbol[] = [];

const replacesAlias = ({ kind, input }: ResolvedSymbol): boolean => kind !== input.kind;

export function resolvePlan({ parts, prunesDebugInfo, isSwept = false }: ImagePlan): ResolvedPlan {
  const isLink = parts.length > 1;
  const all: ResolvedSymbol[] = [];
  for (let part = 0; part < parts.length; part++) {
    for (let index = 0; index < parts[part].symbols.length; index++) all.push(resolveSymbol(parts, part, index));
  }
  const comdats = mergeComdats(parts, all);
  const symbols = isLink ? mergeByName(parts, all) : all;
  // The declaration that replaces an alias is made after all others.
  if (parts[0].ranks || symbols.some(replacesAlias))
    symbols.sort((a, b) => Number(replacesAlias(a)) - Number(replacesAlias(b)) || a.rank - b.rank);
  return {
    // Files are all moved into an empty module, but the second half of a module is moved into the first.
    parts: (isLink ? withMergedFlags(parts) : parts).map((part, index) => ({
      ...part,
      isMoved: index > 0 || (isLink && part.module !== parts[1].module),
    })),
    symbols,
    comdats,
    prunesDebugInfo,
    isSwept: isSwept || prunesDebugInfo,
  };
}

function resolveSymbol(parts: readonly ImagePart[], part: number, index: number): ResolvedSymbol {
  const { module, symbols, edits, ranks } = parts[part];
  const id = symbols[index];
  const edit = edits[index];
  const input = module.symbols[id];
  const wasAlias = edit.declare && (input.kind === "alias" || input.kind === "ifunc");
  const linkage = edit.declare ? "external" : (edit.linkage ?? input.linkage);
  return {
    part,
    id,
    input,
    edit,
    name: edit.name ?? input.name,
    kind: wasAlias ? (input.signature === NONE ? "variable" : "function") : input.kind,
    isDefined: input.isDefined && !edit.declare,
    isConstant: edit.isConstant ?? input.isConstant,
    linkage,
    qualifiers: wasAlias ? NO_QUALIFIERS : qualifiersOf(input, edit, linkage),
    rank: ranks?.[index] ?? 0,
    comdat: NONE,
    merged: NO_SYMBOLS,
  };
}

/** As in `GlobalValue::setLinkage`, a local linkage resets visibility and DLL storage, and `dso_local` outlasts it. */
function qualifiersOf(input: ModuleSymbol, edit: SymbolEdit, linkage: Linkage): Qualifiers {
  const own = input.qualifiers;
  if (!edit.linkage && !edit.declare && !edit.visibility && !edit.alignment) return own;
  const wasLocal = isLocal(edit.linkage ?? input.linkage);
  const visibility = wasLocal ? "default" : (edit.visibility ?? own.visibility);
  return {
    visibility,
    dllStorage: wasLocal ? "" : own.dllStorage,
    isDsoLocal: own.isDsoLocal || wasLocal || isLocal(input.linkage) || impliesDsoLocal(linkage, visibility),
    unnamedAddress: edit.unnamedAddress ?? own.unnamedAddress,
    alignment: edit.alignment ?? own.alignment,
  };
}

/** Gives the definitions their comdats. Of several parts' selection kinds the last counts, as in `linkGlobalValueProto`. */
function mergeComdats(parts: readonly ImagePart[], symbols: readonly ResolvedSymbol[]): Comdat[] {
  const comdats: Comdat[] = [];
  const indexes = new Map<string | number, number>();
  for (const symbol of symbols) {
    const { input, edit } = symbol;
    if (input.comdat === NONE || !symbol.isDefined || edit.comdat === "drop") continue;
    const own = parts[symbol.part].module.comdats[input.comdat];
    // Hashing long names is slow, and one part has no need of it.
    const key = parts.length > 1 ? own.name : input.comdat;
    symbol.comdat = indexes.get(key) ?? comdats.length;
    indexes.set(key, symbol.comdat);
    if (comdats[symbol.comdat]?.selection === "nodeduplicate") continue;
    comdats[symbol.comdat] = edit.comdat ? { name: own.name, selection: edit.comdat } : own;
  }
  return comdats;
}

/** Of the symbols with one name, the definition is written, or else the first declaration. */
function mergeByName(parts: readonly ImagePart[], symbols: readonly ResolvedSymbol[]): ResolvedSymbol[] {
  return gather(symbols, (symbol) => symbol.name || symbol).map((group) => {
    const written = group.find(({ isDefined }) => isDefined) ?? group[0];
    written.merged = group.filter((symbol) => symbol !== written);
    if (group.length > 1 && isIntrinsic(written.name) && written.kind === "function") checkSignatures(parts, group);
    return written;
  });
}

/** Any other function may be called with another type than it has. */
function checkSignatures(parts: readonly ImagePart[], intrinsics: readonly ResolvedSymbol[]): void {
  // Each file has its own names for equal structs.
  const [first, ...others] = intrinsics.map(({ part, input }) => ({
    file: parts[part].module.name,
    type: parts[part].module.signatures.get(input.signature)?.replace(/%("[^"]*"|[\w.$-]+)/g, "%"),
  }));
  const odd = others.find(({ type }) => type !== first.type);
  if (odd) throw typeClash(intrinsics[0].name, first.file, odd.file);
}

export function typeClash(name: string, file: string, otherFile: string): InputError {
  return new InputError(`@${name} has one type in ${file} and another in ${otherFile}.`, {
    hint: "Build all files with one compiler, or link them with llvm-link and open the result.",
  });
}

/** The definitions whose elements make up a list, in order; undefined if its initializer is written as it is. */
export function listSources(symbol: ResolvedSymbol): ResolvedSymbol[] | undefined {
  const { kind, isDefined, linkage, edit, merged } = symbol;
  if (kind !== "variable" || !isDefined) return undefined;
  const isJoined = linkage === "appending" && merged.length > 0;
  return isJoined || edit.elements ? [symbol, ...merged.filter((list) => list.isDefined)] : undefined;
}

const FLAGS = "llvm.module.flags";

/** A flag is its behaviour in a link, its key and its value. */
const Behaviour = { Error: 1, Warning: 2, Require: 3, Override: 4, Append: 5, AppendUnique: 6, Max: 7, Min: 8 };

interface ModuleFlag {
  readonly part: ImagePart;
  readonly node: readonly Metadata[];
}

const numberOf = (item: Metadata): number => (isInteger(item) ? item.value : 0);
const textOf = (item: Metadata): string => JSON.stringify(item);

/** `IRLinker::linkModuleFlagsMetadata`: leaves one flag of each key, in the part that it comes from. */
function withMergedFlags(parts: readonly ImagePart[]): readonly ImagePart[] {
  const lists = parts.map(({ namedMetadata, module }) =>
    namedMetadata.has(FLAGS) ? namedMetadata.get(FLAGS) : module.namedMetadata[FLAGS],
  );
  const flags = new Map<string, ModuleFlag>();
  parts.forEach((part, index) => {
    for (const node of lists[index]?.filter(isTuple) ?? []) {
      const key = textOf(numberOf(node[0]) === Behaviour.Require ? node : node[1]);
      const earlier = flags.get(key);
      flags.set(key, earlier ? merge(earlier, { part, node }) : { part, node });
    }
  });
  const withAbsentAsZero = (node: ModuleFlag["node"]): ModuleFlag["node"] => {
    const [behaviour, key, value] = node;
    if (numberOf(behaviour) !== Behaviour.Min || !isInteger(value)) return node;
    const isEverywhere = lists.every((list) => !list?.length || list.some((flag) => isTuple(flag) && flag[1] === key));
    return isEverywhere ? node : [behaviour, key, { ...value, value: 0 }];
  };
  return parts.map((part, index) => {
    if (!lists[index]) return part;
    const own = [...flags.values()].filter((flag) => flag.part === part).map(({ node }) => withAbsentAsZero(node));
    return { ...part, namedMetadata: new Map(part.namedMetadata).set(FLAGS, own) };
  });
}

function merge(earlier: ModuleFlag, later: ModuleFlag): ModuleFlag {
  const [behaviour, key, first] = earlier.node;
  const second = later.node[2];
  const behaviours = [numberOf(behaviour), numberOf(later.node[0])];
  const isWinner = (flag: ModuleFlag): boolean => numberOf(flag.node[0]) === Behaviour.Override;
  if (isWinner(earlier) !== isWinner(later)) return isWinner(earlier) ? earlier : later;

  const rule = Math.max(...behaviours);
  const isOrdered = rule === Behaviour.Max || rule === Behaviour.Min;
  const areCompatible = behaviours.every((own) => own === rule || (isOrdered && own === Behaviour.Warning));
  const mustBeEqual = rule === Behaviour.Error || rule === Behaviour.Override;
  if (!areCompatible || (mustBeEqual && textOf(first) !== textOf(second))) {
    const files = `${earlier.part.module.name} and ${later.part.module.name}`;
    throw new InputError(`${files} disagree on the module flag ${textOf(key)}, so they cannot be linked.`, {
      hint: "Build all files with the same options, or split each input on its own.",
    });
  }
  const empty = [earlier, later].find(({ node }) => node.length < 3);
  if (isOrdered && empty) {
    throw new InputError(`${empty.part.module.name} has a module flag without a value.`, {
      hint: 'A flag looks like !{i32 7, !"key", i32 1}.',
    });
  }
  const withValue = (value: Metadata): ModuleFlag => ({ ...earlier, node: [{ width: 32, value: rule }, key, value] });
  if (rule === Behaviour.Max) return withValue(numberOf(second) > numberOf(first) ? second : first);
  if (rule === Behaviour.Min) return withValue(numberOf(second) < numberOf(first) ? second : first);
  if (rule < Behaviour.Append || !isTuple(first) || !isTuple(second)) return earlier;
  const items = [...first, ...second.map(withoutSymbols)];
  return withValue(
    rule === Behaviour.Append ? items : [...new Map(items.map((item) => [textOf(item), item])).values()],
  );
}

/** A node of one part cannot name the symbols of another. */
function withoutSymbols(item: Metadata): Metadata {
  return isTuple(item) ? item.map(withoutSymbols) : isSymbol(item) ? null : item;
}
