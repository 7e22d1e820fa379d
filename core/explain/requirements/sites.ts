// The instructions of one function that need a feature.

import { cached } from "../../module/cached.ts";
import { symbolView } from "../../module/code.ts";
import { DisjointSets } from "../../module/disjoint-sets.ts";
import { gather, groupBy } from "../../module/group-by.ts";
import { type FeatureUse, type Module, NONE, type SymbolId } from "../../module/module.ts";
import { withoutNumber } from "../../module/symbols.ts";
import { isNode, nodeAt, numberAt, placeOf, sourceOf, stringAt, subprogramOf } from "../../module/view/nodes.ts";
import { isCall } from "../../module/view/operations.ts";
import { scalarOf, type Type, type TypeKind } from "../../module/view/types.ts";
import type { Instruction, MetadataNode, SymbolView, Value } from "../../module/view/view.ts";
import { namesOf } from "../../names/names.ts";
import { isToolchainFile } from "../../names/toolchain.ts";
import { VALUE_TYPES } from "../../split/sycl/aspects.ts";
import type { Routes } from "../reach.ts";

export type Site = Omit<FeatureUse, "holders">;

/** These only pass a value on, and the optimizer moves them to other lines. */
const PASSING = new Set(["fpext", "fptrunc", "sitofp", "uitofp", "fptosi", "fptoui", "phi", "select", "freeze"]);

function siteAt({ place, location }: Instruction, kind: Site["kind"] = "instruction"): Site {
  return { kind, place, chain: sourceOf(location) };
}

/** Where no instruction shows the need. */
export const UNPLACED: Site = { kind: "instruction", place: NONE, chain: [] };

/** NONE unless it is a direct call. */
const calleeOf = (view: SymbolView, call: Instruction): SymbolId =>
  isCall(call) && call.operands[0].kind === "symbol" ? view.idOf(call.operands[0]) : NONE;

/** The kinds of all that a type holds by value. */
const kindsIn = cached((type: Type): ReadonlySet<TypeKind> => {
  const inside = new Set([type]);
  for (const { kind, parts } of inside) if (kind !== "pointer") for (const part of parts) inside.add(part);
  return new Set(Array.from(inside, ({ kind }) => kind));
});

export function sitesIn(module: Module, symbol: SymbolId, feature: string): Site[] {
  const view = symbolView(module, symbol);
  const instructions = view?.body()?.instructions ?? [];
  const calleeName = (call: Instruction): string => module.symbols[calleeOf(view!, call)]?.name ?? "";
  if (feature === "atomic64") {
    const isWide = ({ type }: Value): boolean =>
      type.kind === "double" || (type.kind === "integer" && type.size === 64);
    return instructions
      .filter((each) => each.ordering !== "" || /^(?:_Z\d+)?__spirv_Atomic/.test(calleeName(each)))
      .filter((each) => isWide(each) || each.operands.some(isWide))
      .map((each) => siteAt(each));
  }

  const kind = VALUE_TYPES.get(feature);
  if (!kind) return [];
  const has = ({ type }: Value): boolean => type.kind !== "function" && kindsIn(type).has(kind);
  const using = instructions.filter(
    (each) => (has(each) || each.operands.some(has)) && !calleeName(each).startsWith("llvm.dbg."),
  );
  /** Whether a double comes from memory or from other code of the user's, or goes there. */
  const isExchange = (each: Instruction): boolean =>
    isCall(each)
      ? calleeOf(view!, each) === NONE || !namesOf(module).isLibrary(calleeOf(view!, each))
      : /^(?:load|store|ret|atomicrmw|bitcast)$/.test(each.opcode);
  const isFloat = ({ type }: Value): boolean => ["float", "half"].includes(scalarOf(type).kind);
  return websOf(using, has).flatMap((web) => {
    const isPromoted =
      kind === "double" &&
      web.some((each) => /^fp(?:ext|trunc)$/.test(each.opcode) && (isFloat(each) || isFloat(each.operands[0]))) &&
      !web.some((each) => isExchange(each) || each.operands.some((value) => value.kind === "parameter" && has(value)));
    const working = web.filter(
      ({ opcode, location }) => !PASSING.has(opcode) && (!location || numberAt(location, "line")),
    );
    return (working.length > 0 ? working : web).map((each) => siteAt(each, isPromoted ? "promoted" : "instruction"));
  });
}

