// What debug info says of a kernel's work. A mangled name has the values of template arguments, but not their names.

import { symbolView } from "../module/code.ts";
import { fact } from "../module/facts.ts";
import type { Module, SymbolId } from "../module/module.ts";
import { targetsOf } from "../module/uses.ts";
import { isNode, nodeAt, numberAt, scopesFrom, stringAt, withoutArguments } from "../module/view/nodes.ts";
import type { MetadataNode } from "../module/view/view.ts";
import type { Term } from "./terms.ts";

export interface Declaration {
  readonly file: string;
  readonly line: number;
  /** One for each of the work's arguments, or none. Device code has no debug info for the host's templates. */
  readonly parameters: readonly string[];
}

/** The work is a few calls below its kernel, also where nothing is inlined. */
const MOST_FUNCTIONS = 32;

/** By kernel, those that a saved report holds. */
export const savedDeclarations = fact((): readonly (Declaration | undefined)[] => []);

export function declarationOf(module: Module, kernel: SymbolId, work: Term): Declaration | undefined {
  if (module.isSaved) return savedDeclarations(module)[kernel];
  const name = work.template.name.replace(/^&| λ$/g, "");
  for (const scope of scopesBelow(module, kernel)) {
    if (withoutArguments(stringAt(scope, "name")) !== name) continue;
    const parameters = scopesFrom(scope).reverse().flatMap(parametersOf);
    return {
      file: stringAt(nodeAt(scope, "file"), "filename"),
      line: numberAt(scope, "line"),
      parameters: parameters.length === work.args.length ? parameters : [],
    };
  }
  return undefined;
}

/** The functions and classes that the code of a kernel and of its nearest callees lies in. */
function* scopesBelow(module: Module, kernel: SymbolId): Generator<MetadataNode> {
  const seen = new Set<MetadataNode | undefined>();
  const functions = [kernel];
  for (const symbol of functions) {
    if (!module.symbols[symbol].debugSize) continue;
    for (const { location } of symbolView(module, symbol)?.body()?.instructions ?? []) {
      for (let at = location; at && !seen.has(at); at = nodeAt(at, "inlinedAt")) {
        seen.add(at);
        const scope = nodeAt(at, "scope");
        if (!seen.has(scope)) yield* scopesFrom(scope).filter(({ name }) => name !== "DINamespace");
        seen.add(scope);
      }
    }
    for (const callee of targetsOf(module.uses, symbol)) {
      const isNew = module.symbols[callee].instructionCount > 0 && !functions.includes(callee);
      if (isNew && functions.length < MOST_FUNCTIONS) functions.push(callee);
    }
  }
}

/** With packs opened, as in `Rest[0]`. */
function parametersOf(scope: MetadataNode): string[] {
  return (nodeAt(scope, "templateParams")?.items() ?? []).filter(isNode).flatMap((parameter) => {
    const name = stringAt(parameter, "name");
    if (parameter.field("tag") !== "DW_TAG_GNU_template_parameter_pack") return name;
    return (nodeAt(parameter, "value")?.items() ?? []).map((_, index) => name && `${name}[${index}]`);
  });
}
