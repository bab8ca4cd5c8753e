// A world is changed in place, so what is kept of a view is a copy. A settled copy is never changed, and is the same
// object as the last wherever it is equal, so that a patch need look only at what is not.
import { isSame, sameItems } from '../core/collections.ts';

export type Fields = Record<string, unknown>;

export const isRecord = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Listing this many entries costs more than remembering them. */
const MANY_ENTRIES = 16;
const lists = new WeakMap<Fields, { keys: string[]; values: unknown[] }>();

/** The keys and values of a record that is never changed. Lists are far quicker to go through than a large record. */
export function entriesOf(record: Fields): { keys: string[]; values: unknown[] } {
  let entries = lists.get(record);
  if (entries) return entries;
  const keys = Object.keys(record).filter((key) => record[key] !== undefined);
  entries = { keys, values: keys.map((key) => record[key]) };
  if (keys.length >= MANY_ENTRIES) lists.set(record, entries);
  return entries;
}

function settled(before: unknown, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || value === before || Object.isFrozen(value)) return value;
  if (isSame(before, value)) return before;
  if (Array.isArray(value))
    return value.map((item, index) => settled(Array.isArray(before) ? before[index] : undefined, item));
  const old = isRecord(before) ? before : undefined;
  const copy: Fields = {};
  for (const key in value) {
    const field = settled(old?.[key], (value as Fields)[key]);
    if (field !== undefined) copy[key] = field;
  }
  return copy;
}

/** Whatever is frozen counts as settled already, all the way down, and so is not copied. */
export const settle = <T>(before: T | undefined, value: T): T => settled(before, value) as T;

/** The same for a new record whose entries are all settled already. */
export function settleEntries<T>(before: T | undefined, value: T): T {
  if (!isRecord(before) || !isRecord(value)) return value;
  const was = entriesOf(before);
  const now = entriesOf(value);
  return sameItems(was.values, now.values) && sameItems(was.keys, now.keys) ? before : value;
}
