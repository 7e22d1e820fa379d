// Plain data as JSON, a column at a time. Like values then stand together, which is what compresses well.

/** Turns a column of values into JSON and back. Reading throws if the JSON is not `count` such values. */
export interface Column<Value> {
  write(values: readonly Value[]): unknown;
  read(json: unknown, count: number): Value[];
}

export function demand(condition: boolean): asserts condition {
  if (!condition) throw new RangeError("The data does not have the shape of its version.");
}

function plain<Value>(isValue: (value: unknown) => boolean): Column<Value> {
  return {
    write: (values) => values,
    read(json, count) {
      demand(Array.isArray(json) && json.length === count && json.every(isValue));
      return json as Value[];
    },
  };
}

const naturals = plain<number>((value) => Number.isInteger(value) && (value as number) >= 0);

/** Stores a value in the form of another. */
export function stored<Value, Form>(
  column: Column<Form>,
  toForm: (value: Value) => Form,
  fromForm: (form: Form) => Value,
): Column<Value> {
  return {
    write: (values) => column.write(values.map((value) => toForm(value))),
    read: (json, count) => column.read(json, count).map((form) => fromForm(form)),
  };
}

/** JSON has no infinity, which a wide integer of the IR may read as. */
export const number = stored<number, number>(
  plain((value) => typeof value === "number"),
  (value) => Math.max(-Number.MAX_VALUE, Math.min(value, Number.MAX_VALUE)),
  (value) => value,
);

export const flag: Column<boolean> = stored(naturals, Number, Boolean);

/**
 * `{ count, values, picks }`. Each different value is there once, and is one object again when it is read. A pick of 0 is
 * the next value that has not been picked yet, and any other counts from 1.
 */
export function shared<Value>(
  column: Column<Value>,
  keyOf: (value: Value) => unknown = (value) => value,
): Column<Value> {
  return {
    write(all) {
      const [numbers, values] = [new Map<unknown, number>(), [] as Value[]];
      const picks = all.map((value) => {
        const key = keyOf(value);
        return numbers.get(key) ?? (numbers.set(key, values.push(value)), 0);
      });
      return { count: values.length, values: column.write(values), picks };
    },
    read(json, count) {
      const table = json as { count: number; values: unknown; picks: unknown };
      const values = column.read(table.values, table.count);
      let next = 0;
      return naturals.read(table.picks, count).map((pick) => {
        const index = pick === 0 ? next++ : pick - 1;
        demand(index < values.length);
        return values[index];
      });
    },
  };
}

export const text = shared(plain<string>((value) => typeof value === "string"));

export function oneOf<const Word extends string>(words: readonly Word[]): Column<Word> {
  return shared(plain((value) => words.includes(value as Word)));
}

/** `{ lengths, items }`, with the items of all lists in one column. It is left out if there are none. */
export function list<Item>(column: Column<Item>): Column<readonly Item[]> {
  return {
    write(lists) {
      const items: Item[] = [];
      for (const some of lists) for (const item of some) items.push(item);
      return items.length > 0 ? { lengths: lists.map(({ length }) => length), items: column.write(items) } : undefined;
    },
    read(json, count) {
      if (json === undefined) return Array<readonly Item[]>(count).fill([]);
      const table = json as { lengths: unknown; items: unknown };
      const lengths = naturals.read(table.lengths, count);
      const total = lengths.reduce((sum, length) => sum + length, 0);
      const items = column.read(table.items, total);
      let end = 0;
      return lengths.map((length) => items.slice(end, (end += length)));
    },
  };
}

/** A list of none or one. So a column that an earlier release did not write reads as undefined. */
export function optional<Value>(column: Column<Value>): Column<Value | undefined> {
  return stored(
    list(column),
    (value) => (value === undefined ? [] : [value]),
    ([value]) => value,
  );
}

/** An object with a column for each field. The type checker asks for all of them. */
export function record<Value>(fields: { readonly [Key in keyof Required<Value>]: Column<Value[Key]> }): Column<Value> {
  const keys = Object.keys(fields) as (keyof Value)[];
  return {
    write: (values) => Object.fromEntries(keys.map((key) => [key, fields[key].write(values.map((it) => it[key]))])),
    read(json, count) {
      const columns = keys.map((key) => fields[key].read((json as Record<keyof Value, unknown>)[key], count));
      return Array.from({ length: count }, (_, row) => {
        const value = {} as Value;
        for (let field = 0; field < keys.length; field++)
          if (columns[field][row] !== undefined) value[keys[field]] = columns[field][row];
        return value;
      });
    },
  };
}

/** A list of records of `key` and `value`. */
export function map<Key, Value>(key: Column<Key>, value: Column<Value>): Column<ReadonlyMap<Key, Value>> {
  return stored<ReadonlyMap<Key, Value>, readonly { key: Key; value: Value }[]>(
    list(record({ key, value })),
    (entries) => Array.from(entries, (entry) => ({ key: entry[0], value: entry[1] })),
    (entries) => new Map(entries.map((entry) => [entry.key, entry.value])),
  );
}

/** An object as a map. A name of the user's must not find what every object inherits. */
export function table<Value>(value: Column<Value>): Column<Readonly<Record<string, Value>>> {
  return stored(
    map(text, value),
    (object) => new Map(Object.entries(object)),
    (entries) => Object.setPrototypeOf(Object.fromEntries(entries), null),
  );
}

/** A set of whole numbers, as a list of the steps from each to the next. */
export const ascending = stored<readonly number[], readonly number[]>(
  list(naturals),
  (numbers) => numbers.toSorted((a, b) => a - b).map((value, index, all) => value - (all[index - 1] ?? 0)),
  (steps) => {
    let sum = 0;
    return steps.map((step) => (sum += step));
  },
);

/** For a column that holds itself. */
export function later<Value>(column: () => Column<Value>): Column<Value> {
  return { write: (values) => column().write(values), read: (json, count) => column().read(json, count) };
}
