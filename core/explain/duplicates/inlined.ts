// Functions whose code stands in several bodies. Only debug info says where an instruction came from.

import { baseName } from "../../files/paths.ts";
import { cached } from "../../module/cached.ts";
import { symbolView } from "../../module/code.ts";
import { symbolFact } from "../../module/facts.ts";
import { gather, groupBy } from "../../module/group-by.ts";
import type { Module, SymbolId } from "../../module/module.ts";
import { sumOf } from "../../module/sum.ts";
import { isKernel, symbolNamed } from "../../module/symbols.ts";
import {
  debugNodeOf,
  MAX_CHAIN,
  nodeAt,
  numberAt,
  placeOf,
  scopesFrom,
  stringAt,
  subprogramOf,
  withoutArguments,
} from "../../module/view/nodes.ts";
import type { Instruction, MetadataNode } from "../../module/view/view.ts";
import { isLibraryFunction } from "../../names/library.ts";
import { namesOf } from "../../names/names.ts";
import { isToolchainFile } from "../../names/toolchain.ts";
import { type Bytes, bytesIn, less, sumOfBytes, totalOf } from "../../size/bytes.ts";
import { instructionBytes } from "../../size/count/symbols.ts";
import type { Split } from "../../split/split.ts";
import { inItsFile } from "./bodies.ts";
import type { Definition, Duplicate, InlinedCall, SourceLine } from "./duplicate.ts";

/** A function of the user's, as debug info describes it. */
export interface InlinedFunction extends SourceLine {
  readonly member: string;
  /** Without template arguments. */
  readonly name: string;
  /** Tells overloads apart where there are no linkage names. */
  readonly key: string;
  readonly argumentCount: number;
}

/** One inlined call of such a function. */
export interface Frame {
  readonly callee: InlinedFunction;
  /** Where the call is. */
  readonly site: SourceLine;
}

/** The instructions of one body that came through the same calls, outermost first. */
export interface Stretch {
  readonly frames: readonly Frame[];
  readonly bytes: Bytes;
  /** For each different instruction, how often it is there. */
  readonly repeats: readonly number[];
}

/** A location has a line, but its file is that of its scope. */
const lineOf = (scope: MetadataNode | undefined, node = scope): SourceLine => ({
  file: stringAt(nodeAt(scope, "file"), "filename"),
  line: numberAt(node, "line"),
});

/** Where debug info says that a function or variable is defined. */
export const definedAt = symbolFact((module, symbol): SourceLine => {
  const node = debugNodeOf(symbolView(module, symbol));
  return lineOf(nodeAt(node, "var") ?? node);
});

/** The same if the file is the user's. Of a kernel, it is where its work is. */
export function sourceLineOf(module: Module, symbol: SymbolId): SourceLine | undefined {
  const names = namesOf(module);
  const work = isKernel(module.symbols[symbol]) ? names.declaration(names.family(symbol)) : undefined;
  const { file, line } = work && names.family(symbol).through.length > 0 ? work : definedAt(module, symbol);
  return file && !isToolchainFile({ file }) ? { file, line } : undefined;
}

/** Empty for the toolchain's functions, and for a lambda without a linkage name, whose instances all look alike. */
const calleesOf = cached((subprogram: MetadataNode): InlinedFunction[] => {
  const [name, linkageName] = ["name", "linkageName"].map((label) => stringAt(subprogram, label));
  const { file, line } = lineOf(subprogram);
  const around = scopesFrom(nodeAt(subprogram, "scope")).map((scope) => stringAt(scope, "name"));
  const scopes = [...around.filter(Boolean).reverse(), name];
  if (isLibraryFunction(scopes, placeOf(subprogram)) || (!linkageName && /^(?:operator\(\)|$)/.test(name))) return [];
  const [owner, own] = [scopes.at(-2) ?? "", name].map(withoutArguments);
  const label = name.startsWith("operator") && owner ? `${owner}::${own}` : own || linkageName;
  const key = linkageName || `${name} ${file} ${line}`;
  const argumentCount = (nodeAt(nodeAt(subprogram, "type"), "types")?.items().length || 1) - 1;
  return [{ file, line, member: linkageName || name, name: label, key, argumentCount }];
});

