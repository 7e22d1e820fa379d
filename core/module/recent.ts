/** Remembers the answers for the keys that were used last, up to a total weight. Keys are compared by value. */
export function recent<Value>(
  capacity: number,
  weightOf: (value: Value) => number = () => 1,
): (key: unknown, make: () => Value) => Value {
  const values = new Map<string, Value>();
  let weight = 0;
  return (key, make) => {
    const text = JSON.stringify(key);
    const value = values.get(text) ?? make();
    if (!values.delete(text)) weight += weightOf(value);
    for (const [oldKey, old] of values) {
      if (weight <= capacity) break;
      weight -= weightOf(old);
      values.delete(oldKey);
    }
    values.set(text, value);
    return value;
  };
}
