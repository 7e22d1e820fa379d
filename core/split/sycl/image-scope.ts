import { NONE, type SymbolId } from "../../module/module.ts";
import { eachUse, usersOf } from "../../module/uses.ts";
import type { Draft } from "../engine/draft.ts";
import { cycleAmong } from "../hazards.ts";
import type { Category, Hazard, KeyFieldId, Refusal } from "../split.ts";
import { isDeviceGlobal, isImageScoped } from "./attributes.ts";

function scopedVariables(whole: Draft): SymbolId[] {
  const { symbols } = whole.module;
  return whole.where((symbol) => isDeviceGlobal(symbols[symbol]) && isImageScoped(symbols[symbol]));
}

/** A variable that exists once for each image may be used by one category only. */
export function checkImageScope(whole: Draft, categories: readonly Category[]): Refusal | undefined {
  const variables = scopedVariables(whole);
  if (variables.length === 0) return undefined;

  // Each symbol learns of at most two categories that reach it, so one pass serves all variables.
  const { symbols, uses } = whole.module;
  const categoryOf = new Map(
    categories.flatMap(({ entryPoints }, category) => entryPoints.map((entry) => [entry, category])),
  );
  const first = new Int32Array(symbols.length).fill(NONE);
  const second = first.slice();
  const queue: [symbol: SymbolId, entry: SymbolId][] = [];
  const tell = (symbol: SymbolId, entry: SymbolId): void => {
    if (first[symbol] === NONE) first[symbol] = entry;
    else if (second[symbol] === NONE && categoryOf.get(first[symbol]) !== categoryOf.get(entry)) second[symbol] = entry;
    else return;
    queue.push([symbol, entry]);
  };
  for (const entry of categoryOf.keys()) tell(entry, entry);
  for (const [symbol, entry] of queue) eachUse(uses, symbol, (target) => tell(target, entry));

  const shared = variables.find((variable) => second[variable] !== NONE);
  if (shared === undefined) return undefined;
  const keyed = (id: KeyFieldId): boolean => categories.some(({ key }) => key.some((field) => field.id === id));
  const gather = `, or move the kernels that use it into one source file${keyed("aspects") ? " and give them the same requirements" : ""}`;
  return {
    kind: "image-scope",
    remedy: `Drop \`device_image_scope\`${keyed("source") ? gather : ""}.`,
    message: `device_global variable '${symbols[shared].name}' with property "device_image_scope" is used in more than one device image.`,
    symbols: [shared, first[shared], second[shared]],
  };
}

/** The real check climbs from each variable to its users without remembering where it has been. */
export function recursionAboveImageScope(whole: Draft): Hazard {
  const { uses } = whole.module;
  const above = new Set(scopedVariables(whole));
  for (const symbol of above) eachUse(usersOf(uses), symbol, (user) => above.add(user));
  return {
    effect: "hangs",
    message:
      "Recursive code uses a device_image_scope variable, and the real tool's check of that variable never ends.",
    remedy: "Turn the recursion into a loop, or pass the variable's value in.",
    symbols: cycleAmong(uses, [...above]).cycle,
  };
}
