/** Remembers the answers for the keys that were used last. Keys are compared by value. */
export function recent<Value>(capacity: number): (key: unknown, make: () => Value) => Value {
  const values = new Map<string, Value>();
  return (key, make) => {
    const text = JSON.stringify(key);
    const value = values.get(text) ?? make();
    values.delete(text);
    values.set(text, value);
    if (values.size > capacity) values.delete(values.keys().next().value!);
    return value;
  };
}
