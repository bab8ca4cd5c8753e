import type { Struck } from './log.ts';
import type { Prompt } from './prompts.ts';

/** What every world has, whatever its rules. Like the rest of a world, it is plain JSON. */
export interface Core {
  /** Keys all dice and the raw plane. It never reaches a player. */
  secret: string;
  /** Mixed into the dice, and changed by a rewind. */
  salt: string;
  tick: number;
  /** Real seconds of play so far, as the room tells it. Null where there is no room, and game time stands in. */
  playedSeconds: number | null;
  /** How many times each random stream has been drawn from. */
  draws: Record<string, number>;
  prompts: Prompt[];
  /** Log entries so far. Players' entries are numbered apart, so that no gap betrays a secret one. */
  logged: { open: number; secret: number };
  /** The number of the last event that players were told of, talk apart. It goes back with an undo, and names a branch. */
  told: number;
  /** The ranges of those numbers that have been taken back. */
  struck: Struck;
  /** The GM's commands for later, soonest first. */
  plans: Plan[];
}

export interface Plan {
  id: string;
  tick: number;
  label: string;
  order: unknown;
  /** Why it would be refused if it were due now. */
  trouble?: string;
  /** Where on the plane it waits for an island, since the one that it was planned on has gone. */
  adriftAt?: { x: number; y: number };
}

export const newCore = (secret: string): Core => ({
  secret,
  salt: '',
  tick: 0,
  playedSeconds: null,
  draws: {},
  prompts: [],
  logged: { open: 0, secret: 0 },
  told: 0,
  struck: { open: [], secret: [] },
  plans: [],
});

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

const lists = new WeakMap<object, readonly unknown[]>();

/** For a record that changes only by `put`. The list is never changed, so entries may come and go while it is walked. */
export function valuesOf<T>(record: Record<string, T>): readonly T[] {
  let list = lists.get(record);
  if (!list) lists.set(record, (list = Object.values(record)));
  return list as readonly T[];
}

/** Null takes the entry out. */
export function put<T>(record: Record<string, T>, key: string, value: T | null): void {
  if (value === null) delete record[key];
  else record[key] = value;
  lists.delete(record);
}