/** The instructions that pass such values to each other. */
function websOf(instructions: readonly Instruction[], has: (value: Value) => boolean): Instruction[][] {
  const webs = new DisjointSets<Value>();
  for (const user of instructions)
    for (const used of user.operands) if (used.kind === "instruction" && has(used)) webs.join(user, used);
  return gather(instructions, webs.leaderOf);
}

/** For a function that is marked although no instruction needs the feature: the type that it mentions, if that shows. */
export function typeSiteIn(module: Module, symbol: SymbolId, feature: string): Site {
  const kind = VALUE_TYPES.get(feature);
  const view = symbolView(module, symbol);
  if (!kind || !view) return UNPLACED;
  const instructions = view.body()?.instructions ?? [];
  const holds = (type: Type | undefined): boolean => type !== undefined && kindsIn(type).has(kind);
  const mentioning = instructions.filter(({ subject }) => holds(subject));
  const mention = mentioning.find(({ location }) => numberAt(location, "line") > 0) ?? mentioning.at(0);
  // The innermost struct that has a name of the user's is the one to edit. A lambda's own has only a mangled one.
  let name: string | undefined;
  const passed = view.attributes.parameters.flat().find(({ type }) => holds(type))?.type;
  for (let type = mention?.subject ?? passed; type; type = type.parts.find(holds)) {
    const own = withoutNumber(type.name).replace(/^(?:class|struct|union)\./, "");
    if (own && !/^(?:_ZTS|anon$)/.test(own) && !(name && /^(?:sycl|std)::/.test(own))) name = own;
  }
  if (mention?.location) return { ...siteAt(mention, "type"), type: name };
  const declared = memberWith(instructions, kind === "double" ? /^(?:long )?double$/ : /^(?:_Float16|__fp16|half)$/);
  return { kind: "type", place: mention?.place ?? NONE, chain: [], type: name, ...declared };
}

/** A pointer does not say what it points to, but debug info does: the nearest member of the user's with such a type. */
function memberWith(instructions: readonly Instruction[], wanted: RegExp): Pick<Site, "chain" | "type"> | undefined {
  /** With the last member of the user's on the way to each. */
  const reached = new Map<MetadataNode, MetadataNode | undefined>();
  for (const { location } of instructions) {
    const subprogram = subprogramOf(nodeAt(location, "scope"));
    if (subprogram) reached.set(subprogram, undefined);
  }
  for (const [node, outer] of reached) {
    const member = node.field("tag") === "DW_TAG_member" && !isToolchainFile(placeOf(node)) ? node : outer;
    if (member && node.name === "DIBasicType" && wanted.test(stringAt(node, "name"))) {
      const type = stringAt(nodeAt(member, "scope"), "name");
      const line = { ...placeOf(member), scope: type, line: numberAt(member, "line"), column: 0 };
      return { chain: [line], type: type || undefined };
    }
    // The methods among a class's elements hold no data.
    const parts = node.name
      ? ["type", "types", "baseType", "elements", "retainedNodes"].map((label) => node.field(label))
      : node.items().filter((item) => !isNode(item) || item.name !== "DISubprogram");
    for (const part of parts) if (isNode(part) && !reached.has(part)) reached.set(part, member);
  }
  return undefined;
}

/** The calls that a function makes to each of these. */
export function callsIn(module: Module, symbol: SymbolId, callees: Routes): Map<SymbolId, Site[]> {
  const view = symbolView(module, symbol);
  const calls = groupBy(view?.body()?.instructions ?? [], (call) => calleeOf(view!, call));
  const wanted = [...calls].filter(([callee]) => callees.has(callee));
  return new Map(wanted.map(([callee, some]) => [callee, some.map((call) => siteAt(call))]));
}
