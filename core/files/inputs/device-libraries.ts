import type { Module, ModuleSymbol } from "../../module/module.ts";
import { isKernel, sourcePathOf } from "../../module/symbols.ts";
import { BFLOAT16_KINDS, type Bfloat16Libraries } from "../../split/sycl/library-images.ts";
import { baseName } from "../paths.ts";

/** As `icpx` links them. The order matters: each gives only what those before it lack. */
const USUAL_LIBRARIES = [
  "crt",
  "complex",
  "complex-fp64",
  "cmath",
  "cmath-fp64",
  "imf",
  "imf-fp64",
  "imf-bf16",
  "fallback-cassert",
  "fallback-cstring",
  "fallback-complex",
  "fallback-complex-fp64",
  "fallback-cmath",
  "fallback-cmath-fp64",
  "fallback-imf",
  "fallback-imf-fp64",
  "fallback-imf-bf16",
  "itt-user-wrappers",
  "itt-compiler-wrappers",
  "itt-stubs",
];

/** Such as `cmath-fp64`. Copies made by `-save-temps` and those for other targets have more after it. */
export function libraryName(path: string): string | undefined {
  return /^libsycl-([\w-]+?)(?:-(?:spir|nvptx|amdgcn).*|\.|$)/.exec(baseName(path))?.[1];
}

export function isFromLibrary(symbol: ModuleSymbol): boolean {
  return /[\\/]libdevice[\\/]/.test(sourcePathOf(symbol) ?? "");
}

export function holdsLibraryCode({ symbols }: Module): boolean {
  return symbols.some((symbol) => symbol.isDefined && isFromLibrary(symbol));
}

/** Under another name, one is known by the sources of its functions. */
export function isDeviceLibrary(module: Module): boolean {
  const defined = module.symbols.filter(({ isDefined }) => isDefined);
  if (defined.some(isKernel)) return false;
  if (libraryName(module.name) !== undefined) return true;
  const exported = defined.filter(({ attributes }) => attributes.has("sycl-module-id"));
  return exported.length > 0 && exported.every(isFromLibrary);
}

/**
 * The libraries to link, in the driver's order. Others, such as those of the sanitizers, bring lists that every link
 * takes, so they count only if the input calls them. For `spir64` the runtime chooses among those for bfloat16.
 */
export function librariesFor(input: Module, libraries: readonly Module[]): Module[] {
  const turnOf = ({ name }: Module): number => USUAL_LIBRARIES.indexOf(libraryName(name) ?? "");
  const usual = libraries.filter((library) => turnOf(library) >= 0).sort((a, b) => turnOf(a) - turnOf(b));
  const others = libraries.filter(
    (library) => turnOf(library) < 0 && !(library.name.includes("bfloat16") && library.triple.startsWith("spir64-")),
  );
  const lacking = new Set<string>();
  const take = ({ symbols }: Module): void => symbols.forEach(({ name, isDefined }) => isDefined || lacking.add(name));
  take(input);
  const wanted = new Set<Module>();
  for (let size = -1; size < wanted.size;) {
    size = wanted.size;
    for (const library of others) {
      if (wanted.has(library) || !library.symbols.some((symbol) => symbol.isDefined && lacking.has(symbol.name)))
        continue;
      wanted.add(library);
      take(library);
    }
  }
  return [...wanted, ...usual];
}

export function bfloat16Among(libraries: readonly Module[]): Bfloat16Libraries {
  const fileOf = (kind: string): Module | undefined =>
    libraries.find(({ name, triple }) => libraryName(name) === `${kind}-bfloat16` && triple.startsWith("spir"));
  return Object.fromEntries(BFLOAT16_KINDS.map((kind) => [kind, fileOf(kind)]));
}
