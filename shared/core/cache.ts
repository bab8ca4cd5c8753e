/** Remembers what was made from an object, and freezes that object so that the result cannot go stale. */
export function cachedFor<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new WeakMap<Key, Value>();
  return (key) => {
    let value = made.get(key);
    if (value === undefined) made.set(Object.freeze(key), (value = make(key)));
    return value;
  };
}
