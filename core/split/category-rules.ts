import { cachedByKey } from "../module/cached.ts";
import { InputError } from "../module/input-error.ts";
import { attachmentOf, isInteger, isSymbol, isTuple, type Metadata } from "../module/metadata.ts";
import type { Module, SymbolId } from "../module/module.ts";
import { symbolsCalled } from "../names/look-up.ts";
import { namesOf } from "../names/names.ts";
import { type CategoryRule, NO_CATEGORY, RULE_KINDS } from "./rule.ts";
import type { Categorizer } from "./settings.ts";
import type { Category } from "./split.ts";

/** Reads `[CATEGORY=]KIND:TEXT`. */
export function parseCategoryRule(text: string): CategoryRule {
  const [, category, kind, rest] = new RegExp(`^(?:(.+?)=)??(${RULE_KINDS.join("|")}):(.+)$`, "s").exec(text) ?? [];
  if (rest) return { kind: kind as CategoryRule["kind"], text: rest, category };
  throw new InputError(`"${text}" is not a category rule.`, {
    hint: `Write [CATEGORY=]KIND:TEXT, where KIND is one of ${RULE_KINDS.join(", ")}.`,
  });
}

/** The first rule that matches decides. An entry point that none matches stays in the tool's own category. */
export function categorizerOf(rules: readonly CategoryRule[]): Categorizer | undefined {
  if (rules.length === 0) return undefined;
  const matchers = rules.map(matcherOf);
  return (start, module, usual) => {
    const visited = new Set<SymbolId>();
    let symbol = start;
    while (!visited.has(symbol)) {
      visited.add(symbol);
      let category: string | undefined;
      for (let i = 0; i < rules.length && category === undefined; i++) {
        const matched = rules[i].kind === "name" || usual(symbol) ? matchers[i](symbol, module) : undefined;
        if (matched !== undefined && rules[i].category === NO_CATEGORY) return undefined;
        if (matched !== undefined) category = rules[i].category || matched;
      }
      if (category === undefined) break;
      const other = hostOf(module, category);
      if (other === undefined) return category;
      if (category.startsWith("@@")) return usual(other) ?? usual(start);
      symbol = other;
    }
    return usual(symbol);
  };
}

const functionsCalled = cachedByKey((module: Module, name: string) => {
  const { symbols } = module;
  return new Set(symbolsCalled(module, name, (id) => symbols[id].kind === "function" && symbols[id].isDefined));
});

/** The function that a category with `@` or `@@` names. */
function hostOf(module: Module, category: string): SymbolId | undefined {
  if (!category.startsWith("@")) return undefined;
  const found = functionsCalled(module, category.replace(/^@@?/, ""));
  return found.size === 1 ? [...found][0] : undefined;
}

/** Why a rule can do nothing, as a sentence; undefined if it can. `entryPoints` are the tool's own. */
export function whyIdle(rule: CategoryRule, module: Module, entryPoints: readonly SymbolId[]): string | undefined {
  const { kind, category = "" } = rule;
  const matches = matcherOf(rule);
  const among = kind === "name" ? [...module.symbols.keys()] : entryPoints;
  if (!among.some((symbol) => matches(symbol, module) !== undefined))
    return `This rule matches no ${kind === "name" ? "function" : "entry point"}.`;
  if (category.startsWith("@") && hostOf(module, category) === undefined)
    return `${category} is not the name of exactly one function.`;
  return undefined;
}

/** What a rule says to put a function into this category, so that it stays there when the others move on. */
export function destinationOf(module: Module, { key, entryPoints, founder = entryPoints[0] }: Category): string {
  const own = key.find(({ id }) => id === "category")?.values[0];
  if (own === undefined) return `@@${module.symbols[founder].name}`;
  return own === NO_CATEGORY ? `@${module.symbols[founder].name}` : own;
}

function matcherOf({ kind, text }: CategoryRule): (symbol: SymbolId, module: Module) => string | undefined {
  const byName =
    (match: (name: string) => string | undefined) =>
    (symbol: SymbolId, module: Module): string | undefined =>
      match(namesOf(module).short(symbol)) ?? match(namesOf(module).full(symbol)) ?? match(module.symbols[symbol].name);
  switch (kind) {
    case "name":
      return (symbol, module) =>
        functionsCalled(module, text).has(symbol) ? namesOf(module).short(symbol) : undefined;
    case "prefix":
      return byName((name) => (name.startsWith(text) ? text : undefined));
    case "regex": {
      const expression = compile(text);
      return byName((name) => {
        const match = expression.exec(name);
        return match ? (match[1] ?? text) : undefined;
      });
    }
    case "attribute":
      return (symbol, module) => {
        const value = module.symbols[symbol].attributes.get(text);
        return value === "" ? text : value;
      };
    case "metadata":
      return (symbol, module) => {
        const name = text.replace(/^!/, "");
        const items = attachmentOf(module, symbol, name);
        if (!items) return undefined;
        const value = metadataText(items, module);
        if (value !== undefined) return value || text;
        throw new InputError(`The metadata !${name} of ${module.symbols[symbol].name} is too large to be a category.`, {
          hint: `Group by metadata of at most ${MAX_ITEMS} items, or by an attribute.`,
        });
      };
  }
}

function compile(pattern: string): RegExp {
  try {
    return new RegExp(pattern);
  } catch (error) {
    throw new InputError((error as SyntaxError).message, {
      hint: "Correct the expression. It is read as JavaScript reads it.",
    });
  }
}

/** Nodes are shared, so a few lines of metadata can stand for any number of items. */
const MAX_ITEMS = 10_000;

/** The items in order, with tuples opened. Undefined if there are too many. */
function metadataText(root: Metadata, module: Module): string | undefined {
  const words: string[] = [];
  const pending = [root];
  for (let count = 0, item = pending.pop(); item !== undefined; item = pending.pop()) {
    if (++count > MAX_ITEMS) return undefined;
    if (isTuple(item)) {
      if (item.length === 0) words.push("");
      for (const inner of item.toReversed()) pending.push(inner);
    } else if (isSymbol(item)) words.push(module.symbols[item.symbol].name);
    else words.push(isInteger(item) ? String(item.value) : (item ?? "null"));
  }
  return words.join(" ");
}
