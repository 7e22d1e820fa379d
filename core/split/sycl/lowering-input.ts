// What the real tool is given when some images need lowering: a part of the input from which it makes the same images.

import { formatOf } from "../../module/code.ts";
import type { SymbolId } from "../../module/module.ts";
import { type SymbolEdit, UNCHANGED } from "../../module/plan.ts";
import { symbolNamed } from "../../module/symbols.ts";
import { targetsOf } from "../../module/uses.ts";
import { Engine } from "../engine/engine.ts";
import { bySignature } from "../engine/walk.ts";
import type { OwnSplit } from "../split.ts";
import { prepare } from "./prepare.ts";

/**
 * Gives a writer of all that some categories may reach, as the input has it. Their own images would not do: those are
 * cleaned and parted already, and `invoke_simd` is lowered before that. Other entry points may come along.
 */
export function loweringInputs({ module, categories, settings }: OwnSplit): (wanted: readonly number[]) => Uint8Array {
  const { whole, externalVariables } = new Engine(module, prepare(module).whole);
  const candidates = bySignature(module, ({ attributes }) => attributes.has("referenced-indirectly"));
  // The real tool deletes a listed device global that has no other use, and here that use may be left out.
  const list = symbolNamed(module, "llvm.compiler.used");

  return (wanted) => {
    const edits = new Map<SymbolId, SymbolEdit | undefined>();
    if (list !== undefined) edits.set(list, whole.module.edits.get(list));
    const reached = new Set(externalVariables);
    for (const category of wanted) {
      const { entryPoints } = categories[category];
      // The real tool knows nothing of launches, but it groups by source.
      const source = { attributes: { "sycl-module-id": `category of ${entryPoints[0]}` } };
      for (const symbol of entryPoints) {
        reached.add(symbol);
        if (settings.launched?.length) edits.set(symbol, source);
      }
    }
    for (const user of reached) {
      for (const target of targetsOf(whole.module.uses, user)) reached.add(target);
      for (const { signature } of module.symbols[user].indirectCalls)
        for (const callee of candidates[signature] ?? []) reached.add(callee);
    }
    const symbols = Uint32Array.from(reached).sort();
    const part = {
      module,
      symbols,
      edits: Array.from(symbols, (symbol) => edits.get(symbol) ?? UNCHANGED),
      namedMetadata: new Map(),
    };
    return formatOf(module).write({ parts: [part], prunesDebugInfo: false }).bytes;
  };
}
