// The ways to a module's code, which it may lack. A what-if shows that of its original.

import { InputError } from "./input-error.ts";
import type { Code, FileCode, Format, Module, SymbolCode, SymbolId } from "./module.ts";
import type { SymbolView } from "./view/view.ts";

const shownCode = (module: Module): Code | undefined => (module.original ?? module).code;

export const NO_SAVED_CODE = "A saved report holds names, sizes and findings, but no IR and no source text.";

export function throwIfSaved({ isSaved }: Module): void {
  if (isSaved)
    throw new InputError(NO_SAVED_CODE, { hint: "For the code, open the files that the report was made from." });
}

export function symbolCode(module: Module, symbol: SymbolId): SymbolCode {
  const text = `; ${module.isSaved ? NO_SAVED_CODE : "Its code is not at hand."}`;
  return shownCode(module)?.text?.(symbol) ?? { text, instructions: [] };
}

export function symbolView(module: Module, symbol: SymbolId): SymbolView | undefined {
  return shownCode(module)?.view?.(symbol);
}

export function printed(module: Module): Iterable<Uint8Array> {
  throwIfSaved(module);
  const pieces = shownCode(module)?.print?.();
  if (pieces) return pieces;
  const hint = module.extension === "spv" ? "It is SPIR-V: disassemble it with spirv-dis." : "Open the object files.";
  throw new InputError(`${module.name} has no LLVM text.`, { hint });
}

export function bytesOf(module: Module): Uint8Array {
  throwIfSaved(module);
  return module.code?.bytes ?? new Uint8Array();
}

/** Whether or not its code is at hand. */
export function isIr({ extension }: Module): boolean {
  return extension === "bc" || extension === "ll";
}

export function isWritable(module: Module): module is Module & { readonly code: FileCode } {
  return module.code !== undefined && "format" in module.code;
}

export function formatOf(module: Module): Format {
  if (isWritable(module)) return module.code.format;
  throwIfSaved(module);
  throw new InputError(`${module.name} is not one file of LLVM IR, so nothing can be written of it.`, {
    hint: "Open the object files or the linked module.",
  });
}
