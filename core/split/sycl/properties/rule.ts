import type { Module } from "../../../module/module.ts";
import type { Cut } from "../../engine/cut.ts";
import type { Settings, Switch } from "../../settings.ts";
import type { PropertySet, PropertyValue } from "../../split.ts";

export interface PropertyContext {
  readonly module: Module;
  readonly settings: Settings;
  readonly attachment: Module["attachment"];
}

/** A property without a value is left out. */
export type Entry = readonly [name: string, value: PropertyValue | undefined];

/** One set of a `.prop` file. `entries` looks at the module once, and returns what reads a single image. */
export interface PropertyRule {
  readonly name: string;
  readonly needs?: Switch;
  readonly isWrittenEmpty?: boolean;
  readonly entries: (context: PropertyContext) => (cut: Cut) => readonly Entry[];
}

/** The properties of any image, by the given rules. Nothing is looked at before the first image is asked for. */
export function propertiesBy(rules: readonly PropertyRule[], context: PropertyContext): (cut: Cut) => PropertySet[] {
  const active = rules.filter(({ needs }) => !needs || context.settings.switches.includes(needs));
  let readers: ((cut: Cut) => readonly Entry[])[] | undefined;
  return (cut) => {
    readers ??= active.map((rule) => rule.entries(context));
    const sets: PropertySet[] = [];
    readers.forEach((read, index) => {
      let values = active[index].isWrittenEmpty ? new Map<string, PropertyValue>() : undefined;
      for (const [name, value] of read(cut)) {
        if (value !== undefined && !values?.has(name)) (values ??= new Map()).set(name, value);
      }
      if (values) sets.push({ name: `SYCL/${active[index].name}`, values });
    });
    return sets;
  };
}
