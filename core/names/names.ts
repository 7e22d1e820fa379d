import { cached, remembered } from "../module/cached.ts";
import { fingerprintOf } from "../module/fingerprint/fingerprint.ts";
import { gather } from "../module/group-by.ts";
import { type Module, SYMBOL_KINDS, type SymbolId } from "../module/module.ts";
import { isKernel, sourcePathOf, symbolsWhere } from "../module/symbols.ts";
import { type Declaration, declarationOf } from "./declaration.ts";
import { demangle } from "./demangle.ts";
import { type Description, describeName, type KernelRole, kernelTypeOf, parametersOf } from "./describe.ts";
import { type Facet, facetsOf, type Instances, type TemplateArgument, templateArgumentsOf } from "./facets.ts";
import { differences, familyLabels, instanceTexts, type Label, labelText, numbered, wrapperName } from "./labels.ts";
import { sourceLabeller } from "./sources.ts";
import { type Template, type Term, TermTable } from "./terms.ts";
import { type BodyOf, type Route, routesToWork } from "./work.ts";

export type { Label };

/** Symbols that differ only in template arguments; for kernels, in those of their work. It can key a Map. */
export interface Family {
  /** The same as a number, from 0. */
  readonly key: number;
  /** Distinct among the module's families. */
  readonly label: Label;
  /** In module order. A kernel's twins and helpers are in its family. */
  readonly members: readonly SymbolId[];
  /** The outermost wrappers that launch it, such as `launch`. */
  readonly through: readonly string[];
}

export interface Names {
  /** Demangled, without "typeinfo name for". */
  full(symbol: SymbolId): string;
  /** Short, and distinct within the module. */
  label(symbol: SymbolId): Label;
  /** The label as one string. */
  short(symbol: SymbolId): string;
  family(symbol: SymbolId): Family;
  /** What tells it from the rest of its family, such as `<float, 4>`; may be empty. Twins and helpers share their principal's. */
  instance(symbol: SymbolId): string;
  /** Of the family's principals. */
  facets(family: Family): readonly Facet[];
  /** All in which its principals differ, and whether their code does. */
  templateArguments(family: Family): readonly TemplateArgument[];
  /** Of its work, where there is debug info. */
  declaration(family: Family): Declaration | undefined;
  readonly bodyOf: BodyOf;
  role(symbol: SymbolId): KernelRole | undefined;
  /** The user's kernel that a twin or helper belongs to, or the first of the group if it has no plain form. Otherwise the symbol itself. */
  principal(symbol: SymbolId): SymbolId;
  isPrincipal(symbol: SymbolId): boolean;
  /** From sycl::, std::, a device library, or a built-in. */
  isLibrary(symbol: SymbolId): boolean;
  /** Which of `KEYWORDS` its full name has, as a mask. */
  keywords(symbol: SymbolId): number;
  /** A source's path without the prefix that the user's sources share. */
  sourceLabel(path: string): string;
}

const ownNamesOf = cached(createNames);

/** A changed view of a module has the names of its `original`. */
export function namesOf(view: Module): Names {
  return ownNamesOf(view.original ?? view);
}

function once<T>(compute: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= compute());
}

