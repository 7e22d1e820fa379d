import { differInSource, type Located } from "../module/fingerprint/differ.ts";
import { gather } from "../module/group-by.ts";
import type { Module, NameClash } from "../module/module.ts";
import { definedKernels, isLocal, sourcePathOf } from "../module/symbols.ts";
import type { LinkPlan } from "./link-plan.ts";

/** The kernels that several of these modules define, by name. */
export function sharedKernels(modules: readonly Module[]): Located[][] {
  const kernels = modules.flatMap((module) => definedKernels(module).map((id) => ({ module, id })));
  const visible = kernels.filter(({ module, id }) => !isLocal(module.symbols[id].linkage));
  return gather(visible, ({ module, id }) => module.symbols[id].name).filter(({ length }) => length > 1);
}

/** Its source if it says, and else its file. */
function sourceOf({ module, id }: Located): string {
  return sourcePathOf(module.symbols[id]) || (module.origins?.[id] ?? module.name);
}

/** Among kernels of one name, the first of which is the one to compare with. None if they are all one kernel. */
export function clashAmong([first, ...rest]: readonly Located[]): NameClash[] {
  const others = rest.filter((other) => differInSource(first, other));
  const sources = [first, ...others].map(sourceOf);
  // One source may be compiled twice, with other macros.
  const files = [first, ...others].map(({ module }) => module.name);
  const { name } = first.module.symbols[first.id];
  return others.length > 0 ? [{ name, sources: new Set(sources).size > 1 ? sources : files }] : [];
}

/** Kernels are compared only when somebody asks, which `split` does not. Until then their inputs are held. */
export function clashesInLink(inputs: readonly Module[], plan: LinkPlan): () => readonly NameClash[] {
  let shared = sharedKernels(inputs);
  const keepers = new Map(shared.length > 0 ? plan.symbols.map(({ name, source }) => [name, source.module]) : []);
  let earlier = inputs.filter((input) => "clashes" in input);
  let clashes: NameClash[] = [];
  const isKept = ({ module, id }: Located): number => Number(keepers.get(module.symbols[id].name) === module);
  return () => {
    clashes = clashes.concat(
      earlier.flatMap((input) => input.clashes!),
      shared.flatMap((kernels) => clashAmong(kernels.toSorted((a, b) => isKept(b) - isKept(a)))),
    );
    [shared, earlier] = [[], []];
    keepers.clear();
    return clashes;
  };
}
