import { InputError } from "../module/input-error.ts";
import type { Module, SymbolId } from "../module/module.ts";
import { symbolNamed } from "../module/symbols.ts";
import { type Among, mentionsIn } from "./mentions.ts";
import { namesOf } from "./names.ts";
import { searchSymbols } from "./search.ts";

/** What a name in any form can stand for. A raw or a short name means one symbol; a looser one may fit several. */
export function symbolsCalled(module: Module, name: string, among?: Among): SymbolId[] {
  const raw = symbolNamed(module, name);
  if (raw !== undefined && (among?.(raw) ?? true)) return [raw];
  return [...new Set(mentionsIn(module, name, among).flatMap(({ symbols }) => symbols))];
}

const SUGGESTIONS = 8;

/** The one symbol that a name stands for. Throws an InputError with the likeliest ones if there are more or none. */
export function oneCalled(module: Module, name: string, noun = "symbol", among?: Among): SymbolId {
  const found = symbolsCalled(module, name, among);
  if (found.length === 1) return found[0];
  const count = found.length > 0 ? `${found.length} ${noun}s` : `no ${noun}`;
  const { symbols, nearest } = found.length > 0 ? { symbols: found, nearest: [] } : searchSymbols(module, name);
  const likely = [...symbols, ...nearest].filter(among ?? (() => true)).slice(0, SUGGESTIONS);
  throw new InputError(`${module.name} has ${count} called ${name}.`, {
    hint:
      likely.length > 0
        ? ["Try one of these:", ...likely.map((id) => `  ${namesOf(module).short(id)}`)].join("\n")
        : "`splitscope report --json` lists the names that the images define.",
  });
}