/** Undefined unless it is a function whose IR has debug info. */
export const stretchesIn = symbolFact((module, symbol): readonly Stretch[] | undefined => {
  const { kind, debugSize } = module.symbols[symbol];
  const view = kind === "function" && debugSize > 0 ? symbolView(module, symbol) : undefined;
  if (!view) return undefined;
  const known = new Map<MetadataNode, Frame[]>();
  const framesOf = (location: MetadataNode | undefined, depth: number): Frame[] => {
    const site = nodeAt(location, "inlinedAt");
    if (!site || depth > MAX_CHAIN) return [];
    let frames = known.get(site);
    if (!frames) {
      const subprogram = subprogramOf(nodeAt(location, "scope"));
      const callees = subprogram ? calleesOf(subprogram) : [];
      const own = callees.map((callee) => ({ callee, site: lineOf(nodeAt(site, "scope"), site) }));
      known.set(site, (frames = [...framesOf(site, depth + 1), ...own]));
    }
    return frames;
  };
  const instructions = view.body()?.instructions ?? [];
  const inlined = instructions.filter(({ location }) => framesOf(location, 0).length > 0);
  const bytes = inlined.length > 0 ? instructionBytes(module, symbol) : [];
  const byFrames = groupBy(inlined, ({ location }) => framesOf(location, 0));
  return Array.from(byFrames, ([frames, some]) => ({
    frames,
    bytes: sumOfBytes(some.map(({ place }) => bytes[place])),
    repeats: gather(some, originOf).map(({ length }) => length),
  }));
});

/** Equal for the copies of one instruction in an unrolled loop. */
const originOf = ({ location, opcode }: Instruction): string =>
  `${numberAt(location, "line")} ${numberAt(location, "column")} ${opcode}`;

export function stretchesOf(split: Split, body: Definition): readonly Stretch[] | undefined {
  const { module, id } = inItsFile(split, body);
  return stretchesIn(module, id);
}

/** An instruction goes to its outermost inlined function that several of these bodies share. */
export function inlinedIn(split: Split, bodies: readonly Definition[]): Duplicate[] {
  const { module } = split;
  const stretches = bodies.flatMap((body) =>
    (stretchesOf(split, body) ?? []).map((stretch) => ({ ...stretch, caller: body.symbol })),
  );

  // A kernel's rounding twin repeats the whole kernel, which no change to a function of the user's undoes.
  const holders = new Map<string, Set<SymbolId>>();
  for (const { frames, caller } of stretches)
    for (const { callee } of frames)
      holders.set(callee.key, (holders.get(callee.key) ?? new Set<SymbolId>()).add(namesOf(module).principal(caller)));

  const bySite = groupBy(stretches, ({ frames }) => frames.find(({ callee }) => holders.get(callee.key)!.size > 1));
  const sites = [...bySite].flatMap(([frame, some]) => {
    if (!frame) return [];
    const repeats = some.flatMap((stretch) => stretch.repeats).sort((a, b) => a - b);
    const call: InlinedCall = {
      ...frame.site,
      caller: some[0].caller,
      callee: frame.callee.member,
      bytes: bytesIn(some),
      repeats: repeats[(repeats.length - 1) >> 1],
      argumentCount: frame.callee.argumentCount,
    };
    return { callee: frame.callee, call };
  });

  return gather(sites, ({ callee }) => `${callee.name} ${baseName(callee.file)}`).map((some) => {
    const calls = some.map(({ call }) => call);
    const byMember = groupBy(calls, ({ callee }) => callee);
    const members = [...byMember.keys()];
    const extra = less(bytesIn(calls), sumOfBytes(Array.from(byMember.values(), oneCopyOf)));
    const { name, file, line } = some[0].callee;
    return {
      kind: "inlined",
      label: name,
      symbols: members.flatMap((member) => symbolNamed(module, member) ?? []),
      members,
      isEmpty: false,
      copies: calls.length,
      kept: members.length,
      extra,
      extraBytes: totalOf(extra),
      sets: [],
      calls,
      source: { file, line },
    };
  });
}

/** The mean size of one function's code in these calls of it. */
export function oneCopyOf(calls: readonly InlinedCall[]): Bytes {
  const { code, debug } = bytesIn(calls);
  const count = sumOf(calls, ({ repeats }) => repeats);
  return { code: Math.round(code / count), names: 0, debug: Math.round(debug / count) };
}
