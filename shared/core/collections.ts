// Working with lists and records.

/** Removes the items that match, in place, and returns them. */
export function removeWhere<T>(list: T[], matches: (item: T) => boolean): T[] {
  const removed = list.filter(matches);
  for (const item of removed) list.splice(list.indexOf(item), 1);
  return removed;
}

/** For references that the rules keep intact. A miss is a bug, and stops the table rather than spreading. */
export function must<T>(value: T | null | undefined, what: string): T {
  if (value === undefined || value === null) throw new Error(`The world has lost ${what}.`);
  return value;
}

/** An object without the keys whose value is undefined, for laying over another. */
export const withoutUndefined = <T extends object>(fields: T): T =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;

/** Sooner answered than whether a record has some key, where most records have none. */
export function isEmpty(record: object): boolean {
  for (const _ in record) return false;
  return true;
}

/** A record that only `put` can change, so that the list of its values can be kept. */
export type Registry<T> = Readonly<Record<string, T>>;

const lists = new WeakMap<object, readonly unknown[]>();

/** The list is never changed, so entries may come and go while it is walked. */
export function valuesOf<T>(registry: Registry<T>): readonly T[] {
  let values = lists.get(registry);
  if (!values) lists.set(registry, (values = Object.values(registry)));
  return values as readonly T[];
}

/** Null takes the entry out. */
export function put<T>(registry: Registry<T>, key: string, value: T | null): void {
  if (value === null) Reflect.deleteProperty(registry, key);
  else Reflect.set(registry, key, value);
  lists.delete(registry);
}

/** A record of something about each item, by the item's id. */
export const keyed = <T extends { id: string }, V>(
  items: readonly T[],
  toView: (item: T, index: number) => V,
): Record<string, V> => {
  const views: Record<string, V> = {};
  items.forEach((item, index) => (views[item.id] = toView(item, index)));
  return views;
};

export const withId = <T extends { id: string }>(items: readonly T[], id: string | null | undefined): T | undefined =>
  items.find((each) => each.id === id);

export const idsOf = (items: readonly { id: string }[]): string[] => items.map(({ id }) => id);

/** Whether two lists have the very same items, in the same order. */
export const sameItems = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((item, index) => item === b[index]);

/** Whether two values would be the same as JSON, but for the order of keys. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
    for (let index = 0; index < a.length; index++) if (!isSame(a[index], b[index])) return false;
    return true;
  }
  let surplus = 0;
  for (const key in b) {
    const field = (b as Record<string, unknown>)[key];
    if (field === undefined) continue;
    if (!isSame((a as Record<string, unknown>)[key], field)) return false;
    surplus--;
  }
  for (const key in a) if ((a as Record<string, unknown>)[key] !== undefined) surplus++;
  return surplus === 0;
}

export const total = (amounts: number[]): number => amounts.reduce((sum, each) => sum + each, 0);
