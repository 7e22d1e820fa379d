import { InputError } from "./input-error.ts";
import { isInteger, isSymbol, isTuple, type Metadata } from "./metadata.ts";
import type { ImagePart } from "./plan.ts";

const FLAGS = "llvm.module.flags";

/** A flag is its behaviour in a link, its key and its value. */
const Behaviour = { Error: 1, Warning: 2, Require: 3, Override: 4, Append: 5, AppendUnique: 6, Max: 7, Min: 8 };

interface Flag {
  readonly part: ImagePart;
  readonly node: readonly Metadata[];
}

const numberOf = (item: Metadata): number => (isInteger(item) ? item.value : 0);
const textOf = (item: Metadata): string => JSON.stringify(item);

/** `IRLinker::linkModuleFlagsMetadata`: leaves one flag of each key, in the part that it comes from. */
export function withMergedFlags(parts: readonly ImagePart[]): readonly ImagePart[] {
  const lists = parts.map(({ namedMetadata, module }) =>
    namedMetadata.has(FLAGS) ? namedMetadata.get(FLAGS) : module.namedMetadata[FLAGS],
  );
  const flags = new Map<string, Flag>();
  parts.forEach((part, index) => {
    for (const node of lists[index]?.filter(isTuple) ?? []) {
      const key = textOf(numberOf(node[0]) === Behaviour.Require ? node : node[1]);
      const earlier = flags.get(key);
      flags.set(key, earlier ? merge(earlier, { part, node }) : { part, node });
    }
  });
  const withAbsentAsZero = (node: Flag["node"]): Flag["node"] => {
    const [behaviour, key, value] = node;
    if (numberOf(behaviour) !== Behaviour.Min || !isInteger(value)) return node;
    const isEverywhere = lists.every((list) => !list?.length || list.some((flag) => isTuple(flag) && flag[1] === key));
    return isEverywhere ? node : [behaviour, key, { ...value, value: 0 }];
  };
  return parts.map((part, index) => {
    if (!lists[index]) return part;
    const own = [...flags.values()].filter((flag) => flag.part === part).map(({ node }) => withAbsentAsZero(node));
    return { ...part, namedMetadata: new Map(part.namedMetadata).set(FLAGS, own) };
  });
}

function merge(earlier: Flag, later: Flag): Flag {
  const [behaviour, key, first] = earlier.node;
  const second = later.node[2];
  const behaviours = [numberOf(behaviour), numberOf(later.node[0])];
  const isWinner = (flag: Flag): boolean => numberOf(flag.node[0]) === Behaviour.Override;
  if (isWinner(earlier) !== isWinner(later)) return isWinner(earlier) ? earlier : later;

  const rule = Math.max(...behaviours);
  const isOrdered = rule === Behaviour.Max || rule === Behaviour.Min;
  const areCompatible = behaviours.every((own) => own === rule || (isOrdered && own === Behaviour.Warning));
  const mustBeEqual = rule === Behaviour.Error || rule === Behaviour.Override;
  if (!areCompatible || (mustBeEqual && textOf(first) !== textOf(second))) {
    const files = `${earlier.part.module.name} and ${later.part.module.name}`;
    throw new InputError(`${files} disagree on the module flag ${textOf(key)}, so they cannot be linked.`, {
      hint: "Build all files with the same options, or split each input on its own.",
    });
  }
  const withValue = (value: Metadata): Flag => ({ ...earlier, node: [{ width: 32, value: rule }, key, value] });
  if (rule === Behaviour.Max) return withValue(numberOf(second) > numberOf(first) ? second : first);
  if (rule === Behaviour.Min) return withValue(numberOf(second) < numberOf(first) ? second : first);
  if (rule < Behaviour.Append || !isTuple(first) || !isTuple(second)) return earlier;
  const items = [...first, ...second.map(withoutSymbols)];
  return withValue(
    rule === Behaviour.Append ? items : [...new Map(items.map((item) => [textOf(item), item])).values()],
  );
}

/** A node of one part cannot name the symbols of another. */
function withoutSymbols(item: Metadata): Metadata {
  return isTuple(item) ? item.map(withoutSymbols) : isSymbol(item) ? null : item;
}
