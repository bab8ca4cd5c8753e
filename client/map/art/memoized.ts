/** Keeps each result of a function that depends on nothing but its argument, which is one of a few names. */
export function memoized<Name extends string>(make: (name: Name) => string): (name: Name) => string {
  const made: Partial<Record<Name, string>> = {};
  return (name) => (made[name] ??= make(name));
}