function createNames(module: Module): Names {
  const { symbols } = module;
  const numbers = once(() => numberUnnamed(module));
  const nameOf = (id: SymbolId): string => symbols[id].name || `@${numbers().get(id)}`;
  const table = new TermTable();
  const known: (Description | undefined)[] = symbols.map(() => undefined);
  const described = (id: SymbolId): Description => (known[id] ??= describeName(symbols[id], nameOf(id), table));
  const bodyOf: BodyOf = (id) => (symbols[id].returnsAtOnce ? undefined : fingerprintOf(module, id));

  const principals = once(() => {
    const principal = Int32Array.from(symbols.keys());
    for (const alike of gather(symbolsWhere(module, isKernel), (id) => described(id).term)) {
      const isAmbiguous = alike.filter((id) => !described(id).role).length > 1;
      const keyOf = (id: SymbolId): string =>
        (isAmbiguous ? kernelTypeOf(symbols[id], nameOf(id)) : "") + described(id).suffix;
      for (const group of gather(alike, keyOf)) {
        const own = group.find((id) => !described(id).role) ?? group[0];
        for (const id of group) if (described(id).role) principal[id] = own;
      }
    }
    return principal;
  });
  const isPrincipal = (id: SymbolId): boolean => principals()[id] === id;

  const kernelRoutes = once(() => {
    const kernels = symbolsWhere(module, (symbol, id) => isKernel(symbol) && isPrincipal(id));
    return routesToWork(new Map(kernels.map((id) => [id, described(id).term])), symbols, bodyOf);
  });
  const routeOf = (id: SymbolId): Route => kernelRoutes().get(principals()[id]) ?? [described(id).term];
  const workOf = (id: SymbolId): Term => routeOf(id).at(-1)!;
  const wrapperOf = (id: SymbolId): Term | undefined => (routeOf(id).length > 1 ? routeOf(id)[0] : undefined);

  const families = once(() => {
    const templateOf = (id: SymbolId): Template => workOf(id).template;
    // The linker numbers local names that clash, and they are still one function of the source.
    const suffixOf = (id: SymbolId): string => described(id).suffix.replace(/\.\d+/g, "");
    const keyOf = (id: SymbolId): string =>
      `${isKernel(symbols[id])} ${described(id).prefix}${templateOf(id).key}${suffixOf(id)}`;
    const groups = gather(symbols.keys(), keyOf);
    const launched = new Set(Array.from(kernelRoutes().keys(), templateOf));
    const labels = familyLabels(
      groups.map(([first]) => {
        const { prefix, role } = described(first);
        const { wording } = templateOf(first);
        return {
          ...wording,
          ...(prefix && { stem: prefix + wording.stem, scopes: [] }),
          isBody: wording.isBody || launched.has(templateOf(first)),
          isKernel: isKernel(symbols[first]),
          isReduction: role === "reduction helper",
          suffix: suffixOf(first),
        };
      }),
    );
    const all = groups.map((members, key): Family => {
      const wrappers = members.flatMap((id) => wrapperOf(id) ?? []).map(wrapperName);
      return { key, label: labels[key], members, through: [...new Set(wrappers)] };
    });
    const bySymbol = symbols.map(() => all[0]);
    for (const family of all) for (const id of family.members) bySymbol[id] = family;
    return { all, bySymbol };
  });

  /** Members go by their work's arguments. Where those are equal, by their wrappers, parameters or suffixes too. */
  function tellApart(ids: readonly SymbolId[]): string[] {
    const texts = instanceTexts(ids.map((id) => workOf(id).args));
    const details = [
      (clash: SymbolId[]) => clash.map((id) => (wrapperOf(id) ? ` through ${wrapperName(wrapperOf(id)!)}` : "")),
      (clash: SymbolId[]) =>
        differences(clash.map((id) => wrapperOf(id)?.args ?? [])).map((text) => text && ` ${text}`),
      (clash: SymbolId[]) => clash.map((id) => parametersOf(symbols[id], nameOf(id))),
      (clash: SymbolId[]) => clash.map((id) => described(id).suffix),
    ];
    for (const detailsOf of details) {
      for (const clash of gather(ids.keys(), (index) => texts[index])) {
        const added = clash.length > 1 ? detailsOf(clash.map((index) => ids[index])) : [];
        if (new Set(added).size > 1) clash.forEach((index, place) => (texts[index] += added[place]));
      }
    }
    return texts;
  }

  const members = once(() => {
    const principal = principals();
    const instances = symbols.map(() => "");
    const stems = symbols.map(() => "");
    for (const { label, members } of families().all) {
      const own = members.filter(isPrincipal);
      if (own.length === 0) continue;
      const texts = tellApart(own);
      const gap = label.name.includes(" ") ? " " : "";
      own.forEach((id, index) => {
        instances[id] = texts[index].trimStart();
        stems[id] = own.length > 1 ? label.name + (texts[index].startsWith("<") ? gap : "") + texts[index] : label.name;
      });
    }
    const labels = families().bySymbol.map(({ label: { scope } }, id) => {
      if (principal[id] === id) return { scope, name: stems[id] };
      return { scope, name: `${stems[principal[id]]} (${described(id).role === "rounding twin" ? "twin" : "helper"})` };
    });
    return { instances, labels: numbered(labels) };
  });

  const declared = cached((family: Family) => {
    // Members may differ in their number of arguments, and an empty one has no debug info of its work.
    const withCode = family.members.filter((id) => isPrincipal(id) && !symbols[id].returnsAtOnce);
    const [longest] = withCode.sort((a, b) => workOf(b).args.length - workOf(a).args.length);
    return { declaration: longest === undefined ? undefined : declarationOf(module, longest, workOf(longest)) };
  });
  function instancesOf(family: Family): Instances {
    const own = family.members.filter(isPrincipal);
    const parameters = declared(family).declaration?.parameters ?? [];
    return { members: own, routes: own.map(routeOf), bodyOf, parameters };
  }

  const sources = once(() => sourceLabeller(symbols.flatMap((symbol) => sourcePathOf(symbol) ?? [])));

  return {
    full: remembered((id) => {
      const text = demangle(nameOf(id));
      return isKernel(symbols[id]) ? text.replace(/^typeinfo name for /, "") : text;
    }),
    label: (id) => members().labels[id],
    short: (id) => labelText(members().labels[id]),
    family: (id) => families().bySymbol[id],
    instance: (id) => members().instances[principals()[id]],
    facets: cached((family: Family) => facetsOf(instancesOf(family))),
    templateArguments: cached((family: Family) => templateArgumentsOf(instancesOf(family))),
    declaration: (family) => declared(family).declaration,
    bodyOf,
    role: (id) => described(id).role,
    principal: (id) => principals()[id],
    isPrincipal,
    isLibrary: (id) => described(id).isLibrary,
    keywords: (id) => described(id).keywords,
    sourceLabel: (path) => sources()(path),
  };
}

/** The numbers that IR text gives to symbols without a name. */
function numberUnnamed(module: Module): Map<SymbolId, number> {
  const unnamed = SYMBOL_KINDS.flatMap((kind) =>
    symbolsWhere(module, (symbol) => !symbol.name && symbol.kind === kind),
  );
  return new Map(unnamed.map((id, number) => [id, number]));
}
