// The library: what a script needs to open files, split them and ask why. See docs/library.md.

export { copiesOf } from "./explain/copies.ts";
export { describe as describeFinding, findingsOf } from "./explain/findings/findings.ts";
export { plainText } from "./explain/words/sentence.ts";
export { fileSizes as exactSizes } from "./files/file-sizes.ts";
export { type InputFile, type OpenChoices, type Opened, openFiles } from "./files/open.ts";
export { type OutputFile, outputFiles } from "./files/outputs.ts";
export { writableSplitOf as splitOf } from "./files/writable-split.ts";
export { InputError } from "./module/input-error.ts";
export type { Module, ModuleSymbol, SymbolId } from "./module/module.ts";
export { isKernel, symbolNamed } from "./module/symbols.ts";
export { demangle } from "./names/demangle.ts";
export { namesOf } from "./names/names.ts";
export { chainsIn } from "./split/chains.ts";
export { readCommand } from "./split/command.ts";
export type { Categorizer, Mode, Settings, ToolId } from "./split/settings.ts";
export type { Category, Image, Split } from "./split/split.ts";
export { defaultSettings } from "./split/tools.ts";
export type { Chain, Reason, Step } from "./split/trace.ts";
